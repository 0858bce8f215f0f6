import { readFile } from "node:fs/promises";
import axe from "axe-core";
import type { Browser, Locator, Page } from "playwright-core";
import { afterAll, beforeAll, expect, it } from "vitest";
import { launchBrowser, signedInPage } from "../support/browser.ts";
import { numbered, watchChanges } from "../support/changes-page.ts";
import { call, calls, hold } from "../support/model-server/turns.ts";
import { button, findingsIn, PHONE, region } from "../support/run-page.ts";
import { startWithProject } from "../support/server.ts";
import { edit, finish, propose, write } from "../support/steps.ts";

let browser: Browser;
beforeAll(async () => {
  browser = await launchBrowser();
});
afterAll(() => browser.close());

const PIXEL = Buffer.from(
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==",
  "base64",
);
const FILES = {
  "a/long.txt": numbered(100),
  "b/indent.py": "if a:\n  b()\n",
  "docs/guide.md": numbered(5, "rule"),
  "logo.png": PIXEL,
  "run.sh": "true",
  "yarn.lock": "one\n",
  ".env": "A=1\n",
};
const WORK = calls(
  ["edit_file", { path: "a/long.txt", old_text: "line 50\n", new_text: "line fifty\n" }],
  ["edit_file", { path: "b/indent.py", old_text: "  b()", new_text: "    b()" }],
  ["delete_file", { path: "logo.png" }],
  ["write_file", { path: "run.sh", content: "true\n" }],
  ["edit_file", { path: "yarn.lock", old_text: "one", new_text: "two" }],
);

const fileOf = (page: Page, path: string) => region(page, `Diff of ${path}`);
const texts = (file: Locator) => file.locator(".line code").allInnerTexts();

async function isInView(page: Page, target: Locator) {
  const [box, view] = [await target.boundingBox(), await page.locator(".diff").boundingBox()];
  return Boolean(box && view && box.y >= view.y - 1 && box.y + box.height <= view.y + view.height);
}

async function expectAccessible(page: Page) {
  await page.evaluate(axe.source);
  for (const scheme of ["light", "dark"] as const) expect(await findingsIn(page, scheme)).toEqual([]);
}

it("reads a change by mouse: context, split, white space, folded files, pictures, and any other file", async () => {
  const blocked = edit("docs/guide.md", "rule 1", `ghp_${"a1B2c3".repeat(6)}`);
  const { api, runId, page, list, box, step } = await watchChanges(browser, [WORK, blocked], {
    files: FILES,
  });
  await step();
  const [long, indent, lock] = [
    fileOf(page, "a/long.txt"),
    fileOf(page, "b/indent.py"),
    fileOf(page, "yarn.lock"),
  ];
  await fileOf(page, "run.sh").getByText("A final newline was added.").waitFor();
  await fileOf(page, "logo.png").getByText("1 × 1").waitFor();
  await lock.getByText("Generated").waitFor();
  expect(await texts(lock)).toEqual([]);
  await list.getByRole("link", { name: "yarn.lock" }).click();
  await expect.poll(() => texts(lock)).toEqual(["one", "two"]);

  await button(long, "Show the last 20 of these lines").click();
  await expect.poll(async () => (await texts(long))[0]).toBe("line 27");
  await button(long, "Show the whole file").click();
  await expect.poll(async () => (await texts(long)).length).toBe(101);
  await long.getByText("line 90").scrollIntoViewIfNeeded();
  expect(await isInView(page, long.getByRole("heading")), "its header stays in sight").toBe(true);
  await button(page, "Ignore white space").click();
  await indent.getByText("Only white space").waitFor();
  await button(page, "Split").click();
  await expect
    .poll(() => texts(long.locator(".pair", { hasText: "fifty" })))
    .toEqual(["line 50", "line fifty"]);

  await list.getByRole("searchbox").fill("e");
  await list.getByRole("link", { name: "Unchanged docs/guide.md" }).click();
  expect(await list.getByRole("link").allInnerTexts()).not.toContainEqual(
    expect.stringMatching(/\.env|run\.sh/),
  );
  const guide = fileOf(page, "docs/guide.md");
  await button(guide, "Comment on line 4").dragTo(button(guide, "Comment on line 2"));
  await box.fill("These are out of date.");
  await expectAccessible(page);
  await box.press("Control+Enter");
  await box.waitFor({ state: "detached" });
  expect(await api.comments(runId)).toMatchObject([{ path: "docs/guide.md", line: 2, endLine: 4 }]);
  await step();
  await page.goto(`/runs/${runId}/changes`);
  await guide.getByText("never reached the file").waitFor();
  await guide.getByText("These are out of date.").waitFor();
  await page.getByRole("button", { name: "Split", pressed: true }).waitFor();
});

