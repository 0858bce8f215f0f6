import type { Browser } from "playwright-core";
import { afterAll, beforeAll, expect, it } from "vitest";
import { launchBrowser } from "../support/browser.ts";
import { call, calls, hold } from "../support/model-server/turns.ts";
import { button, checklist, openRun, planLine, pressOnSight, region, row } from "../support/run-page.ts";
import { STARTER_FILES, startWithProject } from "../support/server.ts";
import { edit, finish, propose, write } from "../support/steps.ts";

let browser: Browser;
beforeAll(async () => {
  browser = await launchBrowser();
});
afterAll(() => browser.close());

const GUIDE = { title: "Write the guide", paths: ["docs/"] };
const REWRITE = { title: "Rewrite the README", paths: ["README.md"] };
const LINK = { title: "Link to the guide", paths: ["*.md"] };

async function startWithPlan(...steps: object[]) {
  const server = await startWithProject({ profile: { reviewPlan: true } });
  server.model.script(propose({ summary: "Document the set-up.", steps }));
  return { ...server, id: (await server.api.waiting((await server.start()).id)).id };
}

it("lets a reviewer refuse a removed step's rewrite and allow a kept step's link in the same file", async () => {
  const server = await startWithPlan(GUIDE, REWRITE, LINK);
  const { api, model, repository, id } = server;
  model.script(
    write("README.md", "# All new\n"),
    edit("README.md", "widgets.\n", "widgets.\nSee the guide.\n"),
    finish(),
  );
  const page = await openRun(browser, server, id);
  const card = region(page, "Held write");

  await button(page, "Remove step 2").click();
  const shared = page.getByRole("group", { name: "README.md" });
  expect(await shared.innerText()).toContain("You removed “Rewrite the README”, but step 2 still");
  await shared.getByLabel("Ask me before each write").check();
  await button(page, "Approve edited plan").click();

  await card.getByText("# All new").waitFor();
  expect(await card.innerText()).toMatch(/wants to be asked.*removed step “Rewrite the README” listed it/s);
  expect(await card.getByRole("button", { name: /^Comment on/ }).count()).toBe(0);
  await button(card, "Refuse").click();
  await card.getByText("See the guide.").waitFor();
  await button(card, "Allow once").click();

  await row(page, "Admin refused the write to README.md").waitFor();
  await row(page, "Edited README.md").getByText("Step 2 · Link to the guide").waitFor();
  const { branch = "" } = await api.ended(id);
  expect(repository.read(branch, "README.md")).toBe(`${STARTER_FILES["README.md"]}See the guide.\n`);
});

