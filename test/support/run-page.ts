import type { Browser, BrowserContextOptions, Locator, Page } from "playwright-core";
import { signedInPage } from "./browser.ts";

export const PHONE = { viewport: { width: 390, height: 800 }, hasTouch: true, isMobile: true };

export const button = (within: Page | Locator, name: string) =>
  within.getByRole("button", { name, exact: true });
export const region = (page: Page, name: string) => page.getByRole("region", { name, exact: true });

/** The feed's rows that hold this text. Only those near the view are on the page. */
export const row = (page: Page, text: string | RegExp) =>
  region(page, "Activity").locator("li[data-index]").filter({ hasText: text });

/** Waits until a plan's step has moved up for the one being dragged. A drop before that lands elsewhere. */
export const makesWay = (handle: Locator) =>
  handle.page().locator('li[style*="translate3d(0px, -"]').filter({ has: handle }).waitFor();

/** A run's page, by default in a window tall enough for a short run's whole feed. */
export async function openRun(
  browser: Browser,
  server: { loginLink(): Promise<string> },
  runId: string,
  window: BrowserContextOptions = { viewport: { width: 1280, height: 1000 } },
): Promise<Page> {
  const page = await signedInPage(browser, server, window);
  await page.goto(`/runs/${runId}`);
  return page;
}
