import type { Browser } from "playwright-core";
import { afterAll, beforeAll, expect, it } from "vitest";
import { launchBrowser, signedInPage } from "../support/browser.ts";
import { call, say } from "../support/model-server/turns.ts";
import { startWithProject } from "../support/server.ts";

let browser: Browser;
beforeAll(async () => {
  browser = await launchBrowser();
});
afterAll(() => browser.close());

/** A project whose only slot is held by a run with a question, so that later runs stand in line. */
async function startWithQuestion() {
  const server = await startWithProject({ project: { maxConcurrentRuns: 1 } });
  server.model.script(call("ask_human", { question: "Which colour?" }));
  server.model.respond(() => say("Done."));
  return { ...server, asking: await server.api.waiting((await server.start("Paint the widgets")).id) };
}

it("puts a waiting run first, with its reason, and moves it once it is answered", async () => {
  const server = await startWithQuestion();
  await server.start("Count the widgets");
  const page = await signedInPage(browser, server);

  const needsYou = page.getByRole("region", { name: "Needs you" });
  const recent = page.getByRole("region", { name: "Recent" });
  expect(await needsYou.innerText()).toMatch(/Paint the widgets.*The agent has a question · for \d+ sec/s);
  expect(await recent.innerText()).toMatch(/Count the widgets.*Place in line: 1/s);
  await page.getByRole("link", { name: "Needs you: 1" }).waitFor();

  await server.api.post(`/runs/${server.asking.id}/answers`, {
    questionId: server.asking.question?.id,
    text: "Blue",
  });
  await expect.poll(() => recent.getByText("Succeeded").count()).toBe(2);
  expect(await needsYou.count()).toBe(0);
});

it("pages through the runs, and filters them by project in the address", async () => {
  const server = await startWithQuestion();
  for (let number = 1; number <= 32; number++) await server.start(`Task ${number}`);
  const other = await server.api.post("/projects", { name: "Gadgets" });
  const page = await signedInPage(browser, server);

  await expect.poll(() => page.getByRole("listitem").count()).toBe(30);
  await page.getByRole("button", { name: "Show more" }).click();
  await expect.poll(() => page.getByRole("listitem").count()).toBe(33);

  await page.getByLabel("Filter by project").selectOption("Gadgets");
  await page.getByText("No runs here yet").waitFor();
  expect(page.url()).toBe(`${server.url}/?project=${other.id}`);
});

it("keeps a new run's task through a refusal and a closed dialog", async () => {
  const server = await startWithQuestion();
  const page = await signedInPage(browser, server);
  const newRun = page.getByRole("button", { name: "New run" });

  await newRun.click();
  await page.getByLabel("Task").fill("Polish the widgets");
  await page.getByLabel("Start from branch").fill("no..branch");
  await page.getByRole("button", { name: "Start run" }).click();
  expect(await page.getByRole("alert").innerText()).toContain("branch");

  await page.keyboard.press("Escape");
  await newRun.and(page.locator(":focus")).press("Enter");
  await page.getByRole("button", { name: "Start run" }).click();
  await page.waitForURL("/runs/*");
  expect((await server.api.get("/runs?needsYou=false")).items).toMatchObject([
    { task: "Polish the widgets" },
  ]);
});
