import type { Browser, Page } from "playwright-core";
import { afterAll, beforeAll, expect, it } from "vitest";
import { launchBrowser, openWindow, signedInPage } from "../support/browser.ts";
import { startRidealong, startWithProject } from "../support/server.ts";

let browser: Browser;
beforeAll(async () => {
  browser = await launchBrowser();
});
afterAll(() => browser.close());

const heading = (page: Page) => page.getByRole("heading", { level: 1 }).innerText();

it("explains how to sign in after signing out, and when a link was already used", async () => {
  const server = await startRidealong();
  const link = await server.loginLink();
  const page = await openWindow(browser, link);

  await page.getByRole("button", { name: "Account and preferences" }).click();
  await page.getByRole("menuitem", { name: "Account" }).click();
  await page.getByRole("button", { name: "Sign out" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Sign out" }).click();
  await page.getByText("Forgot your password, or have none yet?").click();
  await page.getByText("ridealong login-link", { exact: true }).waitFor();

  await page.goto(link);
  expect(await page.getByRole("alert").innerText()).toContain("has been used or has expired");
});

it("follows the browser's language and theme until others are chosen, then remembers those", async () => {
  const page = await signedInPage(browser, await startRidealong(), { locale: "it-CH", colorScheme: "dark" });
  const scheme = () => page.evaluate(() => getComputedStyle(document.documentElement).colorScheme);
  expect([await heading(page), await scheme()]).toEqual(["Avvia la tua prima esecuzione", "dark"]);

  for (const name of ["Chiaro", "English"]) {
    await page.getByRole("button", { name: "Account e preferenze" }).click();
    await page.getByRole("menuitemradio", { name }).click();
  }
  await page.reload();
  expect([await heading(page), await scheme()]).toEqual(["Start your first run", "light"]);
  expect(await page.locator("html").getAttribute("lang")).toBe("en");
});

it("says so when an address names nothing", async () => {
  const page = await signedInPage(browser, await startRidealong());
  for (const path of ["/nowhere", "/projects/deleted"]) {
    await page.goto(path);
    expect(await page.getByRole("main").getByRole("heading").innerText()).toBe("Nothing is here");
  }
});

it("fits every settings view on a phone, even with a long name", async () => {
  const name = "w".repeat(100);
  const server = await startWithProject({ project: { name }, profile: { name } });
  const page = await signedInPage(browser, server, {
    viewport: { width: 390, height: 800 },
    hasTouch: true,
    locale: "it",
  });
  const project = `/projects/${server.projectId}`;
  const paths = [
    "/start",
    "/projects",
    project,
    `${project}/repository`,
    `/profiles/${server.profileId}`,
    "/providers/new",
    "/account",
    "/people",
    "/audit",
    `${project}/members`,
  ];

  for (const path of paths) {
    await page.goto(path);
    await page.locator("main :is(input, li)").first().waitFor();
    const sideways = await page
      .locator("body, main > *")
      .evaluateAll((all) => all.some((box) => box.scrollWidth > box.clientWidth));
    expect({ path, sideways }).toEqual({ path, sideways: false });
  }

  const tabs = page.getByRole("navigation", { name: "Impostazioni del progetto" }).getByRole("link");
  const areCut = await tabs.evaluateAll((all) => all.map((tab) => tab.scrollWidth > tab.clientWidth));
  expect(new Set(areCut)).toEqual(new Set([false]));
});
