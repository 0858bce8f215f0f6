import type { Browser } from "playwright-core";
import { afterAll, beforeAll, expect, it } from "vitest";
import { launchBrowser, signedInAt } from "../support/browser.ts";
import { numbered, watchChanges } from "../support/changes-page.ts";
import { call, calls, hold } from "../support/model-server/turns.ts";
import { startWithProject } from "../support/server.ts";
import { edit, finish, write } from "../support/steps.ts";

let browser: Browser;
beforeAll(async () => {
  browser = await launchBrowser();
});
afterAll(() => browser.close());

it("grows the diff write by write, and shows any one edit at an address of its own", async () => {
  const { page, diff, list, lines, step } = await watchChanges(browser, [
    write("src/sum.ts", "let sum = 1;\n"),
    edit("src/sum.ts", "1;\n", "1;\nsum += 2;\n"),
    edit("src/sum.ts", "2", "3"),
    edit("README.md", "Makes", "Adds up"),
  ]);
  await page.getByText("No changes yet").waitFor();
  await step();
  await expect.poll(lines).toEqual(["+let sum = 1;"]);
  await diff.locator('[data-token="keyword"]').getByText("let").waitFor();
  await page.getByText("Cost unknown").waitFor();
  await page.getByText(/^\d:\d\d of 30:00$/).waitFor();
  const tokens = page.getByText(/^[\d.]+K? tokens$/);
  const spent = await tokens.innerText();
  const firstLine = await diff.locator(".line").elementHandle();

  await step();
  await expect.poll(lines).toEqual(["+let sum = 1;", "+sum += 2;"]);
  expect(await firstLine.evaluate((line) => line.isConnected), "the diff was never taken down").toBe(true);
  await diff.getByRole("link", { name: "2 edits" }).click();

  await step();
  await step();
  await list.getByRole("link", { name: "Modified README.md +1 −1" }).waitFor();
  await list.getByRole("link", { name: "Added src/sum.ts +2" }).waitFor();
  expect(await tokens.innerText()).not.toBe(spent);
  await page.reload();
  await diff.getByText("Edit 2 of 3").waitFor();
  await expect.poll(lines).toEqual([" let sum = 1;", "+sum += 2;"]);

  await diff.getByRole("button", { name: "Next edit" }).click();
  await expect.poll(lines).toEqual([" let sum = 1;", "−sum += 2;", "+sum += 3;"]);
  expect(await diff.locator(".changed").allTextContents()).toEqual(["2", "3"]);
  await diff.getByRole("button", { name: "All edits" }).click();
  await expect.poll(() => lines("src/sum.ts")).toEqual(["+let sum = 1;", "+sum += 3;"]);
  await page.getByText("+3 −1").waitFor();
});

it("keeps the reader on the same line when lines and files are written above it", async () => {
  const turns = [
    write("list.txt", numbered(300)),
    write("list.txt", numbered(80, "new") + numbered(300)),
    write("a.txt", numbered(50, "other")),
  ];
  const { diff, lineNumber, step } = await watchChanges(browser, turns);
  const reading = diff.getByText("line 150", { exact: true });
  await step();
  await reading.scrollIntoViewIfNeeded();
  const before = await reading.boundingBox();

  await step();
  await lineNumber("line 380").waitFor();
  expect(await reading.boundingBox()).toEqual(before);
  await step();
  await diff.getByText("other 50").waitFor();
  expect(await reading.boundingBox()).toEqual(before);
});

it("says that a diff is cut, loads the rest on request, and takes a comment there", async () => {
  const { api, runId, diff, box, lines, lineNumber, step } = await watchChanges(browser, [
    write("list.txt", numbered(700)),
  ]);
  await step();
  await diff.getByText("This diff is cut after 600 lines.").waitFor();
  await expect.poll(async () => (await lines()).at(-1)).toBe("+line 600");

  await diff.getByRole("button", { name: "Load the full diff" }).click();
  await lineNumber("line 700").click();
  await box.fill("Stop here.");
  await diff.getByRole("button", { name: "Send to agent" }).click();
  await diff.getByText("Queued").waitFor();
  expect(await api.comments(runId)).toMatchObject([{ line: 700, lineText: "line 700" }]);
});

it("loads one changed line of a 300 KB file on request, and takes a comment on it", async () => {
  const files = { "big.txt": numbered(30_000) };
  const { page, diff, box, lineNumber, step } = await watchChanges(
    browser,
    [edit("big.txt", "line 20000\n", "changed\n")],
    { files },
  );
  await step();
  await diff.getByText("This file is over 128 KB").waitFor();
  await diff.getByRole("button", { name: "Load the full diff" }).click();
  await lineNumber("line 20000").click();
  await box.fill("Why this one?");
  await box.press("Control+Enter");
  await diff.getByText("Queued").waitFor();
  // The log can bring the comment before the reply that closes its box.
  await box.waitFor({ state: "detached" });

  await page.reload();
  await diff.getByText("Line 20000, not among the lines shown").waitFor();
  expect(await diff.getByRole("blockquote").textContent()).toBe("changed");
});

