import type { Browser } from "playwright-core";
import { afterAll, beforeAll, expect, it } from "vitest";
import { launchBrowser } from "../support/browser.ts";
import { watchChanges } from "../support/changes-page.ts";
import { call, hold } from "../support/model-server/turns.ts";
import { button, openRun, region, row } from "../support/run-page.ts";
import { edit, finish, write, writeId } from "../support/steps.ts";
import { startWithForge } from "../support/with-forge.ts";

let browser: Browser;
beforeAll(async () => {
  browser = await launchBrowser();
});
afterAll(() => browser.close());

it("shows the edit that addressed a comment, reopens it when the line comes back, and lets a person decide", async () => {
  const { page, diff, box, lineNumber, lines, step } = await watchChanges(browser, [
    edit("src/app.ts", "two = 2", "two = 22"),
    call("list_files"),
    edit("src/app.ts", "two = 22", "two = one + one"),
    edit("src/app.ts", "two = one + one", "two = 22"),
    call("list_files"),
  ]);
  const comment = diff.getByRole("article");
  const status = () => comment.getByRole("status").innerText();
  await step();
  await lineNumber("line 2").click();
  await box.fill("Derive it.");
  await box.press("Control+Enter");
  await expect.poll(status).toBe("Queued");
  await step();
  await expect.poll(status).toBe("Delivered");

  await step();
  await expect.poll(status).toBe("Addressed in edit 2");
  expect(await comment.getByRole("definition").allInnerTexts()).toEqual([
    "const two = 22;",
    "const two = one + one;",
  ]);
  await comment.getByRole("link", { name: "Show edit 2 of src/app.ts" }).click();
  await expect.poll(lines).toContain("−const two = 22;");

  await step();
  await expect.poll(status).toBe("Delivered");
  await button(comment, "Resolve").press("Enter");
  await comment.getByText("Resolved by Admin").waitFor();
  await button(comment, "Reopen").and(page.locator(":focus")).click();
  await expect.poll(status).toBe("Queued");
  expect((await step())?.latest).toContain("Derive it.");

  await row(page, "The commented lines came back").waitFor();
});

it("shows the agent's answer, and says that a comment it ignored is still open", async () => {
  const server = await startWithForge();
  const { api, model } = server;
  const [listing, testing] = [hold(call("list_files")), hold(call("list_files"))];
  model.script(write("a.ts", "one\ntwo\n"), listing, write("a.test.ts"), testing);
  const { id } = await server.start();
  await listing.arrived;
  const anchor = { writeId: await writeId(api, id, "a.ts"), side: "new" };
  const asked = await api.post(`/runs/${id}/comments`, { ...anchor, line: 1, body: "Test this." });
  await api.post(`/runs/${id}/comments`, { ...anchor, line: 2, body: "Rename this." });
  listing.release();
  await testing.arrived;
  const reply = {
    comment_id: asked.id,
    reply: "It has a **test**.",
    write_id: await writeId(api, id, "a.test.ts"),
  };
  model.script(call("reply_to_comment", reply), finish("All fixed."), finish("All fixed."));
  testing.release();
  const page = await openRun(browser, server, id);

  const why = region(page, "Result").getByRole("note");
  expect(await why.innerText()).toMatch(/still open: a\.ts:2\.\s+a\.ts:2\s*Rename this\.$/);
  await row(page, "was sent back to the comments on a.ts:2").waitFor();

  await why.getByRole("link").click();
  await button(
    page.getByRole("article").filter({ hasText: "Rename this." }),
    "Keep it for follow-up",
  ).click();
  await page.getByText("1 comment for follow-up").waitFor();
  const answered = page.getByRole("article").filter({ hasText: "Test this." });
  await expect.poll(() => answered.innerText()).toMatch(/Answered.*The agent replied.*It has a test\./s);
  await answered.getByRole("link", { name: "Show edit 1 of a.test.ts" }).click();
  await region(page, "Diff of a.test.ts").waitFor();
});
