import type { Browser, Locator, Page } from "playwright-core";
import { afterAll, beforeAll, expect, it } from "vitest";
import { LIMITS } from "../../src/protocol/limits.ts";
import { launchBrowser, signedInPage } from "../support/browser.ts";
import { numbered } from "../support/changes-page.ts";
import { call, hold } from "../support/model-server/turns.ts";
import { button, makesWay, PHONE, region, row } from "../support/run-page.ts";
import { startWithProject } from "../support/server.ts";
import { ask, edit, propose, write } from "../support/steps.ts";

let browser: Browser;
beforeAll(async () => {
  browser = await launchBrowser();
});
afterAll(() => browser.close());

const STEPS = [
  { title: "Write the list", paths: ["list.txt"] },
  { title: "Rewrite the README", paths: ["README.md"] },
  { title: "Tidy up" },
];

/** A run that waits on its plan, then on a question, then on a write, and then works until it is stopped. */
async function startReview() {
  const server = await startWithProject({ profile: { reviewPlan: true } });
  const working = hold(call("list_files"));
  server.model.script(
    propose({ summary: "List the widgets.", steps: STEPS }),
    ask("Which order?", ["By name", "By age"]),
    call("update_plan", { step: 1, status: "in_progress" }),
    write("list.txt", numbered(1_200)),
    edit("list.txt", "line 30\n", "line thirty\n"),
    edit("src/app.ts", "two = 2", "two = 22"),
    working,
    hold({}),
    hold({}),
  );
  const { id } = await server.api.waiting((await server.start()).id);
  return { ...server, id, working };
}

const line = (page: Page, name: string) => button(region(page, "Diff of list.txt"), `Comment on ${name}`);

