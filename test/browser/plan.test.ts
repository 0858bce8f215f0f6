import type { Browser, BrowserContextOptions, Page } from "playwright-core";
import { afterAll, beforeAll, expect, it } from "vitest";
import { launchBrowser, signedInAt } from "../support/browser.ts";
import { call, calls, hold, say, type Turn } from "../support/model-server/turns.ts";
import {
  button,
  checklist,
  makesWay,
  PHONE,
  planLine,
  pressOnSight,
  region,
  stopRun,
} from "../support/run-page.ts";
import { startWithProject } from "../support/server.ts";

let browser: Browser;
beforeAll(async () => {
  browser = await launchBrowser();
});
afterAll(() => browser.close());

const READ = { title: "Read the build files" };
const WRITE = { title: "Write the guide", paths: ["docs/setup.md"] };
const LINK = { title: "Link it" };
const propose = (...steps: object[]) => call("propose_plan", { summary: "Document the set-up.", steps });
const ask = () => call("ask_human", { question: "Which tool?", options: ["Use make", "Use npm"] });

/** A run that stopped for a person after the first of these turns, and its page. */
async function openWaitingRun(turns: Turn[], window?: BrowserContextOptions) {
  const server = await startWithProject({ profile: { reviewPlan: true } });
  server.model.script(...turns);
  const run = await server.api.waiting((await server.start()).id);
  const page = await signedInAt(browser, server, `/runs/${run.id}`, window);
  return { ...server, run, page };
}

const titles = async (page: Page) =>
  Promise.all((await page.getByLabel(/^Title of step/).all()).map((box) => box.inputValue()));

it("sends the agent the plan as it was dragged, keyed and typed, and then tracks it", async () => {
  const progress = hold(
    calls(
      ["update_plan", { step: 1, status: "done", note: "One page was enough" }],
      ["update_plan", { step: 2, status: "in_progress" }],
    ),
  );
  const skip = hold(call("update_plan", { step: 3, status: "skipped" }));
  const { page, api, run } = await openWaitingRun([
    propose(READ, WRITE, LINK),
    progress,
    skip,
    hold(say("Done.")),
  ]);
  await button(page, "Approve plan").waitFor();

  const last = button(page, "Move step 3");
  await button(page, "Move step 1").hover();
  const end = await last.boundingBox();
  if (!end) throw new Error("The last step has no handle.");
  await page.mouse.down();
  await page.mouse.move(end.x + end.width / 2, end.y + end.height / 2, { steps: 10 });
  await makesWay(last);
  await page.mouse.up();
  await expect.poll(() => titles(page)).toEqual([WRITE.title, LINK.title, READ.title]);

  await button(page, "Move step 3").press("ArrowUp");
  await page.keyboard.press("ArrowUp");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("ArrowUp");
  expect(await titles(page)).toEqual([WRITE.title, READ.title, LINK.title]);

  await page.getByLabel("Title of step 1").fill("Write the short guide");
  await page.keyboard.press("Enter");
  await page.keyboard.type("Name the Node version\n");
  await button(page, "Remove step 3").press("Enter");
  await button(page, "Add step").press("Enter");
  await page.keyboard.type("Check the commands");
  await button(page, "Approve edited plan").click();

  expect((await progress.arrived).latest).toMatch(
    /1\. Write the short guide — Name the Node version.*docs\/setup\.md.*2\. Read the build files.*3\. Check the commands.*Link it/s,
  );
  expect((await api.get(`/runs/${run.id}`)).plan.steps).toHaveLength(3);
  progress.release();
  await planLine(page).getByText("Read the build files").waitFor();
  expect(await planLine(page).innerText()).toContain("1/3");
  await planLine(page).click();
  expect(await checklist(page).innerText()).toMatch(
    /One page was enough\s+Done\s+Read the build files\s+In progress/,
  );
  await page.getByText("Admin approved the plan with edits").waitFor();
  expect(await page.getByRole("alert").count()).toBe(0);

  skip.release();
  await checklist(page).getByText("Skipped", { exact: true }).waitFor();
  expect(await planLine(page).innerText()).toMatch(/2\/3\s+Read the build files/);

  await page.keyboard.press("Escape");
  await stopRun(page);
  await region(page, "Result").waitFor();
  await planLine(page).press("Enter");
  expect(await checklist(page).innerText()).toMatch(/Read the build files\s+To do/);
});

it("keeps edits, and paths typed with commas, through a failed approval, a look away and a reload", async () => {
  const next = hold(say("Done."));
  const { page, api, run } = await openWaitingRun([propose(READ, WRITE), next]);

  await page.getByLabel("Title of step 2").fill("Write ".repeat(60));
  await page.keyboard.press("Control+Enter");
  expect(await page.getByRole("alert").innerText()).toContain("300 characters");
  expect(await titles(page)).toEqual([READ.title, "Write ".repeat(60)]);

  await page.getByLabel("Title of step 2").fill("Write a page");
  await page.getByLabel("Add a path to step 2").pressSequentially("README.md, src/*.{ts,tsx},Makefile");
  await button(page, "Remove src/*.{ts,tsx} from step 2").waitFor();
  await button(page, "Decide later").click();
  await page.getByLabel("Title of step 2").waitFor({ state: "detached" });
  await button(page, "Review").click();
  await page.reload();
  await button(page, "Approve edited plan").click();
  await next.arrived;
  expect((await api.get(`/runs/${run.id}`)).plan.steps[1]).toMatchObject({
    title: "Write a page",
    paths: ["docs/setup.md", "README.md", "src/*.{ts,tsx}", "Makefile"],
  });
});

