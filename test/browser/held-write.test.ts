import type { Browser } from "playwright-core";
import { afterAll, beforeAll, expect, it } from "vitest";
import { launchBrowser } from "../support/browser.ts";
import { hold } from "../support/model-server/turns.ts";
import { button, openRun, region, row } from "../support/run-page.ts";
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

it("edits a step's paths by keyboard, and says when a plan restricts nothing", async () => {
  const server = await startWithPlan(GUIDE);
  const next = hold(finish());
  server.model.script(next);
  const page = await openRun(browser, server, server.id);

  await button(page, "Remove docs/ from step 1").press("Enter");
  await page.getByText("This plan lists no paths, so it restricts nothing.").waitFor();
  await page.keyboard.type("src/**/*.js\n");
  for (let presses = 0; presses < 3; presses++) await page.keyboard.press("Backspace");
  await page.keyboard.type("ts\ndocs/setup.md");
  await page.keyboard.press("Control+Enter");

  const { plan } = await server.api.until(server.id, ({ status }) => status === "running");
  expect(plan?.steps).toMatchObject([{ paths: ["src/**/*.ts", "docs/setup.md"] }]);
  await expect
    .poll(() => region(page, "Plan").innerText())
    .toMatch(/Write the guide src\/\*\*\/\*\.ts\s*docs\/setup\.md.*outside these paths is held/s);
});
