import { type Browser, chromium, type Page } from "playwright-core";
import { findProgram } from "../../test/support/programs.ts";
import type { Server } from "./server.ts";

const PATIENCE_MS = 60_000;
/** A new window keeps two cores busy for most of a second, even when it is blank. */
const SETTLE_MS = 1_500;

/** Chromium from PATH, kept from calling home. */
export function launchBrowser(): Promise<Browser> {
  return chromium.launch({
    executablePath: findProgram("chromium", "Install it with your system's package manager."),
    args: ["--disable-background-networking", "--disable-component-update", "--disable-sync"],
  });
}

/** A blank window that is signed in and has nothing in its cache. It closes when the work is done. */
export async function inNewWindow<T>(
  browser: Browser,
  server: Server,
  work: (page: Page) => Promise<T>,
  locale = "en-US",
): Promise<T> {
  const viewport = { width: 1440, height: 900 };
  const context = await browser.newContext({ baseURL: server.url, locale, viewport });
  context.setDefaultTimeout(PATIENCE_MS);
  try {
    await context.request.get((await server.api.post("/login-links")).url, { maxRedirects: 0 });
    await context.addInitScript(PROBES);
    const page = await context.newPage();
    await page.waitForTimeout(SETTLE_MS);
    return await work(page);
  } finally {
    await context.close();
  }
}

/** These run in the page. They are text, because the compiler adds helpers to functions that a page lacks. */
const PROBES = `
  window.longTasks = [];
  new PerformanceObserver((list) => longTasks.push(...list.getEntries())).observe({ type: "longtask" });
  window.painted = (selector, text) => new Promise((resolve, reject) => {
    setTimeout(reject, ${PATIENCE_MS}, new Error("The page never showed " + selector + " with " + text));
    const look = () => {
      if (![...document.querySelectorAll(selector)].some((each) => each.textContent.includes(text))) return;
      changes.disconnect();
      requestAnimationFrame(() => setTimeout(() => resolve(Date.now())));
    };
    const changes = new MutationObserver(look);
    changes.observe(document, { subtree: true, childList: true, characterData: true });
    look();
  });`;

/** The time of day, in milliseconds, just after the first frame in which such an element holds the text. */
export function paintedAt(page: Page, selector: string, text: string): Promise<number> {
  return page.evaluate(`painted(${JSON.stringify(selector)}, ${JSON.stringify(text)})`);
}

/** Milliseconds from the start of the navigation to that frame. */
export async function timeOpening(page: Page, path: string, selector: string, text: string): Promise<number> {
  const call = `painted(${JSON.stringify(selector)}, ${JSON.stringify(text)})`;
  await page.addInitScript(`window.opening = ${call}.then((at) => at - performance.timeOrigin)`);
  await page.goto(path, { waitUntil: "commit" });
  return page.evaluate("opening");
}

/** How long each task of over 50 ms took, since this was last asked. The browser reports no shorter ones. */
export function takeLongTasks(page: Page): Promise<number[]> {
  return page.evaluate("longTasks.splice(0).map(({ duration }) => duration)");
}

/** The bytes of every script so far, as they crossed the network. */
export function scriptBytes(page: Page): Promise<number> {
  return page.evaluate(`performance.getEntriesByType("resource")
    .filter(({ name }) => name.endsWith(".js"))
    .reduce((sum, { encodedBodySize }) => sum + encodedBodySize, 0)`);
}
