import axe from "axe-core";
import type { Browser, Page } from "playwright-core";
import { afterAll, beforeAll, expect, it } from "vitest";
import { launchBrowser, signedInAt, signedInPage } from "../support/browser.ts";
import { numbered, watchChanges } from "../support/changes-page.ts";
import { call } from "../support/model-server/turns.ts";
import { button, findingsIn, PHONE, planLine, region, row } from "../support/run-page.ts";
import { startWithProject } from "../support/server.ts";
import { ask, propose, write } from "../support/steps.ts";

let browser: Browser;
beforeAll(async () => {
  browser = await launchBrowser();
});
afterAll(() => browser.close());

const WIDE = { viewport: { width: 1440, height: 900 } };
const GUIDE = { title: "Write the guide", paths: ["a.md"] };
const changes = (page: Page) => page.locator("[data-view=changes]");

it.each([
  ["a wide screen", WIDE],
  ["a phone", PHONE],
])(
  "keeps the reader's line still on %s, while a plan, a question and the end arrive",
  async (_screen, window) => {
    const { page, api, runId, step } = await watchChanges(
      browser,
      [
        write("a.md", numbered(80)),
        propose({ summary: "Write.", steps: [GUIDE] }),
        ask("Which tone?", ["Plain"]),
      ],
      { window },
    );
    await step();
    const line = changes(page).getByText("line 3", { exact: true });
    const place = await line.boundingBox();

    await step();
    await planLine(page).waitFor();
    void step();
    await region(page, "The agent has a question").waitFor();
    expect(await region(page, "Question").count()).toBe(0);
    expect(await line.boundingBox()).toEqual(place);

    await api.post(`/runs/${runId}/cancel`);
    await button(page, "Run again").waitFor();
    expect(await line.boundingBox()).toEqual(place);
  },
);

it("shows a feed entry's diff beside the feed, and gives Changes the whole width on request", async () => {
  const server = await startWithProject();
  server.model.script(
    write("a.md", numbered(200)),
    write("b.md", "The second file\n"),
    ask("Which tone?", ["Plain"]),
  );
  const { id } = await server.api.waiting((await server.start()).id);
  const page = await signedInAt(browser, server, `/runs/${id}`, WIDE);

  await row(page, "Created b.md").getByRole("link").click();
  await changes(page).getByText("The second file").waitFor();
  const feed = await region(page, "Activity").boundingBox();
  const diff = await changes(page).boundingBox();
  expect([diff?.x, diff?.width, Math.round((feed?.x ?? 0) + (feed?.width ?? 0))]).toEqual([
    0,
    expect.closeTo(feed?.x ?? 0, -1),
    1440,
  ]);
  expect(await region(page, "Question").isVisible()).toBe(true);

  await page.keyboard.type("ga");
  await page.keyboard.press("ArrowUp");
  await region(page, "Activity").and(page.locator(":focus")).waitFor();
  expect(page.url()).toContain("/changes?");

  await button(page, "Give Changes the whole width").press("Enter");
  await page.reload();
  await changes(page).getByText("The second file").waitFor();
  expect((await changes(page).boundingBox())?.width).toBe(1440);
  await button(page, "Answer").click();
  await page.getByLabel("Your answer").and(page.locator(":focus")).waitFor();
  await button(page, "Show Activity beside Changes").click();
  await changes(page).waitFor();
});

it("asks before it stops a run, and leaves it alone on a no", async () => {
  const { page, api, runId, step } = await watchChanges(browser, [write("a.md")]);
  await step();
  await button(page, "Stop run").click();
  await page.getByRole("dialog").getByText("Its work is kept").waitFor();
  await page.keyboard.press("Enter");
  await button(page, "Stop run").and(page.locator(":focus")).waitFor();
  expect((await api.get(`/runs/${runId}`)).status).toBe("running");
});

it.each([
  ["a wide screen", WIDE],
  ["a phone", PHONE],
])(
  "fits a revised plan and its checklist on %s in Italian, with nothing that axe finds serious",
  async (_screen, window) => {
    const server = await startWithProject({ profile: { reviewPlan: true } });
    const [link, tidy] = [{ title: "Link it" }, { title: "Tidy up", paths: ["src/"] }];
    const revised = [link, { title: "Write the whole guide", paths: ["docs/"] }, { title: "Check it" }];
    server.model.script(
      propose({ summary: "Write.", steps: [GUIDE, tidy, link] }),
      call("update_plan", { step: 1, status: "in_progress" }),
      write("a.md"),
      propose({ summary: "Write more.", steps: revised }),
    );
    const { id } = await server.api.waiting((await server.start("A long title ".repeat(9))).id);
    await server.api.post(`/runs/${id}/plan/approve`, { revision: 1 });
    await server.api.waiting(id);
    const page = await signedInPage(browser, server, { ...window, locale: "it" });
    await page.addInitScript(axe.source);
    await page.goto(`/runs/${id}`);

    await page.getByText("Era il passo 3").waitFor();
    await page.getByRole("button", { name: /^Piano 0\/3/ }).click();
    expect([...(await findingsIn(page, "dark")), ...(await findingsIn(page, "light"))]).toEqual([]);
    expect(await page.locator("main > div").evaluate((view) => view.scrollWidth)).toBe(window.viewport.width);
  },
);
