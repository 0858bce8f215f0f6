import type { Browser } from "playwright-core";
import { afterAll, beforeAll, expect, it } from "vitest";
import { launchBrowser, signedInPage } from "../support/browser.ts";
import { startWithProject } from "../support/server.ts";

let browser: Browser;
beforeAll(async () => {
  browser = await launchBrowser();
});
afterAll(() => browser.close());

it("follows an Italian browser, in the server's messages too, until English is chosen", async () => {
  const server = await startWithProject({ profile: { reviewPlan: false } });
  const { providerId } = await server.api.get(`/profiles/${server.profileId}`);
  await server.api.patch(`/providers/${providerId}`, { apiKey: "a-key-that-is-wrong-0123456789" });
  const run = await server.run();
  server.model.rejections.length = 0;
  expect(run.error).toContain("Check the API key");

  const page = await signedInPage(browser, server, { locale: "it-IT" });
  await page.getByText("Il provider ha risposto 401").waitFor();
  expect(await page.locator("html").getAttribute("lang")).toBe("it-IT");

  await page.goto(`/projects/${server.projectId}/schedules/new`);
  await page.getByLabel("Espressione cron").fill("1 2 3");
  await page.getByText(/"1 2 3" non si può usare: ha 3 campi\. Indica cinque campi/).waitFor();

  await page.goto(`/runs/${run.id}`);
  await page.getByRole("alert").getByText("Controlla la chiave API nelle impostazioni").waitFor();
  await page.getByRole("button", { name: "Account e preferenze" }).click();
  await page.getByRole("menuitemradio", { name: "English" }).click();
  await page.getByText("Check the API key in the provider's settings.").waitFor();
  expect(await page.locator("html").getAttribute("lang")).toBe("en");
});
