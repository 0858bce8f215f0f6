import type { Browser, Page } from "playwright-core";
import { afterAll, beforeAll, expect, it } from "vitest";
import { launchBrowser, openWindow, signedInPage } from "../support/browser.ts";
import { follow, press } from "../support/controls.ts";
import { startOidcProvider } from "../support/oidc.ts";
import { addPerson } from "../support/people.ts";
import { startRidealong, startWithProject } from "../support/server.ts";

let browser: Browser;
beforeAll(async () => {
  browser = await launchBrowser();
});
afterAll(() => browser.close());

const PASSWORD = "a few unrelated words";

async function signIn(page: Page, password: string) {
  await page.getByLabel("Password", { exact: true }).fill(password);
  await press(page, "Sign in");
}

/** Ends the session as a form is sent. Any earlier, one of the page's polls could notice first and hide the form. */
async function endSessionOnSending(page: Page, address: string) {
  let hasEnded = false;
  await page.route(address, async (route) => {
    if (route.request().method() === "POST" && !hasEnded) {
      hasEnded = true;
      await page.context().clearCookies({ name: /ridealong_[0-9a-f]+$/ });
    }
    await route.continue();
  });
}

it("keeps what was typed through the end of a session, but only for the same person", async () => {
  const server = await startWithProject();
  const page = await signedInPage(browser, server);
  await follow(page, "People");
  await follow(page, "Set password");
  await page.getByLabel("New password").fill(PASSWORD);
  await press(page, "Set password");
  await page.getByText("Password saved").waitFor();

  await page.clock.install();
  await page.goto(`/projects/${server.projectId}/memory`);
  await press(page, "New memory");
  const dialog = page.getByRole("dialog");
  await dialog.locator("textarea").fill("Use tabs.");
  await endSessionOnSending(page, "**/memories");
  await dialog.locator("[type=submit]").click();
  await page.getByText("what you typed is still here").waitFor();
  // Longer than the page keeps what no view is watching.
  await page.clock.fastForward("10:00");
  await signIn(page, "not the password");
  await page.getByText("That email and password do not match").waitFor();
  await signIn(page, PASSWORD);
  expect(await dialog.locator("textarea").inputValue()).toBe("Use tabs.");
  await dialog.locator("[type=submit]").click();
  await page.getByRole("listitem").getByText("Use tabs.").waitFor();

  const asked = `${page.url()}?query=tabs`;
  await page.context().clearCookies();
  await page.goto(`${asked}&login=sso_failed`);
  await page.getByLabel("Email").fill((await server.api.get("/me")).email);
  await signIn(page, PASSWORD);
  await page.waitForURL(asked);

  await follow(page, "Architecture");
  await press(page, "Write by hand");
  await page.getByText("Unsaved changes").waitFor();
  await page.goto(await (await addPerson(server, { isAdmin: true })).loginLink());
  await page.getByText("Start your first run").waitFor();
  await page.goto(`/projects/${server.projectId}/architecture`);
  await page.getByText("No architecture model yet").waitFor();
});

it("signs in with single sign-on, back to the page that was asked for, and says why a stranger cannot", async () => {
  const sso = await startOidcProvider({
    stranger: { email: "stranger@example.com", email_verified: true },
    reviewer: { email: "reviewer@example.com", email_verified: true },
  });
  const server = await startRidealong({ env: { ...sso.env, RIDEALONG_OIDC_NAME: "Company login" } });
  sso.allow(server.url);
  await server.api.post("/users", { name: "Reviewer", email: "reviewer@example.com" });
  async function signInAs(subject: string) {
    const page = await openWindow(browser, `${server.url}/account`);
    await follow(page, "Continue with Company login");
    await page.getByLabel("Account", { exact: true }).fill(subject);
    await press(page, "Continue");
    return page;
  }

  const stranger = await signInAs("stranger");
  expect(await stranger.getByRole("alert").innerText()).toContain("Ask an admin to invite you");
  expect(await stranger.getByRole("link", { name: "Company login" }).getAttribute("href")).toBe(
    "/login/oidc?next=%2Faccount",
  );

  const page = await signInAs("reviewer");
  expect(await page.getByLabel("Email", { exact: true }).inputValue()).toBe("reviewer@example.com");
  expect(page.url()).toBe(`${server.url}/account`);

  await page.getByLabel("Token name").fill("Laptop");
  await endSessionOnSending(page, "**/tokens");
  await press(page, "Create token");
  const [tab] = await Promise.all([
    page.context().waitForEvent("page"),
    follow(page, "Continue with Company login"),
  ]);
  await tab.getByLabel("Token name").waitFor();
  await page.evaluate(() => window.dispatchEvent(new Event("visibilitychange")));
  await press(page, "Create token");
  await page.getByRole("listitem").filter({ hasText: "Laptop" }).getByText("never used").waitFor();
});
