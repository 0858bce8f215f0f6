import type { Browser } from "playwright-core";
import { afterAll, beforeAll, expect, it } from "vitest";
import { launchBrowser, signedInAt, signedInPage } from "../support/browser.ts";
import { startMcpServer } from "../support/mcp-server.ts";
import { call, say } from "../support/model-server/turns.ts";
import { addPerson } from "../support/people.ts";
import { button, region, row } from "../support/run-page.ts";
import { startWithProject } from "../support/server.ts";
import { ask, finish, propose } from "../support/steps.ts";

let browser: Browser;
beforeAll(async () => {
  browser = await launchBrowser();
});
afterAll(() => browser.close());

/** A project whose only slot is held by a run with a question, so that later runs stand in line. */
async function startWithQuestion() {
  const server = await startWithProject({ project: { maxConcurrentRuns: 1 } });
  const tick = (step: number, status: string) => call("update_plan", { step, status });
  server.model.script(propose(), tick(1, "done"), tick(2, "in_progress"), ask("Which colour?"));
  server.model.respond(() => finish());
  return { ...server, asking: await server.api.waiting((await server.start("Paint the widgets")).id) };
}

it("puts a waiting run first, with its reason, and moves it once it is answered", async () => {
  const server = await startWithQuestion();
  await server.start("Count the widgets");
  const page = await signedInPage(browser, server);

  const needsYou = page.getByRole("region", { name: "Needs you" });
  const recent = page.getByRole("region", { name: "Recent" });
  expect(await needsYou.innerText()).toMatch(/Paint the widgets.*The agent has a question · for \d+ sec/s);
  expect(await needsYou.innerText()).toContain("Plan 1/3");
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

it("searches and filters in the address, and goes Back to the same rows and scroll, also after a reload", async () => {
  const server = await startWithQuestion();
  for (let number = 1; number <= 34; number++) await server.start(`Polish café ${number}`);
  const page = await signedInPage(browser, server);
  const [search, rows] = [page.getByRole("searchbox"), page.getByRole("listitem")];

  await search.pressSequentially("CAFE pol");
  await button(page, "Mine").click();
  await page.getByLabel("Filter by status").selectOption("Queued");
  await expect
    .poll(() => Object.fromEntries(new URL(page.url()).searchParams))
    .toEqual({ q: "CAFE pol", mine: "true", status: "queued" });
  await button(page, "Show more").click();
  await expect.poll(() => rows.count()).toBe(34);
  const oldest = page.getByText("Polish café 1", { exact: true }).and(page.locator("li span"));
  await oldest.scrollIntoViewIfNeeded();
  const place = await oldest.boundingBox();
  for (const reloads of [false, true]) {
    await oldest.click();
    await page.getByRole("heading", { name: "Polish café 1" }).waitFor();
    if (reloads) await page.reload();
    await page.goBack();
    await expect.poll(() => oldest.boundingBox()).toEqual(place);
    expect(await search.inputValue()).toBe("CAFE pol");
  }

  await search.fill("nothing");
  await page.getByText("No runs match").waitFor();
  await page.getByRole("link", { name: "Show all runs" }).click();
  await region(page, "Needs you").waitFor();
  expect(await search.inputValue()).toBe("");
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

it("starts a run with the chosen connectors, shows their calls, and offers them again", async () => {
  const server = await startWithProject();
  const { api, model } = server;
  const [wiki, dead] = [
    await startMcpServer({ tools: [{ name: "look_up" }] }),
    await startMcpServer({ tools: [] }),
  ];
  await dead.close();
  const { id: wikiId } = await api.post("/connectors", { name: "wiki", url: wiki.url });
  await api.post("/connectors", { name: "tickets", url: dead.url });
  model.script(say("Done."), call("wiki__look_up"), say("Done."), say("Done."));
  await server.run();
  const page = await signedInPage(browser, server);

  await button(page, "New run").click();
  await page.getByLabel("Task").fill("Look it up");
  for (const name of ["wiki", "tickets"]) await page.getByLabel(name).check();
  await page.getByRole("button", { name: "Start run" }).click();
  await row(page, "The run goes on without the connector tickets").waitFor();
  await row(page, "Called look_up on wiki").waitFor();

  await button(page, "Run again").click();
  await expect.poll(() => page.getByRole("checkbox", { checked: true }).count()).toBe(2);
  await page.keyboard.press("Escape");
  await button(page, "Continue").click();
  await page.getByLabel("tickets").uncheck();
  await page.getByLabel("Instructions").fill("Once more");
  await page.keyboard.press("Control+Enter");
  await page.getByText("Continues run").waitFor();
  expect((await api.get("/runs")).items[0].connectorIds).toEqual([wikiId]);
});

it("deletes an ended run once its owner has confirmed, and offers that to no editor", async () => {
  const server = await startWithProject();
  const { api, model, projectId } = server;
  model.respond(() => say("Done."));
  const [{ id }] = [await server.run("Unwanted"), await server.run("Wanted")];
  const person = await addPerson(server, { projectId, role: "editor" });
  const page = await signedInAt(browser, { ...server, loginLink: person.loginLink }, `/runs/${id}`);
  await button(page, "Run again").waitFor();
  expect(await button(page, "Delete run").count()).toBe(0);

  await api.patch(`/projects/${projectId}/members/${person.id}`, { role: "owner" });
  await page.reload();
  await button(page, "Delete run").click();
  await page.getByRole("dialog").getByRole("button", { name: "Cancel" }).click();
  await button(page, "Delete run").click();
  await page.getByRole("dialog").getByRole("button", { name: "Delete run" }).click();

  await page.getByText("Wanted", { exact: true }).waitFor();
  await expect.poll(() => page.getByText("Unwanted").count()).toBe(0);
  expect((await api.send("GET", `/runs/${id}`)).status).toBe(404);
});

it("says that a schedule started a run, in the list and on its page", async () => {
  const server = await startWithProject();
  const { api, projectId, profileId } = server;
  server.model.script(say("Done."));
  const nightly = { name: "Nightly", task: "Tidy up", profileId, cron: "0 3 1 1 *", timeZone: "UTC" };
  await api.post(`/schedules/${(await api.post(`/projects/${projectId}/schedules`, nightly)).id}/run`);
  const page = await signedInPage(browser, server);

  await region(page, "Recent").getByText("Schedule “Nightly”").click();
  expect(await row(page, "The schedule “Nightly” started the run").innerText()).toContain("Tidy up");
});
