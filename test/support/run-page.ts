import type axe from "axe-core";
import type { Browser, BrowserContextOptions, Locator, Page } from "playwright-core";
import { signedInAt } from "./browser.ts";

export const PHONE = { viewport: { width: 390, height: 800 }, hasTouch: true, isMobile: true };

export const button = (within: Page | Locator, name: string) =>
  within.getByRole("button", { name, exact: true });
export const region = (page: Page, name: string) => page.getByRole("region", { name, exact: true });

/** The feed's rows that hold this text. Only those near the view are on the page. */
export const row = (page: Page, text: string | RegExp) =>
  region(page, "Activity").locator("li[data-index]").filter({ hasText: text });

export async function stopRun(page: Page) {
  await button(page, "Stop run").click();
  await button(page.getByRole("dialog"), "Stop run").click();
}

/** The header's line for the plan, which opens the checklist. */
export const planLine = (page: Page) => page.getByRole("button", { name: /^Plan \d+\/\d+/ });
export const checklist = (page: Page) => page.getByRole("dialog", { name: "Plan" });

/** What axe finds serious, in a page that has been given its source. */
export async function findingsIn(page: Page, colorScheme: "light" | "dark") {
  await page.emulateMedia({ colorScheme });
  await page.locator(`html[data-theme=${colorScheme}]`).waitFor({ state: "attached" });
  return page.evaluate(async () => {
    // Otherwise a colour may be measured halfway between the two themes.
    for (const animation of document.getAnimations())
      if (animation instanceof CSSTransition) animation.finish();
    const { violations } = await (window as unknown as { axe: typeof axe }).axe.run({
      resultTypes: ["violations"],
    });
    return violations
      .filter(({ impact }) => impact === "serious" || impact === "critical")
      .flatMap(({ id, nodes }) => nodes.map((node) => `${id} at ${node.html}\n${node.failureSummary}`));
  });
}

/** Waits until a plan's step has moved up for the one being dragged. A drop before that lands elsewhere. */
export const makesWay = (handle: Locator) =>
  handle.page().locator('li[style*="translate3d(0px, -"]').filter({ has: handle }).waitFor();

/** Clicks a button and presses the send keys, in the instant that a decision with this text appears. */
export async function pressOnSight(page: Page, text: string, name: string, bringItOn: () => unknown) {
  const watch = await page.evaluateHandle(
    ([text, name]) => ({
      pressed: new Promise<void>((resolve) => {
        const observer = new MutationObserver(() => {
          const card = document.querySelector("[data-decision]");
          if (!card?.textContent.includes(text)) return;
          const found = [...card.querySelectorAll("button")].find((each) =>
            each.textContent.startsWith(name),
          );
          if (!found) return;
          observer.disconnect();
          found.click();
          found.focus();
          found.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", ctrlKey: true, bubbles: true }));
          resolve();
        });
        observer.observe(document.body, { subtree: true, childList: true });
      }),
    }),
    [text, name] as const,
  );
  await bringItOn();
  await watch.evaluate(({ pressed }) => pressed);
}

/** A run's page, by default in a window tall enough for a short run's whole feed. */
export async function openRun(
  browser: Browser,
  server: { loginLink(): Promise<string> },
  runId: string,
  window: BrowserContextOptions = { viewport: { width: 1280, height: 1000 } },
): Promise<Page> {
  return signedInAt(browser, server, `/runs/${runId}`, window);
}
