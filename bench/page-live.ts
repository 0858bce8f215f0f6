import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import type { Locator, Page } from "playwright-core";
import type { RunEvent } from "../src/protocol/run/events.ts";
import { amount, atMost, percentile, type Row, timing } from "./report.ts";
import type { Bench } from "./rig/bench.ts";
import { inNewWindow, launchBrowser, paintedAt, takeLongTasks, timeOpening } from "./rig/browser.ts";
import { EVENTS, editSteadily, FILES, type LongRun, startLongRun } from "./rig/long-run.ts";
import type { Call } from "./rig/model.ts";

const OPENINGS = 5;
const WRITES = 60;
const BETWEEN_WRITES_MS = 150;
const EVENTS_A_SECOND = 50;
const STREAM_SECONDS = 10;
const SCROLL = { turns: 200, px: 240, everyMs: 30 };
const KEY_MS = 80;
const LONGEST_TASK_MS = 50;

/** Each view, and what shows that it is usable: the latest writes, or the first file's diff. */
const VIEWS = [
  { name: "Activity", path: "", selector: "section li a", text: "src/pkg", openMs: 1_000 },
  { name: "Changes", path: "/changes", selector: ".diff .line", text: "recompute", openMs: 700 },
];

/** The page on a long run that is still working. */
export async function measure(bench: Bench): Promise<Row[]> {
  const run = await startLongRun(bench);
  const browser = await launchBrowser();
  bench.defer(() => browser.close());
  const inWindow = <T>(work: (page: Page) => Promise<T>): Promise<T> =>
    inNewWindow(browser, run.project.server, work);

  const rows: Row[] = [];
  for (const { name, path, selector, text, openMs } of VIEWS) {
    const open = (page: Page): Promise<number> => timeOpening(page, `/runs/${run.id}${path}`, selector, text);
    const openings: number[] = [];
    while (openings.length < OPENINGS) openings.push(await inWindow(open));
    const size = `${amount(EVENTS, "events")} and ${amount(FILES, "files")}`;
    rows.push(
      timing(`Opening ${name} on a run of ${size}, with an empty cache`, openings, openMs),
      await inWindow(async (page) => {
        await open(page);
        return typeDuringStream(page, run, name);
      }),
    );
  }
  return [
    ...rows,
    ...(await inWindow((page) => readAndComment(page, run))),
    await inWindow((page) => watchWrites(page, run)),
  ];
}

/** It starts as soon as the view is usable, so whatever is still loading then counts too. */
function typeDuringStream(page: Page, run: LongRun, view: string): Promise<Row> {
  return longestTask(page, run, `types (${view})`, () => type(page.getByLabel("Steer the agent")));
}

async function type(box: Locator): Promise<void> {
  const words = "keep it short ".repeat(100).slice(0, (STREAM_SECONDS * 1000) / KEY_MS);
  await box.pressSequentially(words, { delay: KEY_MS });
  assert.equal(await box.inputValue(), words);
}

/** Through files that are fetched and coloured as they come near, and then in a box among their lines. */
async function readAndComment(page: Page, run: LongRun): Promise<Row[]> {
  // The run's own files are plain text. These come before them in the tree.
  const content = (file: number): string =>
    Array.from({ length: 60 }, (_, n) => `export const value${n} = compute("${file}", ${n}); // Why.\n`).join(
      "",
    );
  await run.reply(
    ...Array.from(
      { length: 20 },
      (_, n): Call => ["write_file", { path: `lib/${n}.ts`, content: content(n) }],
    ),
  );
  await timeOpening(page, `/runs/${run.id}/changes`, ".diff [data-token]", "compute");
  await page.locator(".diff").hover();
  const scrolling = await longestTask(page, run, "scrolls through Changes", async () => {
    for (let turn = 0; turn < SCROLL.turns; turn++) {
      await page.mouse.wheel(0, SCROLL.px);
      await sleep(SCROLL.everyMs);
    }
  });
  const scrolled = await page.evaluate<number>('document.querySelector(".diff").scrollTop');
  assert.ok(scrolled > (SCROLL.turns * SCROLL.px) / 2, "The diff did not scroll.");
  await page.locator(".diff button.gutter").last().click();
  return [
    scrolling,
    await longestTask(page, run, "writes a comment", () => type(page.getByLabel("Your comment"))),
  ];
}

async function longestTask(page: Page, run: LongRun, doing: string, act: () => Promise<void>): Promise<Row> {
  await takeLongTasks(page);
  const [rate] = await Promise.all([editSteadily(run, EVENTS_A_SECOND, STREAM_SECONDS), act()]);
  const longest = Math.max(0, ...(await takeLongTasks(page)));
  const keptPace = rate >= EVENTS_A_SECOND * 0.95;
  return {
    measure: `The longest task there, while ${EVENTS_A_SECOND} events a second arrive and a person ${doing}`,
    result: `${longest > 0 ? amount(longest, "ms") : "under 50 ms"}, at ${amount(rate, "events a second")}`,
    target: {
      text: `at most ${LONGEST_TASK_MS} ms`,
      // A slower stream can show that the target is missed, but not that it is met.
      isMet: longest > LONGEST_TASK_MS ? false : keptPace || undefined,
    },
  };
}

/** From the time on a write's event, which is set before it is stored, to the frame that shows its line. */
async function watchWrites(page: Page, run: LongRun): Promise<Row> {
  const path = "src/watched.ts";
  const write = (round: number): Promise<void> => {
    const lines = Array.from({ length: 30 }, (_, n) => `export const value${n} = compute(${n});\n`);
    lines[round % lines.length] = `export const round = "round ${round}";\n`;
    return run.reply(["write_file", { path, content: lines.join("") }]);
  };
  await write(0);
  await timeOpening(page, `/runs/${run.id}/changes?file=${path}`, ".diff [data-token]", '"round 0"');
  await page.waitForLoadState("networkidle");

  const shownAt: number[] = [];
  for (let round = 1; round <= WRITES; round++) {
    const shown = paintedAt(page, ".diff", `"round ${round}"`);
    await sleep(BETWEEN_WRITES_MS);
    await write(round);
    shownAt.push(await shown);
  }
  const { items }: { items: RunEvent[] } = await run.project.server.api.get(
    `/runs/${run.id}/events?after=${EVENTS}`,
  );
  const writes = items.filter((event) => event.type === "wrote" && event.path === path).slice(-WRITES);
  assert.equal(writes.length, WRITES);
  const samples = writes.map(({ at }, round) => (shownAt[round] ?? Number.NaN) - Date.parse(at));
  const target = atMost(percentile(samples, 0.95), 100, "ms");
  return {
    ...timing("A write to its diff on screen, in that run", samples),
    target: target && { ...target, text: `p95 ${target.text}` },
  };
}
