import type { Browser } from "playwright-core";
import { afterAll, beforeAll, expect, it } from "vitest";
import { launchBrowser, signedInAt } from "../support/browser.ts";
import { press } from "../support/controls.ts";
import { startWithProject } from "../support/server.ts";

let browser: Browser;
beforeAll(async () => {
  browser = await launchBrowser();
});
afterAll(() => browser.close());

it("adds and removes a provider's headers, and never shows a stored value", async () => {
  const server = await startWithProject();
  const path = `/providers/${(await server.api.get("/providers")).items[0].id}`;
  await server.api.patch(path, { headers: { "X-Old": "CANARY-old", "X-Kept": "CANARY-kept" } });
  const page = await signedInAt(browser, server, path);

  await press(page.getByLabel("Header X-Old").locator(".."), "Remove");
  await press(page, "Add a header");
  await page.getByLabel("Header", { exact: true }).fill("anthropic-workspace-id");
  await page.getByLabel("Value").fill("CANARY-new");
  await press(page, "Save");
  await page.getByText("Saved", { exact: true }).waitFor();

  expect((await server.api.get(path)).headerNames).toEqual(["X-Kept", "anthropic-workspace-id"]);
  await page.reload();
  expect(await page.getByLabel("Header anthropic-workspace-id").inputValue()).toBe("");
  expect(await page.content()).not.toContain("CANARY");
  await page.getByLabel("Base URL").fill("https://gateway.test/v1");
  await page.getByText("Enter them again, or saving removes them").waitFor();
});