it("holds a plan to between one and twelve steps, and undoes a removal, on a phone", async () => {
  const { page } = await openWaitingRun([propose(READ, WRITE)], PHONE);

  await button(page, "Remove step 2").tap();
  await button(page, "Approve edited plan").waitFor();
  expect(await button(page, "Remove step 1").isDisabled()).toBe(true);
  await button(page, `Undo removing ${WRITE.title}`).tap();
  await button(page, "Approve plan").waitFor();

  for (let steps = 2; steps < 12; steps++) await button(page, "Add step").tap();
  expect(await button(page, "Add step").isDisabled()).toBe(true);
  expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(390);
});

it("sends a plan back, and marks what the next revision changed, on a phone", async () => {
  const CHECK = { title: "Check the commands" };
  const steps = [
    CHECK,
    READ,
    { title: "Write the set-up guide", paths: ["docs/"] },
    { title: "Add troubleshooting" },
  ];
  const revised = hold(propose(...steps));
  const { page } = await openWaitingRun([propose(READ, WRITE, LINK, CHECK), revised], PHONE);

  await page.getByLabel("Title of step 1").fill("An edit to the first revision");
  await button(page, "Request changes").click();
  await page.keyboard.type("Cover common errors");
  await page.keyboard.press("Control+Enter");
  expect((await revised.arrived).latest).toContain("Cover common errors");
  await page.getByText("Changes requested", { exact: true }).waitFor();

  revised.release();
  await button(page, "Approve plan").waitFor();
  expect(await titles(page)).toEqual(steps.map(({ title }) => title));
  const editor = region(page, "Plan");
  await editor
    .getByText("1 step added, 1 step reworded, 1 step moved, other paths in 1 step, and 1 step removed")
    .waitFor();
  expect(await editor.locator("del").allInnerTexts()).toEqual([LINK.title, "", WRITE.title, "docs/setup.md"]);
  expect(await editor.getByRole("listitem").allInnerTexts()).toEqual(
    [/Was step 4$/, /^2$/, /Reworded.*Paths changed\s+docs\//s, /Added$/].map((marks) =>
      expect.stringMatching(marks),
    ),
  );
  expect((await region(page, "Activity").boundingBox())?.height).toBeGreaterThan(200);
  expect(await region(page, "Activity").innerText()).toMatch(
    /Admin requested changes.*revision 2.*Added\s+Add troubleshooting\s+Changed\s+Write the set-up.*Removed\s+Link it/s,
  );
});

it("keeps a reviewer's unsent feedback and edits when someone else approves first", async () => {
  const [approved, steered] = [hold(call("list_files")), hold(say("Done."))];
  const { page, api, run } = await openWaitingRun([propose(READ, WRITE, LINK), approved, steered]);

  await button(page, "Remove step 3").click();
  await button(page, "Request changes").click();
  await page.keyboard.type("Cover common errors");
  await api.post(`/runs/${run.id}/plan/approve`, { revision: 1 });
  await approved.arrived;

  const edits = page.getByRole("region", { name: "Your unsent edits to the plan" });
  expect(await edits.innerText()).toMatch(/Admin already approved the plan.*Removed\s+Link it/s);
  await button(edits, "Discard").click();
  await button(page, "Send as a message").click();
  await expect.poll(() => page.getByRole("alert").count()).toBe(0);
  approved.release();
  expect((await steered.arrived).latest).toContain("Cover common errors");
});

it("takes no click or key as a decision in the instant that a plan or a question appears", async () => {
  const [question, revised, last] = [hold(ask()), hold(propose(LINK)), hold(say("Done."))];
  const { page, api, run } = await openWaitingRun([propose(READ), question, revised, last]);
  await button(page, "Approve plan").click();
  await question.arrived;

  await pressOnSight(page, "Which tool?", "Use make", question.release);
  await button(page, "Use npm").click();
  expect((await revised.arrived).latest).toContain("Use npm");

  await pressOnSight(page, "Revision 2", "Approve plan", revised.release);
  await button(page, "Approve plan").click({ trial: true });
  expect((await api.get(`/runs/${run.id}`)).plan.review).toBe("pending");
});

it("announces a question, extends its wait and sends a suggested answer", async () => {
  const next = hold(say("Done."));
  const { page } = await openWaitingRun([ask(), next]);
  await expect.poll(() => page.title()).toContain("The agent has a question");

  await button(page, "Extend").click();
  await expect.poll(() => page.getByRole("timer").innerText()).toMatch(/^(1 hr \d+ min|2 hr) left$/);

  await page.getByRole("group", { name: "Suggested answers" }).getByText("Use npm").click();
  expect((await next.arrived).latest).toContain("Use npm");
  await page.getByText("Admin answered").waitFor();
  expect(await page.getByRole("timer").count()).toBe(0);
});

it("tells a second answerer who answered, and keeps their text to send as a message", async () => {
  const [answered, steered] = [hold(call("list_files")), hold(say("Done."))];
  const server = await openWaitingRun([ask(), answered, steered]);
  const { page, api, run } = server;

  await button(page, "Answer").click();
  await page.keyboard.type("Both\nplease");
  await api.post(`/runs/${run.id}/answers`, { questionId: run.question?.id, text: "Use make" });
  await answered.arrived;
  expect(await page.getByRole("alert").innerText()).toBe("Admin already answered: “Use make”");
  expect(await page.getByRole("textbox", { name: "Your unsent answer" }).inputValue()).toBe("Both\nplease");

  await button(page, "Send as a message").click();
  await page.getByText("Admin steered the agent").waitFor();
  answered.release();
  expect((await steered.arrived).latest).toContain("Both\nplease");
});