it("takes a whole review by keyboard alone", async () => {
  const server = await startReview();
  const { api, id, working } = server;
  const page = await signedInPage(browser, server);
  const { keyboard } = page;
  /** Presses each key in turn, and waits for the focus to show on `target`. */
  async function keys(pressed: string, target: Locator) {
    for (const [chord] of pressed.matchAll(/g \w|\S+/g)) {
      // A sequence has a time limit, so its second key does not wait for the page to take the first.
      await Promise.all(chord.split(" ").map((key) => keyboard.press(key)));
    }
    await target.and(page.locator(":focus-visible")).waitFor();
  }
  const feed = region(page, "Activity");
  const decision = page.locator("[data-decision]");
  const file = (name: string) => page.getByRole("heading", { name });
  const dialog = page.getByRole("dialog");
  const box = page.getByLabel("Your comment");

  const listed = page.getByRole("link", { name: "Improve the widgets" });
  await listed.waitFor();
  await keys("j", listed);
  await keys("Enter", feed);
  await button(page, "Approve plan").waitFor();
  await keys("Control+Enter g n", decision);
  await keys("Tab ArrowDown", button(page, "Move step 2"));
  await keys("Tab End", page.getByLabel("Title of step 2"));
  await keyboard.type(" with g r, c and ?");
  await keys("Escape", decision);
  await keys("Control+Enter", feed);

  await region(page, "Question").waitFor();
  expect((await api.get(`/runs/${id}`)).plan.steps).toMatchObject([
    { title: "Rewrite the README" },
    { title: "Write the list with g r, c and ?" },
    { title: "Tidy up" },
  ]);
  await page.getByRole("button", { name: "By age", disabled: false }).waitFor();
  await keys("g n Shift+Tab", button(page, "By age"));
  await keys("Enter", feed);
  await region(page, "Held write").getByText("const two = 22;").waitFor();
  await page.getByRole("button", { name: "Allow once", disabled: false }).waitFor();
  await keys("g n Tab ArrowDown Tab", button(page, "Refuse"));
  await keys("Tab Tab Enter", feed);
  await working.arrived;

  await keys("g c", file("list.txt"));
  await line(page, "line 20").waitFor();
  await keys("ArrowDown PageDown ArrowUp", line(page, "line 20"));
  await keys("End", line(page, `line ${LIMITS.diffLines}`));
  await keys("Tab Enter", file("list.txt"));
  await keys("End", line(page, "line 1200"));
  await keys("Home", line(page, "line 1"));
  await keys("k", file("src/app.ts"));
  await keys("j", file("list.txt"));
  await keyboard.press("p");
  await line(page, "removed line 30").waitFor();
  await keys("Shift+J", line(page, "removed line 30"));
  await keys("Enter Escape ArrowDown Enter", box);
  await keyboard.insertText("x".repeat(LIMITS.messageChars + 1));
  await keyboard.press("Control+Enter");
  await page.getByRole("alert").getByText("shorten it").waitFor();
  await keys("Escape", line(page, "line 30"));
  await page.reload();
  expect(await box.inputValue()).toHaveLength(LIMITS.messageChars + 1);
  await keys("Shift+J Shift+J Enter Control+a", box);
  await keyboard.type("Use digits.");
  await keys("Control+Enter", line(page, "line 30"));
  expect(await api.comments(id)).toMatchObject([{ lineText: "line thirty", body: "Use digits." }]);

  await keys("s", page.getByLabel("Steer the agent"));
  await keyboard.type("Keep it short");
  await keys("Control+Enter Escape", file("list.txt"));
  await row(page, "Keep it short").getByText("Queued").waitFor();
  await keys("u", dialog.getByRole("textbox"));
  await keyboard.type("Leave the numbers alone");
  await keys("Control+Enter", feed);
  expect(await api.events(id)).toContainEqual(expect.objectContaining({ type: "rewound" }));

  const singleKeys = dialog.getByRole("switch", { name: "Single-key shortcuts" });
  await keys("? g r c", singleKeys);
  expect(await dialog.innerText()).toMatch(/Go to Changes\s+G\s+then\s+C/);
  await keys("Space Escape", feed);
  await page.reload();
  await feed.waitFor();
  await keyboard.type("grs?");
  await keys("Tab", page.getByRole("link", { name: /^Skip/ }));
  const menu = page.getByRole("banner").getByRole("button").last();
  await tabTo(page, menu);
  await keys("Enter", page.getByRole("menuitem").first());
  await keys("k", page.getByRole("menuitem", { name: "Keyboard shortcuts" }));
  await keys("Enter", singleKeys);
  await keys("Space Escape", menu);

  await tabTo(page, button(page, "Stop run"));
  await keys("Enter", button(dialog, "Cancel"));
  await keys("Tab Enter", feed);
  await button(page, "Continue").waitFor();
  await keys("Shift+C", dialog.getByRole("textbox"));
  await keyboard.type("Finish the list");
  await keyboard.press("Control+Enter");
  await page.getByText("Continues run").first().waitFor();
  await keys("c", dialog.getByRole("textbox").first());
  await keys("Escape", feed);
  await keyboard.type("gr");
  await region(page, "Recent").waitFor();
});

async function tabTo(page: Page, target: Locator) {
  for (let presses = 0; presses < 20; presses++) {
    if (await target.evaluate((element) => element.matches(":focus"))) return;
    await page.keyboard.press("Tab");
  }
  throw new Error(`Tab does not reach ${target}.`);
}

/** Sideways scroll, boxes that a phone would zoom in on, and controls too small for a finger, lines of text apart. */
const AWKWARD = `[
  ...[document.documentElement, ...document.querySelectorAll("main .overflow-y-auto, .diff")]
    .filter((view) => view.scrollWidth > Math.min(view.clientWidth, 390)),
  ...[...document.querySelectorAll("textarea, select, input:not([type=checkbox], [type=radio])")]
    .filter((box) => parseFloat(getComputedStyle(box).fontSize) < 16),
  ...[...document.querySelectorAll("a, button, summary, textarea, select, input:not([type=checkbox], [type=radio]), label:has([type=radio])")]
    .filter((control) => control.offsetParent && getComputedStyle(control).display !== "inline")
    .filter((control) => Math.min(control.offsetWidth, control.offsetHeight) < (control.matches(".gutter") ? 24 : 44)),
].map((element) => element.outerHTML.slice(0, 200))`;