it("reads a change by keyboard alone, and then only what is new", async () => {
  const turns = [WORK, edit("a/long.txt", "line 70\n", "line seventy\n")];
  const { api, runId, page, list, box, step } = await watchChanges(browser, turns, { files: FILES });
  const keys = async (pressed: string, target: Locator) => {
    for (const key of pressed.split(" ")) await page.keyboard.press(key);
    await target.and(page.locator(":focus")).waitFor();
  };
  await step();
  const long = fileOf(page, "a/long.txt");
  await long.getByText("fifty").waitFor();

  await keys("ArrowDown", long.getByRole("button", { name: "46 unchanged lines" }));
  await keys("Enter", button(long, "Comment on line 1"));
  await keys("ArrowDown Shift+ArrowDown Shift+ArrowDown Enter", box);
  await page.keyboard.type("Why?");
  await keys("Control+Enter", button(long, "Comment on line 4"));
  expect(await api.comments(runId)).toMatchObject([{ line: 2, endLine: 4 }]);
  await keys("Shift+V", fileOf(page, "b/indent.py").getByRole("heading"));
  await keys("Shift+V", fileOf(page, "logo.png").getByRole("heading"));
  await button(page, "2 of 5 seen").waitFor();
  expect(await texts(long)).toEqual([]);
  await keys("t", list.getByRole("searchbox"));
  await page.keyboard.type("yarn");
  await keys("Enter", list.getByRole("link", { name: "yarn.lock" }));
  await expect.poll(() => texts(fileOf(page, "yarn.lock"))).toEqual(["one", "two"]);
  await page.keyboard.press("x");
  await button(fileOf(page, "yarn.lock"), "Unfold this file").waitFor();

  await step();
  await button(page, "1 of 5 seen").waitFor();
  await page.getByLabel("What to show").focus();
  await page.keyboard.press("ArrowDown");
  await page.waitForURL(/scope=since/);
  await page.reload();
  await expect
    .poll(() => long.locator(".line:not([data-kind=context]) code").allInnerTexts())
    .toEqual(["line 70", "line seventy"]);
  expect(await fileOf(page, "b/indent.py").count()).toBe(0);
});

it("reads a change by touch on a phone, in Italian", async () => {
  const window = { ...PHONE, locale: "it-IT" };
  const { api, runId, page, step } = await watchChanges(browser, [WORK], { files: FILES, window });
  await step();
  const long = region(page, "Diff di a/long.txt");
  await button(long, "Mostra le prime 20 di queste righe").tap();
  await button(long, "Commenta la riga 54").tap();
  await button(long, "Commenta la riga 56").tap();
  await page.keyboard.insertText("Perché?");
  await expectAccessible(page);
  await button(long, "Invia all'agente").tap();
  await long.getByRole("article").waitFor();
  expect(await api.comments(runId)).toMatchObject([{ line: 54, endLine: 56 }]);

  await long.getByLabel("Visto").tap();
  await button(page, "Visti: 1 su 5").tap();
  await expectAccessible(page);
  await page.getByRole("navigation", { name: "File modificati" }).getByRole("link", { name: "run.sh" }).tap();
  await expect.poll(() => isInView(page, page.getByText("È stato aggiunto un a capo finale."))).toBe(true);
  await expect.poll(async () => (await api.changes(runId))[0]?.seen).toBe("current");
  expect(await page.locator(".diff").evaluate((diff) => diff.scrollWidth)).toBeLessThanOrEqual(390);
});