it("keeps a 30,000-line rewrite to a screenful of rows, and takes a comment on its last line", async () => {
  const files = { "big.txt": numbered(30_000) };
  const turns = [
    call("edit_file", { path: "big.txt", old_text: "line ", new_text: "row ", replace_all: true }),
  ];
  const { api, runId, page, diff, box, lines, lineNumber, step } = await watchChanges(browser, turns, {
    files,
  });
  await step();
  await diff.getByRole("button", { name: "Load the full diff" }).click();
  await lineNumber("removed line 1").hover();
  await page.mouse.wheel(0, 2_000_000);
  await lineNumber("line 30000").click();
  await box.fill("The end.");
  await box.press("Control+Enter");
  await diff.getByText("Queued").waitFor();
  expect((await lines()).length).toBeLessThan(150);
  expect(await api.comments(runId)).toMatchObject([{ side: "new", line: 30_000, lineText: "row 30000" }]);
});

it("names moves, deletions and binary files, and lists 500 files a screenful at a time", async () => {
  const many = Array.from({ length: 500 }, (_file, index): [string, unknown] => [
    "write_file",
    { path: `many/${index}.txt`, content: "x\n" },
  ]);
  const turn = calls(
    ["move_file", { from: "old.txt", to: "new.txt" }],
    ["delete_file", { path: "logo.png" }],
    ...many,
  );
  const files = { "old.txt": "same\n", "logo.png": Buffer.from([137, 80, 0, 0, 1]) };
  const { page, diff, list, step } = await watchChanges(browser, [turn], { files });
  await step();
  await list.locator('[aria-setsize="503"]').first().hover();
  await page.mouse.wheel(0, 100_000);
  await list.getByRole("link", { name: "Renamed new.txt" }).click();
  await diff.getByText("From old.txt to new.txt").waitFor();
  await list.getByRole("link", { name: "Deleted logo.png" }).click();
  await diff.getByText("This is a binary file").waitFor();

  await list.getByRole("link", { name: "many/499.txt" }).click();
  await diff.getByRole("heading", { name: "many/499.txt" }).waitFor();
  expect(await list.getByRole("link").count()).toBeLessThan(80);
});

it("shows HTML in file names, content and comments as text, and spells out invisible marks", async () => {
  const html = "<img src=x onerror=alert(1)>";
  const { diff, list, box, lines, lineNumber, step } = await watchChanges(browser, [
    write(`${html}.html`, `${html}\nsafe\u202Eelif\u2028\u200F\n`),
  ]);
  await step();
  await list.getByRole("link", { name: `${html}.html` }).waitFor();
  await diff.locator('[data-token="tag"]').first().waitFor();
  expect(await lines()).toEqual([`+${html}`, "+safe⟨U+202E⟩elif⟨U+2028⟩⟨U+200F⟩"]);

  await lineNumber("line 1").click();
  await box.fill(html);
  await box.press("Control+Enter");
  await diff.getByRole("article").getByText(html).waitFor();
  expect(await diff.or(list).locator("img").count()).toBe(0);
});

it("says which work was carried over, and which command made an edit", async () => {
  const server = await startWithProject();
  const { api, model } = server;
  const checks = [{ name: "format", command: "echo tidy > a.md", fixer: true }];
  await api.put(`/projects/${server.projectId}/checks`, { checks });
  const cancelled = hold(finish());
  model.script(write("a.md", "untidy\n"), cancelled, call("run_check", { name: "format" }), finish());
  const { id } = await server.start();
  await cancelled.arrived;
  await api.post(`/runs/${id}/cancel`, {});
  await api.ended(id);
  const next = await api.post(`/runs/${id}/continue`, { instructions: "Format it." });
  await api.ended(next.id);
  const page = await signedInAt(browser, server, `/runs/${next.id}/changes`);
  const notes = () => page.getByRole("region", { name: "Diff of a.md" }).getByRole("note").allInnerTexts();

  await expect
    .poll(notes)
    .toEqual([
      "Includes work carried over from the earlier run.",
      "Includes edits made by the command “format”.",
    ]);
  await page.getByRole("link", { name: "2 edits" }).click();
  await page.getByRole("button", { name: "Previous edit" }).click();
  await expect.poll(notes).toEqual(["Carried over from the earlier run."]);
  await page.getByRole("button", { name: "Next edit" }).click();
  await expect.poll(notes).toEqual(["Made by the command “format”."]);
});

it("says in Italian why the Guard blocked a write", async () => {
  const { api, runId, page, step } = await watchChanges(browser, [write(".env", "A=1\n")], {
    window: { locale: "it-IT" },
  });
  await step();
  const [finding] = (await api.changes(runId))[0]?.writes[0]?.findings ?? [];
  const notice = page.getByRole("note").filter({ hasText: "Questo tentativo è stato bloccato" });
  expect(await notice.innerText()).toContain(finding?.rule);
  expect(await notice.innerText()).not.toContain(finding?.message);
});
