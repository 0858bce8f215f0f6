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
 * An empty window with no cookies, closed when the test ends. An uncaught error or a breach of the content
 * security policy, in any of its tabs, fails the test.
 */
async function newWindow(browser: Browser, url: string, options?: BrowserContextOptions): Promise<Page> {
  const context = await browser.newContext({
    baseURL: url,
    locale: "en-US",
    // With no graphics card, a spinner's sixty frames a second take more than all else that the page does.
    reducedMotion: "reduce",
    ...options,
  });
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
  return context.newPage();
}

/** A window of its own, in which nobody is signed in. */
export async function openWindow(
  browser: Browser,
  url: string,
  options?: BrowserContextOptions,
): Promise<Page> {
  const page = await newWindow(browser, url, options);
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

/** Like `signedInPage`, showing `path`. It never loads the first screen, which takes as long again. */
export async function signedInAt(
  browser: Browser,
  server: { loginLink(): Promise<string> },
  path: string,
  options?: BrowserContextOptions,
): Promise<Page> {
  const link = await server.loginLink();
  const page = await newWindow(browser, link, options);
  await page.request.get(link, { maxRedirects: 0 });
  await page.goto(path);
  return page;
}
