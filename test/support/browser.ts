import { type Browser, type BrowserContextOptions, chromium, type Page } from "playwright-core";
import { expect, onTestFinished } from "vitest";
import { findProgram, lookForProgram } from "./programs.ts";

const PATIENCE_MS = 20_000;

/** Close it in `afterAll`. Chromium's headless shell is used if it is on PATH, since it does half the work. */
export function launchBrowser(): Promise<Browser> {
  const shell = lookForProgram("chromium-headless-shell");
  return shell ? launch(shell) : launchFullBrowser();
}

/** For what the headless shell lacks, such as notifications. */
export function launchFullBrowser(): Promise<Browser> {
  return launch(findProgram("chromium", "Install it with your system's package manager."));
}

function launch(executablePath: string): Promise<Browser> {
  return chromium.launch({
    executablePath,
    // These keep it from calling home.
    args: [
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
      "--disable-quic",
    ],
  });
}

/**
 * A window with no cookies, closed when the test ends. An uncaught error or a breach of the content
 * security policy, in any of its tabs, fails the test.
 */
export async function openWindow(
  browser: Browser,
  url: string,
  options: BrowserContextOptions = {},
): Promise<Page> {
  const context = await browser.newContext({ baseURL: url, locale: "en-US", ...options });
  context.setDefaultTimeout(PATIENCE_MS);
  const faults: string[] = [];
  context.on("weberror", (fault) => faults.push(String(fault.error().stack)));
  context.on("console", (message) => {
    // React logs, rather than throws, what an error boundary has caught.
    if (/Content Security Policy|^\w*Error\b/.test(message.text())) faults.push(message.text());
  });
  onTestFinished(async () => {
    await context.close();
    expect(faults).toEqual([]);
  });
  const page = await context.newPage();
  await page.goto(url);
  return page;
}

/** A window of its own, signed in by a one-time link and showing the first screen. */
export async function signedInPage(
  browser: Browser,
  server: { loginLink(): Promise<string> },
  options?: BrowserContextOptions,
): Promise<Page> {
  return openWindow(browser, await server.loginLink(), options);
}
