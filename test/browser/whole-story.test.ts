import type { Browser, Page } from "playwright-core";
import { afterAll, beforeAll, expect, it } from "vitest";
import { launchBrowser, signedInAt, signedInPage } from "../support/browser.ts";
import { press } from "../support/controls.ts";
import { type Gitea, startGitea } from "../support/gitea.ts";
import { call, hold } from "../support/model-server/turns.ts";
import { STARTER_FILES, startWithProject } from "../support/server.ts";
import { ask, edit, finish, propose, write } from "../support/steps.ts";

let browser: Browser;
let gitea: Gitea;
beforeAll(async () => {
  browser = await launchBrowser();
  gitea = await startGitea();
});
afterAll(() => Promise.all([browser?.close(), gitea?.stop()]));

const TASK = "Document how to run the widgets";
const GUIDE = "docs/setup.md";

const diffOf = (page: Page) => page.getByRole("region", { name: /^Diff of/ });
const filesOf = (page: Page) => page.getByRole("navigation", { name: "Changed files" });
const addedLines = (page: Page) => diffOf(page).locator('[data-kind="added"] code').allTextContents();
const pullRequestLink = (page: Page) =>
  page.getByRole("link", { name: "Open pull request" }).first().getAttribute("href");

async function comment(page: Page, path: string, line: string, text: string, action: string) {
  await filesOf(page).getByRole("link", { name: path }).click();
  const diff = page.getByRole("region", { name: `Diff of ${path}` });
  await diff.getByRole("button", { name: `Comment on ${line}`, exact: true }).click();
  const box = diff.getByRole("textbox", { name: "Your comment" });
  await box.fill(text);
  await press(page, action);
  await diff.getByRole("article").getByText(text).waitFor();
  await box.waitFor({ state: "detached" });
}

/** A signed-in window on a project whose repository is on Gitea. */
async function openProject(profile: object = {}) {
  const hosted = await gitea.createRepository(STARTER_FILES);
  const server = await startWithProject({ profile, project: { repository: hosted.repository } });
  const page = await signedInPage(browser, server);
  async function startFromPage() {
    await press(page, "Default");
    await press(page, "Widgets");
    await page.getByLabel("Task").fill(TASK);
    await press(page, "Start run");
    await page.waitForURL("/runs/*");
  }
  return { server, model: server.model, hosted, page, startFromPage };
}

it("starts a run from the page, shows the diff grow write by write, and opens the pull request", async () => {
  const { model, hosted, page, startFromPage } = await openProject();
  const turns = [
    write(GUIDE, "# Set-up\n"),
    edit(GUIDE, "# Set-up\n", "# Set-up\nRun make.\n"),
    edit("README.md", "Makes widgets.", "See docs/setup.md."),
    finish("Added a set-up guide."),
  ].map(hold);
  model.script(...turns);
  const step = () => turns.shift()?.release();

  await startFromPage();
  await page.getByText("No changes yet").waitFor();
  step();
  await expect.poll(() => addedLines(page)).toEqual(["# Set-up"]);
  step();
  await expect.poll(() => addedLines(page)).toEqual(["# Set-up", "Run make."]);
  step();
  await filesOf(page).getByRole("link", { name: "README.md" }).click();
  await expect.poll(() => addedLines(page)).toEqual(["# Set-up", "Run make.", "See docs/setup.md."]);
  expect(await hosted.branches()).toEqual(["main"]);

  step();
  expect(await pullRequestLink(page)).toBe(`${gitea.url}/${hosted.path}/pulls/1`);
  const pulls = await hosted.pullRequests();
  expect(pulls).toMatchObject([
    { title: TASK, draft: false, baseBranch: "main", body: expect.stringContaining("Added a set-up guide.") },
  ]);
  expect(await hosted.readFile(String(pulls[0]?.branch), GUIDE)).toBe("# Set-up\nRun make.\n");
});

