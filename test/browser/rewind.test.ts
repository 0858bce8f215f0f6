import type { Browser } from "playwright-core";
import { afterAll, beforeAll, expect, it } from "vitest";
import { launchBrowser } from "../support/browser.ts";
import { watchChanges } from "../support/changes-page.ts";
import { calls, hold } from "../support/model-server/turns.ts";
import { button, openRun, region, row } from "../support/run-page.ts";
import { startWithProject } from "../support/server.ts";
import { edit, finish, write, writeId } from "../support/steps.ts";

let browser: Browser;
beforeAll(async () => {
  browser = await launchBrowser();
});
afterAll(() => browser.close());

const REWIND = "Rewind to before this edit";

it("says what a rewind undoes, and then folds the abandoned part without linking to it", async () => {
  const server = await startWithProject();
  const { api, model } = server;
  const [interrupted, next] = [hold(finish()), hold(finish())];
  const wrongTurn = calls(
    ["write_file", { path: "kept.ts", content: "changed\n" }],
    ["write_file", { path: "wrong.ts", content: "wrong\n" }],
  );
  model.script(write("kept.ts"), wrongTurn, interrupted, next);
  const { id } = await server.start();
  await interrupted.arrived;
  const anchor = { writeId: await writeId(api, id, "wrong.ts"), side: "new", line: 1 };
  await api.post(`/runs/${id}/comments`, { ...anchor, body: "Why this?" });
  const page = await openRun(browser, server, id);

  await button(row(page, "Created wrong.ts"), REWIND).click();
  expect(await page.getByRole("dialog").innerText()).toMatch(
    /kept\.ts\s+Edit 2\s+wrong\.ts\s+Edit 1\s+1 comment closes.*Connector calls are not undone.*not refunded/s,
  );
  await page.keyboard.type("Use one file.");
  await page.keyboard.press("Control+Enter");
  expect((await next.arrived).latest).toContain("Use one file.");

  await page.getByRole("dialog").waitFor({ state: "detached" });
  await row(page, "Admin rewound to before an edit of wrong.ts").waitFor();
  expect(await row(page, "Created wrong.ts").count()).toBe(0);
  await button(page, "Abandoned by a rewind, with 2 edits").click();
  await row(page, "Why this?").getByText("Closed by a rewind").waitFor();
  const abandoned = row(page, /Created wrong\.ts|Edited kept\.ts|Why this/);
  expect(await abandoned.count()).toBe(3);
  expect(await abandoned.getByRole("link").or(button(abandoned, REWIND)).count()).toBe(0);
});

it("rewinds an ended run from the diff, and goes to the run that continues it", async () => {
  const server = await startWithProject();
  server.model.script(write("a.ts", "one\n"), edit("a.ts", "one", "two"), finish(), finish());
  const { id, branch = "" } = await server.run();
  const page = await openRun(browser, server, id);

  await button(region(page, "Diff of a.ts"), "Rewind to before edit 2").click();
  await page.getByText("This run has ended, so a new run goes on").waitFor();
  await page.getByLabel("Instruction").fill("Leave it at one.");
  await button(page, "Rewind").click();

  await page.getByText("Continues run").waitFor();
  await region(page, "Result").waitFor();
  await row(page, "Restored a.ts").waitFor();
  expect(await row(page, "Restored a.ts").getByRole("button").count()).toBe(0);
  expect(server.repository.read(branch, "a.ts")).toBe("one\n");
});

it("keeps a half-written comment and reply when someone else rewinds their edit away", async () => {
  const { api, runId, page, box, lineNumber, step } = await watchChanges(browser, [write("a.ts"), {}]);
  await step();
  await lineNumber("line 1").click();
  await api.post(`/runs/${runId}/comments`, { path: "a.ts", line: 1, body: "Why?" });
  await button(page, "Reply").click();
  await page.keyboard.type("Never mind.");
  await box.fill("Name it better.");

  await api.post(`/runs/${runId}/rewind`, {
    writeId: await writeId(api, runId, "a.ts"),
    instructions: "Again.",
  });

  expect(await page.getByRole("textbox", { name: "Your unsent comment" }).inputValue()).toBe(
    "Name it better.",
  );
  expect(await page.getByRole("textbox", { name: "Your unsent reply" }).inputValue()).toBe("Never mind.");
});

it("names only the comments whose lines a rewind takes away, and closes just those", async () => {
  const turns = [write("a.ts", "one\n"), write("a.ts", "one\ntwo\n"), {}];
  const { api, runId, page, diff, step } = await watchChanges(browser, turns);
  await step();
  await step();
  const anchor = { writeId: await writeId(api, runId, "a.ts"), side: "new" };
  await api.post(`/runs/${runId}/comments`, { ...anchor, line: 1, body: "This stays." });
  await api.post(`/runs/${runId}/comments`, { ...anchor, line: 2, body: "This goes." });
  await diff.getByText("This goes.").waitFor();

  await button(diff, "Rewind to before edit 2").click();
  await expect
    .poll(() => region(page, "Will be undone").innerText())
    .toMatch(/1 comment closes, because its lines go:\s+This goes\.$/);
  await page.getByLabel("Instruction").fill("One is enough.");
  await button(page, "Rewind").click();

  await expect
    .poll(async () => (await api.comments(runId)).map(({ rewound = false }) => rewound))
    .toEqual([false, true]);
});
