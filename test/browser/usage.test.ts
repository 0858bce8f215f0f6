import { readFile } from "node:fs/promises";
import type { Browser } from "playwright-core";
import { afterAll, beforeAll, expect, it } from "vitest";
import { launchBrowser, signedInAt } from "../support/browser.ts";
import { follow, press } from "../support/controls.ts";
import { finish, write } from "../support/steps.ts";
import { startWithForge } from "../support/with-forge.ts";

let browser: Browser;
beforeAll(async () => {
  browser = await launchBrowser();
});
afterAll(() => browser.close());

it("sets a budget, and shows what was spent against it and what came of it", async () => {
  const server = await startWithForge({
    profile: { name: "<b>Careful</b>", prices: { input: 100, output: 0 } },
  });
  const usage = { input: 5_000, output: 1 };
  server.model.script({ ...write("a.md"), usage }, { ...finish(), usage });
  await server.run();
  Object.assign(server.forge.pullRequests[0] ?? {}, { state: "merged" });
  const page = await signedInAt(browser, server, `/projects/${server.projectId}`);

  await page.getByLabel("Monthly budget").fill("0.9");
  await press(page, "Save");
  await page.getByText("Saved").waitFor();
  await follow(page, "Usage");

  await page.getByText("$1.00 of $0.90").waitFor();
  await page.getByText("The budget is spent.").waitFor();
  await page.getByRole("row", { name: "<b>Careful</b> $1.00 1" }).waitFor();
  expect(await page.getByRole("region", { name: "Does review pay?" }).innerText()).toMatch(/merged\s+100%/);
  const [download] = await Promise.all([page.waitForEvent("download"), follow(page, "Export CSV")]);
  expect(await readFile(await download.path(), "utf8")).toContain('"<b>Careful</b>","stand-in-large",1,1,');

  await press(page, "Previous month");
  await page.getByText("No runs in this month").waitFor();
  expect(await page.getByText("Monthly budget").count()).toBe(0);
});
