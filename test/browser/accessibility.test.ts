import axe from "axe-core";
import type { Browser } from "playwright-core";
import { afterAll, beforeAll, expect, it } from "vitest";
import { launchBrowser, signedInPage } from "../support/browser.ts";
import { startFurnished } from "../support/furnished.ts";
import { findingsIn } from "../support/run-page.ts";
import { allRoutes, shownRoutes, stopsOf, visit } from "../support/tour.ts";

let browser: Browser;
beforeAll(async () => {
  browser = await launchBrowser();
});
afterAll(() => browser.close());

it("has nothing that axe finds serious on any route, in light or dark", { timeout: 300_000 }, async () => {
  const server = await startFurnished();
  const page = await signedInPage(browser, server, { viewport: { width: 1280, height: 1000 } });
  await page.addInitScript(axe.source);
  await page.reload();
  await page.getByRole("heading", { level: 1 }).waitFor();
  const unvisited = new Set(await allRoutes(page));
  const schemes: ("light" | "dark")[] = ["light", "dark"];

  for (const stop of await stopsOf(server)) {
    await visit(page, stop);
    for (const route of await shownRoutes(page)) unvisited.delete(route);
    // Each stop starts in the scheme that the last one ended in.
    for (const scheme of schemes.reverse()) {
      expect
        .soft(await findingsIn(page, scheme), `${stop.path} ${stop.opens ?? ""} in ${scheme}`)
        .toEqual([]);
    }
  }
  expect([...unvisited], "routes with no stop in test/support/tour.ts").toEqual([]);
});
