import type { Browser } from "playwright-core";
import { afterAll, beforeAll, expect, it } from "vitest";
import { LIMITS } from "../../src/protocol/limits.ts";
import { launchBrowser } from "../support/browser.ts";
import { edit, numbered, watchChanges, write } from "../support/changes-page.ts";

let browser: Browser;
beforeAll(async () => {
  browser = await launchBrowser();
});
afterAll(() => browser.close());

it("keeps a half-written comment on its line through an edit, and sends it as it was begun", async () => {
  const { api, runId, page, diff, list, box, lineNumber, step } = await watchChanges(browser, [
    write("list.txt", numbered(60)),
    write("list.txt", numbered(5, "new") + numbered(60)),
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
  await page.keyboard.press("Control+Enter");
  await diff.getByText("Queued").waitFor();
  await box.waitFor({ state: "detached" });
  expect(await lineNumber("line 35").boundingBox()).toEqual(line);
  const [file] = await api.changes(runId);
  expect(await api.comments(runId)).toMatchObject([
    { writeId: file?.writes[0]?.id, line: 30, lineText: "line 30", body: "Spell this number out." },
  ]);

  expect((await step())?.latest).toContain("Spell this number out.");
  await diff.getByText("Addressed in edit 3").waitFor();
  expect(await diff.getByRole("definition").allTextContents()).toEqual(["line 30", "line thirty"]);
  await list.getByRole("img", { name: "1 comment" }).waitFor();
});

it("takes a comment by keyboard alone, and keeps its text through a refusal and a reload", async () => {
  const { api, runId, page, diff, box, lineNumber, step } = await watchChanges(browser, [
    edit("src/app.ts", "two = 2", "two = 22"),
  ]);
  await step();
  await lineNumber("line 1").waitFor();
  await diff.getByRole("button", { name: "Next edit" }).focus();
  for (const key of ["Tab", "Enter", "Escape", "ArrowDown", "Enter"]) await page.keyboard.press(key);
  const tooLong = "x".repeat(LIMITS.messageChars + 1);
  await page.keyboard.insertText(tooLong);
  await page.keyboard.press("Control+Enter");
  expect(await diff.getByRole("alert").innerText()).toContain("shorten it");

  await page.reload();
  expect(await box.inputValue()).toBe(tooLong);
  await box.fill("Keep this.");
  await box.press("Control+Enter");
  await lineNumber("removed line 2").and(page.locator(":focus")).waitFor();
  expect(await api.comments(runId)).toMatchObject([{ side: "old", line: 2, lineText: "const two = 2;" }]);
});

it("on a phone, offers an undelivered comment and a kept note as follow-ups", async () => {
  const window = { viewport: { width: 390, height: 800 }, hasTouch: true, isMobile: true };
  const turns = [write("first.txt", "first\n"), edit("src/app.ts", "two = 2", "two = 22")];
  const { api, runId, page, diff, list, box, lineNumber, step } = await watchChanges(browser, turns, {
    window,
  });
  await step();
  await step();
  await list.getByRole("button", { name: "2 files" }).tap();
  await list.getByRole("link", { name: "src/app.ts" }).tap();
  await lineNumber("line 2").tap();
  await box.fill("Too many.");
  await diff.getByRole("button", { name: "Send to agent" }).tap();
  await diff.getByText("Queued").waitFor();
  await api.post(`/runs/${runId}/cancel`, {});
  await diff.getByText("Not delivered").waitFor();

  await lineNumber("removed line 2").tap();
  await box.fill("Bring it back.");
  await diff.getByRole("button", { name: "Keep for follow-up" }).tap();
  await page.getByText("2 comments for follow-up").waitFor();
  await diff
    .getByRole("article")
    .filter({ hasText: "Too many." })
    .getByRole("button", { name: "Discard" })
    .tap();
  await page.getByText("1 comment for follow-up").waitFor();
  await page.getByRole("button", { name: "Continue with these" }).tap();
  expect(await page.getByRole("dialog").getByRole("textbox").inputValue()).toContain(
    "- src/app.ts:2 (removed line) — Bring it back.",
  );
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
      const [comment, view] = [await diff.getByRole("article").boundingBox(), await diff.boundingBox()];
      return comment && view && comment.y > view.y && comment.y + comment.height < view.y + view.height;
    })
    .toBe(true);
});