it("takes a whole review by touch alone on a phone", async () => {
  const server = await startReview();
  const { api, id, working } = server;
  const page = await signedInPage(browser, server, PHONE);
  async function tap(target: Locator, text?: string) {
    await target.tap();
    if (text) await page.keyboard.insertText(text);
    expect(await page.evaluate(AWKWARD)).toEqual([]);
  }
  const press = (name: string, text?: string) => tap(button(page, name), text);

  const listed = region(page, "Needs you").getByRole("link");
  await listed.waitFor();
  expect(await page.evaluate(AWKWARD)).toEqual([]);
  await tap(listed);
  await tap(page.getByRole("timer"));
  await page.getByText("Without a review by then, the run fails.").waitFor();
  await tap(page.getByRole("timer"));
  await press("Remove step 2");
  await press("Move step 2 up");
  await dragByFinger(page, button(page, "Move step 1"), button(page, "Move step 2"));
  await expect.poll(() => page.getByLabel("Title of step 1").inputValue()).toBe("Write the list");
  await tap(page.getByLabel("Detail of step 1"), "One a line");
  await press("Approve edited plan");

  await tap(page.getByLabel("Your answer"), "By size");
  await press("Send answer");
  await region(page, "Held write").getByText("const two = 22;").waitFor();
  await page.getByText("falls under step 1: Write the list").waitFor();
  await press("Add to plan");
  await working.arrived;
  expect((await api.get(`/runs/${id}`)).plan.steps).toMatchObject([
    { title: "Write the list", detail: "One a line", paths: ["list.txt", "src/app.ts"] },
    { title: "Tidy up" },
  ]);

  await tap(page.getByRole("link", { name: /^Changes/ }));
  await press("0 of 2 seen");
  await tap(page.getByRole("link", { name: "src/app.ts" }));
  await press("Comment on removed line 2", "Too many.");
  // What is left of the screen above a keyboard.
  await page.setViewportSize({ width: 390, height: 380 });
  expect((await page.locator(".diff").boundingBox())?.height).toBeGreaterThan(150);
  await press("Send to agent");
  await page.setViewportSize(PHONE.viewport);
  await page.getByRole("article").getByText("Queued").waitFor();
  await page.getByLabel("Your comment").waitFor({ state: "detached" });
  await press("Stop run");
  await tap(button(page.getByRole("dialog"), "Stop run"));
  await page.getByText("Not delivered").waitFor();

  await tap(button(region(page, "Diff of src/app.ts"), "Comment on line 3"), "Drop this.");
  await press("Keep for follow-up");
  await page.getByText("2 comments for follow-up").waitFor();
  await tap(button(page.getByRole("article").filter({ hasText: "Drop this." }), "Discard"));
  await page.getByText("1 comment for follow-up").waitFor();
  await press("Continue with these");
  await expect
    .poll(() => page.getByRole("dialog").getByRole("textbox").inputValue())
    .toContain("- src/app.ts:2 (removed line) — Too many.");
  await tap(button(page.getByRole("dialog"), "Continue"));
  await page.getByText("Continues run").first().waitFor();
});

/** Playwright can only tap, so the touches go to Chromium directly. */
async function dragByFinger(page: Page, from: Locator, to: Locator) {
  const [start, end] = [await from.boundingBox(), await to.boundingBox()];
  if (!start || !end) throw new Error("Both ends of a drag must be on the page.");
  const chromium = await page.context().newCDPSession(page);
  for (let tenth = 0; tenth <= 10; tenth++) {
    await chromium.send("Input.dispatchTouchEvent", {
      type: tenth === 0 ? "touchStart" : "touchMove",
      touchPoints: [{ x: start.x + 10, y: start.y + 10 + ((end.y - start.y) * tenth) / 10 }],
    });
  }
  await makesWay(to);
  // A finger that lifts on the move is a fling, and Chromium spends the next tap on stopping it.
  await page.waitForTimeout(200);
  await chromium.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  // dnd-kit swallows clicks for 50 ms after a drop.
  await page.evaluate("new Promise((done) => setTimeout(done, 100))");
}
