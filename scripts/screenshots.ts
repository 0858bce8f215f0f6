// Plays the sample in Chromium, and writes the manual's pictures to docs/images.

import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium, type Locator, type Page } from "playwright-core";
import { startApp } from "../src/app.ts";
import { readConfig } from "../src/config.ts";
import { setup as buildPage } from "../test/support/build-page.ts";
import { findProgram } from "../test/support/programs.ts";

const IMAGES = fileURLToPath(new URL("../docs/images", import.meta.url));
const WIDE = { width: 1440, height: 900 };
/** About as wide as a page of the manual, so that text is shown at its own size. */
const NARROW = { width: 900, height: 1000 };
const MARGIN = 8;

/** The window, or just what these parts cover. `before` is the margin above them and to their left. */
async function shoot(page: Page, name: string, parts: Locator[] = [], before = MARGIN): Promise<void> {
  const boxes = (await Promise.all(parts.map((part) => part.boundingBox()))).filter((box) => box !== null);
  const x = Math.min(...boxes.map((box) => box.x)) - before;
  const y = Math.min(...boxes.map((box) => box.y)) - before;
  const width = Math.max(...boxes.map((box) => box.x + box.width)) + MARGIN - x;
  const height = Math.max(...boxes.map((box) => box.y + box.height)) + MARGIN - y;
  const clip = boxes.length > 0 ? { x, y, width, height } : undefined;
  await page.mouse.move(0, 0);
  await page.evaluate("document.activeElement.blur()");
  await page.screenshot({ path: join(IMAGES, `${name}.png`), clip, animations: "disabled" });
  process.stdout.write(`docs/images/${name}.png\n`);
}

async function playSample(page: Page): Promise<void> {
  const button = (name: string): Locator => page.getByRole("button", { name, exact: true });
  const region = (name: string | RegExp): Locator => page.getByRole("region", { name, exact: true });
  const openFile = (name: string): Promise<void> =>
    page.getByRole("navigation", { name: "Changed files" }).getByRole("link", { name }).click();
  const line = (text: string): Locator => page.locator(".line").filter({ hasText: text }).last();
  async function comment(on: string, kind: string, text: string): Promise<void> {
    await line(on).getByRole("button").last().click();
    await page.keyboard.type(text);
    await page.getByRole("radio", { name: kind }).check();
    await button("Send to agent").click();
    await page.getByRole("article").getByText(text).waitFor();
  }

  await button("Try the sample").click();
  await page.getByLabel("Title of step 2").press("Enter");
  await page.keyboard.type("Existing clients must keep getting metres.");
  await button("Remove step 3").click();
  await shoot(page, "plan", [region("Waiting for your plan review"), region("Plan")]);
  await button("Approve edited plan").click();

  await page.getByRole("button", { name: "One, as", disabled: false }).waitFor();
  await shoot(page, "question", [region("The agent has a question"), region("Question")]);
  await button("One, as in printed tide tables").click();

  await region("Question").getByText("Your turn to review").waitFor();
  await page.setViewportSize(WIDE);
  await openFile("routes.js");
  await comment('?? "m"', "Ask a question", "What do existing clients get?");
  await comment("Unknown unit", "Ask for a change", "Tell clients what to send instead.");
  await openFile("units.js");
  await comment("= 3.28", "Ask for a change", "Too coarse for a 12 m tide.");
  await button("Go on").click();

  await region("A write is held for you").waitFor();
  await openFile("routes.js");
  await page.getByRole("article").getByText("Use unit=m").waitFor();
  await shoot(page, "review");

  await page.setViewportSize(NARROW);
  await openFile("units.js");
  const addressed = page.getByRole("article").filter({ hasText: "Too coarse" });
  await shoot(page, "addressed", [line("= 3.28"), addressed], 0);

  await button("Review").click();
  await region("Held write").getByText("gives heights in feet").waitFor();
  await shoot(page, "held-write", [region("A write is held for you"), region("Held write")]);
}

await buildPage();
const executablePath = findProgram("chromium", "Install it with your system's package manager.");
const dataDir = await mkdtemp(join(tmpdir(), "ridealong-screenshots-"));
const app = await startApp(readConfig({ port: 0, dataDir }, { RIDEALONG_LOG_LEVEL: "error" }));
try {
  const browser = await chromium.launch({ executablePath, args: ["--disable-background-networking"] });
  try {
    const page = await browser.newPage({
      viewport: NARROW,
      deviceScaleFactor: 2,
      colorScheme: "light",
      locale: "en-US",
    });
    await page.goto(app.loginLink ?? app.url);
    await playSample(page);
  } finally {
    await browser.close();
  }
} finally {
  await app.close();
  await rm(dataDir, { recursive: true, force: true });
}
