import { expect, it, onTestFinished } from "vitest";
import { launchBrowser, signedInAt } from "../support/browser.ts";
import { press } from "../support/controls.ts";
import { installApp } from "../support/forges/github-app.ts";
import { startWithForge } from "../support/with-forge.ts";

it("swaps a token for a GitHub App, and tests it before and after it is saved", async () => {
  const browser = await launchBrowser();
  onTestFinished(() => browser.close());
  const server = await startWithForge();
  const app = await installApp(server.forge);
  const path = `/projects/${server.projectId}`;
  const page = await signedInAt(browser, server, `${path}/repository`);

  await page.getByLabel("API address").fill(app.repository.apiUrl);
  await page.getByLabel("Sign in with").selectOption("app");
  await page.getByLabel("App ID").fill(app.repository.githubApp.appId);
  await page.getByLabel("Private key").focus();
  await page.keyboard.insertText(app.repository.githubApp.privateKey);
  app.installed = false;
  await press(page, "Test");
  await page.getByText("The GitHub App is not installed on acme/widgets").first().waitFor();
  await press(page, "Save");
  await page.getByText("Saved", { exact: true }).waitFor();

  app.installed = true;
  await page.reload();
  await press(page, "Test");
  await expect.poll(() => page.getByText(/: passed/i).count()).toBe(3);
  expect(await page.getByLabel("Private key").inputValue()).toBe("");
  expect((await server.api.get(path)).repository).toMatchObject({
    hasToken: false,
    githubApp: { appId: "4711" },
  });
});
