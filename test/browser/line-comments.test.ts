import type { Browser } from "playwright-core";
import { afterAll, beforeAll, expect, it } from "vitest";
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
  await page.keyboard.press("Meta+Enter");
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
