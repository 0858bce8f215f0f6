import type { Browser } from "playwright-core";
import { afterAll, beforeAll, expect, it } from "vitest";
import { launchBrowser, signedInAt } from "../support/browser.ts";
import { follow, press } from "../support/controls.ts";
import { tempDir } from "../support/git.ts";
import { startRidealong, startWithProject } from "../support/server.ts";

let browser: Browser;
beforeAll(async () => {
  browser = await launchBrowser();
});
afterAll(() => browser.close());

it("adds, edits and deletes checks, and keeps what someone else saved meanwhile", async () => {
  const server = await startWithProject();
  const path = `/projects/${server.projectId}/checks`;
  const page = await signedInAt(browser, server, `/projects/${server.projectId}`);
  const dialog = page.getByRole("dialog");

  await follow(page, "Checks");
  await press(page, "New check");
  const lint = { name: "lint", command: "npm run lint" };
  await server.api.put(path, { checks: [lint] });
  await dialog.getByLabel("Name").fill("lint");
  await dialog.getByLabel("Command").fill("npm test");
  await dialog.getByLabel("Folder").fill("packages/web");
  await dialog.getByRole("switch", { name: "Required" }).click();
  await dialog.getByLabel("Time limit").fill("90");
  await dialog.getByLabel("Memory limit").fill("512");
  await press(dialog, "Add check");
  expect(await dialog.getByRole("alert").innerText()).toContain('already named "lint"');
  await dialog.getByLabel("Name").fill("test");
  await press(dialog, "Add check");
  await page.getByText("In packages/web · 90 sec · 512 MB").waitFor();

  await press(page, "Edit test");
  await dialog.getByRole("switch", { name: "Fixer" }).click();
  await dialog.getByLabel("Memory limit").clear();
  await press(dialog, "Save");
  await dialog.waitFor({ state: "detached" });
  await page.getByLabel("Set-up command").fill("npm ci");
  await press(page.getByRole("region", { name: "Set-up" }), "Save");
  await page.getByText("Saved", { exact: true }).waitFor();
  const { setup, checks } = await server.api.get(path);
  expect(setup).toBe("npm ci");
  expect(checks).toEqual([
    lint,
    {
      name: "test",
      command: "npm test",
      folder: "packages/web",
      required: true,
      fixer: true,
      timeoutSeconds: 90,
    },
  ]);

  await press(page, "Delete lint");
  await press(dialog, "Delete");
  await dialog.waitFor({ state: "detached" });
  expect(await server.api.get(path)).toMatchObject({ setup: "npm ci", checks: [{ name: "test" }] });
});

it("says that checks are off, and why, on a server with no sandbox", async () => {
  const server = await startRidealong({ env: { PATH: tempDir() } });
  const project = await server.api.post("/projects", { name: "Widgets" });
  const page = await signedInAt(browser, server, `/projects/${project.id}/checks`);

  expect(await page.getByRole("status").filter({ hasText: "no sandbox" }).innerText()).toMatch(
    /Checks are off: .*bubblewrap/,
  );

  const italian = await signedInAt(browser, server, `/projects/${project.id}/checks`, { locale: "it-IT" });
  await italian.getByText("bubblewrap (bwrap) non è nel PATH del server").waitFor();
});