it("keeps the reader's place, and what they opened, through Activity, a link and Back, and a reload", async () => {
  const work = calls(
    ["write_file", { path: "a.txt", content: numbered(100) }],
    ["edit_file", { path: "b.txt", old_text: "row 1\n", new_text: "first\n" }],
    ["move_file", { from: "half.png", to: "z.png" }],
  );
  const files = { "b.txt": numbered(200, "row"), "half.png": PIXEL.subarray(0, 12) };
  const { runId, page, list, step } = await watchChanges(browser, [work], { files, window: PHONE });
  await step();
  const tab = (name: string) => page.getByRole("link", { name: new RegExp(`^${name}`) }).tap();
  async function choose(name: string) {
    await button(page, "0 of 3 seen").tap();
    await list.getByRole("link", { name }).tap();
  }
  async function expectPlaceKept(text: string, leaveAndReturn: () => Promise<unknown>) {
    const line = page.getByText(text, { exact: true });
    const top = async () => Math.round((await line.boundingBox())?.y ?? -1);
    await line.evaluate(async (each) => {
      each.scrollIntoView({ block: "center" });
      await new Promise(requestAnimationFrame);
    });
    const before = await top();
    await leaveAndReturn();
    await expect.poll(async () => Math.abs((await top()) - before)).toBeLessThanOrEqual(1);
  }

  await page.goto(`/runs/${runId}/changes?scope=since&file=b.txt`);
  await button(fileOf(page, "b.txt"), "Show the whole file").tap();
  await expectPlaceKept("row 120", async () => {
    await tab("Activity");
    await region(page, "Activity").waitFor();
    await tab("Changes");
  });
  expect(page.url()).toMatch(/scope=since$/);
  await choose("a.txt");
  await expect.poll(() => isInView(page, page.getByText("line 1", { exact: true }))).toBe(true);
  await expectPlaceKept("line 60", async () => {
    await choose("z.png");
    await expect.poll(() => isInView(page, page.getByText("This image cannot be shown"))).toBe(true);
    await page.goBack();
  });
  await expectPlaceKept("line 80", () => page.reload());
});

it("follows the agent from edit to edit until the reader scrolls", async () => {
  const { page, diff, list, step } = await watchChanges(browser, [
    write("a.txt", numbered(300)),
    write("b.txt", numbered(300, "row")),
    edit("a.txt", "line 200\n", "the second edit\n"),
    edit("b.txt", "row 250\n", "the third edit\n"),
  ]);
  await step();
  await button(page, "Follow the agent").click();
  await step();
  await expect.poll(() => isInView(page, diff.getByText("row 1", { exact: true }))).toBe(true);
  await step();
  const second = diff.getByText("the second edit");
  await expect.poll(() => isInView(page, second)).toBe(true);

  await second.hover();
  await page.mouse.wheel(0, 60);
  await page.getByRole("button", { name: "Follow the agent", pressed: false }).waitFor();
  await step();
  await diff.getByText("the third edit").waitFor();
  expect(await isInView(page, second)).toBe(true);

  // A link to the address that is already shown still leads there.
  for (const _time of [1, 2]) {
    await list.getByRole("link", { name: "b.txt" }).click();
    await expect.poll(() => isInView(page, diff.getByText("row 1", { exact: true }))).toBe(true);
    await second.scrollIntoViewIfNeeded();
  }
});

it("shows one plan step, the whole branch with its patch, and what is new since an earlier run", async () => {
  const server = await startWithProject();
  const { api, model } = server;
  const tick = (step: number, status: string) => call("update_plan", { step, status });
  model.script(
    propose({ summary: "Two things.", steps: [{ title: "Begin" }, { title: "Go on" }] }),
    tick(1, "in_progress"),
    write("a.txt", "one\n"),
    write("b.txt", "b\n"),
    tick(1, "done"),
    tick(2, "in_progress"),
    edit("a.txt", "one", "two"),
    tick(2, "done"),
    finish(),
  );
  const first = await server.run();
  const page = await signedInPage(browser, server);
  await page.goto(`/runs/${first.id}/changes`);
  const show = (label: string) => page.getByLabel("What to show").selectOption({ label });
  const lines = () => page.locator(".diff .line").allTextContents();
  await expect.poll(lines).toEqual(["+two", "+b"]);
  const beside = await page.context().newPage();
  await beside.goto(page.url());
  await button(beside, "0 of 2 seen").waitFor();
  for (const path of ["a.txt", "b.txt"]) await fileOf(page, path).getByLabel("Seen").check();
  await button(beside, "2 of 2 seen").waitFor();
  await beside.close();
  await show("Since you last looked");
  await page.getByText("Nothing is new to you").waitFor();
  await show("Step 2: Go on");
  await button(page, "Unfold this file").click();
  await expect.poll(lines).toEqual(["−one", "+two"]);
  expect(page.url()).toMatch(/\?step=2$/);

  const working = hold(write("c.txt", "c\n"));
  model.script(edit("a.txt", "two", "three"), working, hold(finish()));
  const next = await api.post(`/runs/${first.id}/continue`, { instructions: "More." });
  await working.arrived;
  await page.goto(`/runs/${next.id}/changes?scope=since`);
  await expect.poll(lines).toEqual(["−two", "+three"]);
  await show("The whole branch");
  working.release();
  await expect.poll(lines).toEqual(["+three", "+c"]);
  await button(page, "1 of 3 seen").waitFor();
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("link", { name: "Download the branch's patch" }).click(),
  ]);
  expect((await readFile(await download.path(), "utf8")).match(/^\+\w+/gm)).toEqual(["+three", "+b", "+c"]);
});
