import type { Browser } from "playwright-core";
import { afterAll, beforeAll, expect, it } from "vitest";
import { launchBrowser } from "../support/browser.ts";
import { numbered, watchChanges } from "../support/changes-page.ts";
import { call } from "../support/model-server/turns.ts";
import { edit, write } from "../support/steps.ts";

let browser: Browser;
beforeAll(async () => {
  browser = await launchBrowser();
});
afterAll(() => browser.close());

it("keeps a half-written comment on its line through an edit, and sends it as it was begun", async () => {
  const { api, runId, page, diff, list, box, lineNumber, step } = await watchChanges(browser, [
    write("list.txt", numbered(60)),
    write("list.txt", numbered(5, "new") + numbered(60)),
    call("list_files"),
    edit("list.txt", "line 30\n", "line thirty\n"),
  ]);
  await step();
  await lineNumber("line 30").click();
  await page.keyboard.type("Spell this");
  const before = await box.boundingBox();

  await step();
  await lineNumber("line 65").waitFor();
  expect(await box.boundingBox()).toEqual(before);
  await page.keyboard.type(" number out.");
  const line = await lineNumber("line 35").boundingBox();
  await page.keyboard.press("Meta+Enter");
  await diff.getByText("Queued").waitFor();
  await box.waitFor({ state: "detached" });
  expect(await lineNumber("line 35").boundingBox()).toEqual(line);
  const [file] = await api.changes(runId);
  expect(await api.comments(runId)).toMatchObject([
    { writeId: file?.writes[0]?.id, line: 30, lineText: "line 30", body: "Spell this number out." },
  ]);

  expect((await step())?.latest).toContain("Spell this number out.");
  await step();
  await diff.getByText("Addressed in edit 3").waitFor();
  expect(await diff.getByRole("definition").allTextContents()).toEqual(["line 30", "line thirty"]);
  await list.getByRole("img", { name: "1 comment" }).waitFor();
});

it("scrolls to the comment that an address names", async () => {
  const { api, runId, page, diff, step } = await watchChanges(browser, [
    write("first.txt", "first\n"),
    write("list.txt", numbered(500)),
  ]);
  await step();
  await step();
  const writeId = (await api.changes(runId))[1]?.writes[0]?.id;
  const { id } = await api.post(`/runs/${runId}/comments`, {
    writeId,
    side: "new",
    line: 400,
    body: "Here.",
  });
  await page.goto(`/runs/${runId}/changes?comment=${id}`);
  await expect
    .poll(async () => {
      const [comment, view] = [
        await diff.getByRole("article").boundingBox(),
        await page.locator(".diff").boundingBox(),
      ];
      return comment && view && comment.y > view.y && comment.y + comment.height < view.y + view.height;
    })
    .toBe(true);
});

it("shows a comment made in All edits in the edit that wrote its line, and counts it through a move", async () => {
  const { diff, list, box, lines, lineNumber, step } = await watchChanges(browser, [
    write("list.txt", numbered(3)),
    write("list.txt", numbered(2, "new") + numbered(3)),
    call("move_file", { from: "list.txt", to: "moved.txt" }),
  ]);
  await step();
  await step();
  await lineNumber("line 5").click();
  await box.fill("The last one.");
  await box.press("Control+Enter");
  await box.waitFor({ state: "detached" });

  await diff.getByRole("link", { name: "2 edits" }).click();
  await diff.getByRole("button", { name: "Previous edit" }).click();
  await expect.poll(lines).toEqual(["+line 1", "+line 2", "+line 3"]);
  expect(await diff.innerText()).toMatch(/line 3\s+Admin.*The last one\./s);
  await step();
  await list.getByRole("link", { name: "Added moved.txt 1 comment" }).waitFor();
});

it("stretches a box to a range by mouse or keyboard, and sends it as a question", async () => {
  const { api, runId, page, diff, box, lineNumber, step } = await watchChanges(browser, [
    write("list.txt", numbered(8)),
  ]);
  await step();
  await lineNumber("line 4").click();
  await box.fill("Why these?");
  await diff.getByRole("radio", { name: "Ask a question" }).check();
  await lineNumber("line 2").click({ modifiers: ["Shift"] });
  await diff.getByText("Lines 2 to 4").waitFor();
  await page.keyboard.press("Escape");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Shift+Enter");
  await diff.getByText("Lines 2 to 5").waitFor();
  await page.keyboard.press("Control+Enter");
  await box.waitFor({ state: "detached" });

  await diff.getByRole("article").getByText("Question", { exact: true }).waitFor();
  expect(await diff.locator("[data-in-range] code").allInnerTexts()).toEqual([
    "line 2",
    "line 3",
    "line 4",
    "line 5",
  ]);
  expect(await api.comments(runId)).toMatchObject([
    { kind: "question", line: 2, endLine: 5, body: "Why these?" },
  ]);
});

it("takes one comment on lines that different edits removed", async () => {
  const turns = [edit("list.txt", "line 3\n", ""), edit("list.txt", "line 2\n", "")];
  const { api, runId, diff, box, lineNumber, step } = await watchChanges(browser, turns, {
    files: { "list.txt": numbered(5) },
  });
  await step();
  await step();
  await lineNumber("removed line 2").click();
  await lineNumber("removed line 3").click({ modifiers: ["Shift"] });
  await box.fill("Keep both.");
  await box.press("Control+Enter");
  await box.waitFor({ state: "detached" });

  await diff.getByText("Former lines 2 to 3").waitFor();
  expect(await api.comments(runId)).toMatchObject([
    { kind: "change", side: "old", lineText: "line 2\nline 3" },
  ]);
});
