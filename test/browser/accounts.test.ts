import type { Browser, Page } from "playwright-core";
import { afterAll, beforeAll, expect, it } from "vitest";
import { launchBrowser, openWindow, signedInPage } from "../support/browser.ts";
import { follow, press } from "../support/controls.ts";
import { addPerson } from "../support/people.ts";
import { startRidealong } from "../support/server.ts";

let browser: Browser;
beforeAll(async () => {
  browser = await launchBrowser();
});
afterAll(() => browser.close());

const [FIRST, SECOND] = ["a few unrelated words", "some other words entirely"];

async function manage(page: Page, name: string, action: string) {
  await press(page, `Manage ${name}`);
  await page.getByRole("menuitem", { name: action, exact: true }).click();
  return page.getByRole("dialog");
}

it("edits a person, resets their password, makes them an admin for a while, and lists it all", async () => {
  const server = await startRidealong();
  const { api } = server;
  await addPerson(server, { name: "Reviewer" });
  const admin = await signedInPage(browser, server);
  await follow(admin, "People");

  const dialog = await manage(admin, "Reviewer", "Edit");
  await dialog.getByLabel("Name").fill("Lead");
  await dialog.getByLabel("Email").fill("lead@example.com");
  await press(dialog, "Save");
  await press(await manage(admin, "Lead", "Make admin"), "Make admin");
  await manage(admin, "Lead", "Password reset link");

  const page = await openWindow(browser, await dialog.locator("code").innerText());
  await page.getByLabel("New password").fill(FIRST);
  await press(page, "Set password and sign in");
  await follow(page, "People");
  await press(await manage(page, "Lead", "Remove admin rights"), "Remove admin rights");
  await page.getByText("This page is for admins").waitFor();

  await page.goto("/account");
  await page.getByLabel("Current password").fill(SECOND);
  await page.getByLabel("New password").fill(SECOND);
  await press(page, "Change password");
  expect(await page.getByRole("alert").innerText()).toContain("password");
  await page.getByLabel("Current password").fill(FIRST);
  await press(page, "Change password");
  await page.getByText("Password saved").waitFor();

  // A browser that has signed in before would have an allowance of its own.
  await page.context().clearCookies();
  await page.reload();
  const guess = { email: "lead@example.com", password: FIRST };
  await expect.poll(async () => (await api.send("POST", "/session", guess)).status).toBe(429);
  await page.getByLabel("Email").fill(guess.email);
  await page.getByLabel("Password", { exact: true }).fill(guess.password);
  await press(page, "Sign in");
  expect(await page.getByRole("alert").innerText()).toMatch(/^Too many attempts. Try again in [1-9]/);

  for (let count = 0; count < 30; count++) await api.post("/login-links");
  await press(dialog, "Done");
  await follow(admin, "Audit");
  await press(admin, "Show older");
  await admin.getByText("Admin invited Reviewer").waitFor();
  expect(await admin.getByRole("list", { name: "Audit" }).innerText()).toMatch(
    /Lead removed admin rights from Lead.*Admin made Lead an admin.*account of Lead\s+Changed: name, email/s,
  );
});