it("edits a step's paths by keyboard, and says what a plan with no paths restricts", async () => {
  const server = await startWithPlan(GUIDE);
  const next = hold(finish());
  server.model.script(next);
  const page = await openRun(browser, server, server.id);

  await button(page, "Remove docs/ from step 1").press("Enter");
  await expect
    .poll(() => region(page, "Plan").innerText())
    .toMatch(/lists no paths, so it restricts only these\.\s+Withdrawn.*docs\//);
  await page.keyboard.type("src/**/*.js\n");
  for (let presses = 0; presses < 3; presses++) await page.keyboard.press("Backspace");
  await page.keyboard.type("ts\ndocs/setup.md");
  await page.keyboard.press("Control+Enter");

  const { plan } = await server.api.until(server.id, ({ status }) => status === "running");
  expect(plan?.steps).toMatchObject([{ paths: ["src/**/*.ts", "docs/setup.md"] }]);
  await planLine(page).click();
  await expect
    .poll(() => checklist(page).innerText())
    .toMatch(/Write the guide src\/\*\*\/\*\.ts\s*docs\/setup\.md.*outside these paths is held/s);
});

it("holds a write to a path that was deleted from the only step that had any", async () => {
  const server = await startWithPlan(GUIDE);
  server.model.script(write("a.md"), write("docs/setup.md"), finish());
  const page = await openRun(browser, server, server.id);

  await button(page, "Remove docs/ from step 1").click();
  await button(page, "Approve edited plan").click();
  const card = region(page, "Held write");
  await card.getByText("No step of the approved plan lists docs/setup.md.").waitFor();
  await card.getByText("Allows it, and later writes here").waitFor();
  await row(page, "Created a.md").waitFor();
  await button(card, "Add to plan").click();
  expect((await server.api.ended(server.id)).changes.files).toBe(2);
});

it("carries removed steps, withdrawn paths and ticks into the next revision, where they can be undone", async () => {
  const ICON = { title: "Draw an icon", paths: ["assets/"] };
  const server = await startWithPlan(GUIDE, REWRITE, LINK, ICON);
  const { api, model, id } = server;
  const LOGO = { title: "Add a logo", paths: ["assets/logo.svg"] };
  model.script(propose({ summary: "Once more.", steps: [GUIDE, REWRITE, LINK, LOGO] }));
  const page = await openRun(browser, server, id);
  const plan = region(page, "Plan");
  const tick = page.getByRole("group", { name: "README.md" }).getByLabel("Ask me before each write");

  await button(page, "Remove step 4").click();
  await button(page, "Remove step 2").click();
  await tick.check();
  await button(page, "Approve edited plan").click();

  await plan.getByText("Revision 2").waitFor();
  await button(page, "Approve plan").waitFor();
  expect(await plan.innerText()).toMatch(
    /Rewrite the README\s+Proposed again.*Draw an icon\s+Removed from an earlier.*Withdrawn.*assets\/\s+Each write is held.*README\.md/s,
  );
  expect(await tick.isChecked()).toBe(true);

  await button(page, "Restore Rewrite the README").click();
  await tick.uncheck();
  expect(await plan.innerText()).not.toContain("Each write is held");
  model.script(write("README.md"), write("assets/logo.svg"));
  await button(page, "Approve edited plan").click();

  await region(page, "Held write")
    .getByText("A step lists assets/logo.svg, but a reviewer took it out")
    .waitFor();
  expect((await api.changes(id)).map(({ path }) => path)).toEqual(["README.md"]);
});

it("names both ends of a held move, and the one that is outside the plan", async () => {
  const server = await startWithPlan(GUIDE);
  server.model.script(call("move_file", { from: "README.md", to: "docs/index.md" }), finish());
  await server.api.post(`/runs/${server.id}/plan/approve`, { revision: 1 });
  const page = await openRun(browser, server, server.id);
  const card = region(page, "Held write");

  await card.getByRole("heading", { name: /README\.md moved to docs\/ ?index\.md/ }).waitFor();
  expect(await card.getByText(/^No step/).allInnerTexts()).toEqual([
    "No step of the approved plan lists README.md.",
  ]);
  await row(page, "Held a move of README.md to docs/index.md").getByText("README.md is outside").waitFor();
  await button(card, "Add to plan").click();
  await row(page, "Admin added README.md to the plan").waitFor();
});

it("puts all that a fixer changed to one decision, with a reason for each path that needs it", async () => {
  const server = await startWithPlan(GUIDE);
  const { api, id } = server;
  const command = "mkdir docs; for f in README.md docs/a.md docs/b.md; do echo tidy $f >> $f; done";
  await api.put(`/projects/${server.projectId}/checks`, { checks: [{ name: "tidy", command, fixer: true }] });
  server.model.script(call("run_check", { name: "tidy" }), finish());
  await api.post(`/runs/${id}/plan/approve`, { revision: 1, askBefore: ["docs/b.md"] });
  const page = await openRun(browser, server, id);
  const card = region(page, "Held write");

  await card.getByText("tidy README.md").waitFor();
  expect(await card.innerText()).toMatch(
    /these 3 files.*plan lists README\.md\..*before each write to docs\/b\.md\..*docs\/a\.md/s,
  );
  await card.getByRole("button", { name: /a\.md/ }).click();
  await card.getByText("tidy docs/a.md").waitFor();
  await button(card, "Allow once").click();
  expect((await api.ended(id)).changes.files).toBe(3);
});

it("allows one write, not two, when a double click's second half lands on the next", async () => {
  const server = await startWithPlan(GUIDE);
  const { api, model, id } = server;
  model.script(
    calls(...["a.md", "b.md"].map((path): [string, object] => ["write_file", { path, content: "x\n" }])),
    finish(),
  );
  await api.post(`/runs/${id}/plan/approve`, { revision: 1 });
  const page = await openRun(browser, server, id);
  const card = region(page, "Held write");
  await card.getByText("plan lists a.md").waitFor();

  await pressOnSight(page, "plan lists b.md", "Allow once", () => button(card, "Allow once").click());
  await button(card, "Refuse").click();
  expect((await api.ended(id)).changes.files).toBe(1);
});
