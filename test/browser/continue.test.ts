import type { Browser, Page } from "playwright-core";
import { afterAll, beforeAll, expect, it } from "vitest";
import { launchBrowser, signedInAt } from "../support/browser.ts";
import { startWithFeedback } from "../support/feedback.ts";
import { call, hold } from "../support/model-server/turns.ts";
import { button, region } from "../support/run-page.ts";
import { startWithProject } from "../support/server.ts";
import { edit, finish, write, writeId } from "../support/steps.ts";

let browser: Browser;
beforeAll(async () => {
  browser = await launchBrowser();
});
afterAll(() => browser.close());

const card = (page: Page, body: string) => page.getByRole("article").filter({ hasText: body });
const instructions = (page: Page) => page.getByRole("dialog").getByLabel("Instructions");
const pressContinue = (page: Page) => button(page.getByRole("dialog"), "Continue").click();

/** The Changes view of an ended run that wrote a.ts, where notes can be kept. */
async function openEndedRun() {
  const server = await startWithProject();
  server.model.script(write("a.ts", "one\ntwo\n"), finish());
  const { id } = await server.run();
  const anchor = { writeId: await writeId(server.api, id, "a.ts"), side: "new" };
  const page = await signedInAt(browser, server, `/runs/${id}/changes`);
  const keep = (line: number, body: string) =>
    server.api.post(`/runs/${id}/comments`, { ...anchor, line, body });
  return { ...server, id, page, keep };
}

it("sends the notes whose lines are in the text, as they read there, and shows them in the new run", async () => {
  const { api, model, id, page, keep } = await openEndedRun();
  await keep(1, "Deleted.");
  await keep(1, "Reworded.");
  await keep(2, "Left\nalone.");
  const discarded = await keep(2, "Discarded.");
  await button(page, "Continue with these").click();
  const text = () => instructions(page).inputValue();
  await expect
    .poll(text)
    .toBe("- a.ts:1 — Deleted.\n- a.ts:1 — Reworded.\n- a.ts:2 — Left alone.\n- a.ts:2 — Discarded.");
  await instructions(page).fill((await text()).replace("- a.ts:1 — Deleted.\n", ""));
  await instructions(page).fill(`${(await text()).replace("Reworded.", "In new words.")}\nBe brief.`);
  await api.delete(`/runs/${id}/comments/${discarded.id}`);
  await page.reload();
  await button(page, "Continue with these").click();
  await keep(2, "Added.");
  const task = "- a.ts:1 — In new words.\n- a.ts:2 — Left alone.\n- a.ts:2 — Added.\nBe brief.";
  await expect.poll(text).toBe(task);

  const first = hold(edit("a.ts", "one", "uno"));
  model.script(first, hold(finish()));
  await pressContinue(page);
  await page.getByText("Continues run").first().waitFor();
  await first.arrived;
  const nextId = page.url().split("/").at(-1) ?? "";
  expect((await api.get(`/runs/${nextId}`)).task).toBe(task);
  expect((await api.comments(nextId)).map(({ body }) => body)).toEqual([
    "In new words.",
    "Left\nalone.",
    "Added.",
  ]);

  await expect
    .poll(() => region(page, "Diff of a.ts").innerText())
    .toMatch(/Unchanged.*one\s+Admin.*In new words\..*Taken over from/s);
  await button(card(page, "Added."), "Resolve").click();
  await card(page, "Added.").getByText("Resolved by Admin").waitFor();
  first.release();
  await region(page, "Diff of a.ts").getByText("Addressed in edit 1").waitFor();

  await card(page, "In new words.")
    .getByRole("link", { name: /^Taken over from/ })
    .click();
  await card(page, "Reworded.")
    .getByRole("link", { name: `Continued in ${nextId.slice(0, 8)}` })
    .waitFor();
  expect(await page.getByRole("article").getByRole("status").allInnerTexts()).toEqual([
    "For follow-up",
    "Continued",
    "Continued",
    "Continued",
  ]);
  expect(await card(page, "Reworded.").getByRole("button").allInnerTexts()).toEqual(["Remember this"]);
});