it("is reviewed from two windows, continued with their notes, and ends as one pull request", async () => {
  const { server, model, hosted, page: first, startFromPage } = await openProject({ reviewPlan: true });
  const steps = [
    { title: "Write the guide", paths: [GUIDE] },
    { title: "Rewrite the README", paths: ["README.md"] },
    { title: "Tidy the constants", paths: ["src/app.ts"] },
  ];
  const asking = hold(ask("Which tool?", ["Use make", "Use npm"]));
  const writing = hold(write(GUIDE, "# Set-up\nUse Node 18.\nRun npm start.\n"));
  const tidying = hold(edit("src/app.ts", "const two = 2;\n", ""));
  const fixing = hold(edit(GUIDE, "Node 18", "Node 20"));
  const reporting = hold(finish("Added a set-up guide."));
  model.script(propose({ summary: "Add a guide.", steps }), asking, writing, tidying, fixing, reporting);
  await startFromPage();
  const second = await signedInAt(browser, server, first.url());

  // One edits the plan, and the other answers.
  await second.getByText("Waiting for your plan review").waitFor();
  await first.getByLabel("Title of step 1").press("Enter");
  await first.keyboard.type("Name the Node version");
  await press(first, "Remove step 2");
  await press(first, "Approve edited plan");
  expect((await asking.arrived).latest).toMatch(
    /approved with edits.*\n1\. Write the guide — Name the Node version.*\n2\. Tidy the constants.*\n.*must not be done:\n- Rewrite the README/,
  );
  await second.getByText("Admin approved the plan with edits").waitFor();
  asking.release();
  await first.getByText("The agent has a question").waitFor();
  await press(second, "Use npm");
  expect((await writing.arrived).latest).toContain("A person answered your question:\nUse npm");
  await first.getByText("The agent has a question").waitFor({ state: "detached" });

  // A comment made while the model is replying waits for its next step.
  writing.release();
  await tidying.arrived;
  const windows = [first, second];
  const bothShow = (status: string) =>
    Promise.all(windows.map((page) => diffOf(page).getByText(status, { exact: true }).waitFor()));
  await comment(first, GUIDE, "line 2", "We are on Node 20.", "Send to agent");
  await bothShow("Queued");
  tidying.release();
  expect((await fixing.arrived).latest).toMatch(
    /review comment \w+ on docs\/setup\.md, line 2 .*\n> Use Node 18\.\nWe are on Node 20\./,
  );
  await bothShow("Delivered");
  fixing.release();
  await bothShow("Addressed in edit 2");
  await second.getByRole("link", { name: "2 edits" }).click();
  await expect.poll(() => addedLines(second)).toEqual(["Use Node 20."]);
  reporting.release();
  const link = await pullRequestLink(first);
  expect(await pullRequestLink(second)).toBe(link);

  // Notes are the team's: each window sees the other's.
  await comment(first, GUIDE, "line 3", "Mention the port.", "Keep for follow-up");
  await comment(second, "src/app.ts", "removed line 2", "This is still used.", "Keep for follow-up");
  await comment(second, "src/app.ts", "line 1", "Export it.", "Keep for follow-up");
  await first.getByText("3 comments for follow-up").waitFor();
  const replanning = hold(propose({ summary: "Deal with the notes.", steps: [steps[0], steps[2]] }));
  const reread = hold(edit(GUIDE, "npm start.", "npm start, on port 8080."));
  model.script(
    replanning,
    call("read_file", { path: GUIDE }),
    reread,
    edit("src/app.ts", "const one = 1;\n", "export const one = 1;\nconst two = 2;\n"),
    finish("Dealt with the three notes."),
  );
  await press(first, "Continue with these");
  await first.getByRole("dialog").getByRole("button", { name: "Continue" }).click();

  const [earlier] = await hosted.pullRequests();
  const branch = String(earlier?.branch);
  const { latest } = await replanning.arrived;
  for (const told of [
    TASK,
    "Added a set-up guide.",
    `On its branch ${branch}`,
    String(link),
    "- docs/setup.md:3 — Mention the port.\n- src/app.ts:2 (removed line) — This is still used.\n- src/app.ts:1 — Export it.",
  ]) {
    expect(latest).toContain(told);
  }
  replanning.release();
  await second.getByText("3 comments for follow-up").waitFor({ state: "detached" });
  await first.getByText("Continues run").first().waitFor();
  await press(first, "Approve plan");
  expect((await reread.arrived).latest).toContain("2|Use Node 20.");
  reread.release();

  expect(await pullRequestLink(first)).toBe(link);
  await expect
    .poll(() => hosted.pullRequests())
    .toMatchObject([{ draft: false, body: expect.stringMatching(/addressed in edit 2.*the three notes/s) }]);
  await expect.poll(() => hosted.commitsOf(1)).toHaveLength(2);
  expect((await hosted.branches()).sort()).toEqual(["main", branch]);
  expect(await hosted.readFile(branch, GUIDE)).toBe("# Set-up\nUse Node 20.\nRun npm start, on port 8080.\n");
  expect(await hosted.readFile(branch, "src/app.ts")).toBe(`export ${STARTER_FILES["src/app.ts"]}`);
  expect(await hosted.readFile(branch, "README.md")).toBe(STARTER_FILES["README.md"]);
});