it("offers an older run's notes, and sends nothing that changed there unseen", async () => {
  const { api, model, id, page, keep } = await openEndedRun();
  model.script(edit("a.ts", "one", "zero\none"), finish());
  const second = await api.post(`/runs/${id}/continue`, { instructions: "Add zero." });
  await api.ended(second.id);
  const discarded = await keep(1, "Discarded.");
  await page.goto(`/runs/${second.id}`);
  await button(page, "Continue").click();
  await expect.poll(() => instructions(page).inputValue()).toBe("- a.ts:2 — Discarded.");

  await api.delete(`/runs/${id}/comments/${discarded.id}`);
  await keep(2, "Added.");
  await pressContinue(page);
  await page.getByText("The comments have just changed, so nothing was sent.").waitFor();
  await expect.poll(() => instructions(page).inputValue()).toBe("- a.ts:3 — Added.");
  expect((await api.get(`/runs/${second.id}`)).continuedIn).toEqual([]);
});

it("keeps an answered request open, offers it to Continue, and carries it on even if it is left out", async () => {
  const server = await startWithProject();
  const { api, model } = server;
  const listing = hold(call("list_files"));
  model.script(write("a.ts", "one\ntwo\n"), listing);
  const { id } = await server.start();
  await listing.arrived;
  const anchor = { writeId: await writeId(api, id, "a.ts"), side: "new" };
  const asked = [
    await api.post(`/runs/${id}/comments`, { ...anchor, line: 1, body: "Rename this." }),
    await api.post(`/runs/${id}/comments`, { ...anchor, line: 2, body: "Why two?", kind: "question" }),
  ];
  model.script(
    ...asked.map(({ id }) => call("reply_to_comment", { comment_id: id, reply: "This has been fixed." })),
    finish(),
  );
  listing.release();
  await api.ended(id);
  const page = await signedInAt(browser, server, `/runs/${id}/changes`);
  const statuses = () => page.getByRole("article").getByRole("status").allInnerTexts();

  await expect.poll(statuses).toEqual(["Answered, still open", "Answered"]);
  expect(await card(page, "Rename this.").getByRole("button").allInnerTexts()).toEqual([
    "Reply",
    "Remember this",
    "Reopen",
    "Resolve",
  ]);
  await page.getByText("1 open comment", { exact: true }).waitFor();
  await button(page, "Continue with these").click();
  await expect.poll(() => instructions(page).inputValue()).toBe("- a.ts:1 — Rename this.");
  model.script(write("b.ts"), hold(finish()));
  await instructions(page).fill("Add b.ts.");
  await pressContinue(page);

  await page.getByText("Continues run").first().waitFor();
  await page.getByRole("link", { name: "Unchanged a.ts 1 comment" }).click();
  await expect.poll(statuses).toEqual(["Answered, still open"]);
  await button(card(page, "Rename this."), "Reopen").click();
  await expect.poll(statuses).toEqual(["Queued"]);
});

it("shows the pull request's comments, on a line or on none, and says where they came from", async () => {
  const server = await startWithFeedback();
  const { feedback, model, say } = server;
  await feedback.enable();
  const working = hold(finish());
  model.script(write("a.ts", "one\n"), finish(), working);
  await server.run();
  // A check that is under way could see one of these without the other.
  await server.restart(() => {
    say("@ridealong Add a test.");
    say("@ridealong Rename it.", { on: { path: "a.ts", line: 1 } });
  });
  await feedback.check();
  await working.arrived;
  const [next] = await feedback.continuations();
  const page = await signedInAt(browser, server, `/runs/${next?.id}/changes`);

  await expect
    .poll(() => region(page, "Diff of a.ts").innerText())
    .toMatch(/one\s.*Rename it\..*From the pull request/s);
  await page.getByRole("link", { name: "Other comments 1" }).click();
  expect(await region(page, "Other comments").getByRole("listitem").innerText()).toMatch(
    /On the whole pull request.*until the agent replies.*From the pull request/s,
  );
});
