import type { Browser } from "playwright-core";
import { afterAll, beforeAll, expect, it } from "vitest";
import { launchBrowser, signedInPage } from "../support/browser.ts";
import { call } from "../support/model-server/turns.ts";
import { button, openRun, row } from "../support/run-page.ts";
import { startWithProject } from "../support/server.ts";
import { finish, write } from "../support/steps.ts";

let browser: Browser;
beforeAll(async () => {
  browser = await launchBrowser();
});
afterAll(() => browser.close());

it("names on the briefing a guide that was cut and an import that was not read", async () => {
  const files = { "AGENTS.md": "See @long.md and @gone.md.", "long.md": "A rule.\n".repeat(5_000) };
  const server = await startWithProject({ files });
  server.model.script(finish());
  const page = await openRun(browser, server, (await server.run()).id);

  const briefing = row(page, "The agent was briefed");
  await briefing.getByText("1 guide cut short · 1 import not read").click();

  expect(await briefing.innerText()).toMatch(/long\.md.*gone\.md/s);
});

it("shows memories as they were typed, what there was no room for, and the briefing's exact text", async () => {
  const server = await startWithProject({ profile: { contextTokens: 16_000 } });
  const project = `/projects/${server.projectId}`;
  const typed = "Keep __init__.py\n  and src/**/*.ts as they are";
  for (const digit of "123")
    await server.api.post(`${project}/memories`, { content: `${digit} `.repeat(900) });
  await server.api.post(`${project}/memories`, { content: typed, kind: "convention" });
  server.model.script(finish());
  const page = await openRun(browser, server, (await server.run()).id);

  const briefing = row(page, "The agent was briefed");
  await briefing.getByText("2 memories · 3 rules · no room for 2 memories").click();
  expect(await briefing.innerText()).toContain(typed);
  await briefing.getByText("Show the exact text").click();
  const exact = await briefing.locator("pre").innerText();
  expect(exact).toContain("memories: 2");
  expect(server.model.requests[0]?.system).toContain(exact);

  await page.goto(`${project}/memory`);
  expect(await page.getByText("__init__.py").innerText()).toBe(typed);
});

it("offers an architecture edit that would loosen a rule, and applies it when asked", async () => {
  const server = await startWithProject();
  const project = `/projects/${server.projectId}`;
  const elements = ["ledger", "mailer"].map((id) => ({ id, name: id, kind: "system", paths: [`${id}/**`] }));
  await server.api.put(`${project}/architecture`, { elements });
  await server.api.put(`${project}/rules`, {
    rules: [{ name: "Layers", type: "architecture", action: "block" }],
  });
  const relationships = [{ from: "ledger", to: "mailer" }];
  server.model.script(call("edit_architecture", { put_relationships: relationships }), finish());
  const page = await openRun(browser, server, (await server.run()).id);

  const offer = row(page, "would loosen a rule");
  await offer.getByText("Adds or changes 1 relationship: ledger → mailer").waitFor();
  await button(offer, "Apply").click();
  await row(page, "Admin applied the edits").waitFor();
  expect(await button(offer, "Apply").count()).toBe(0);
  expect((await server.api.get(`${project}/architecture`)).relationships).toEqual(relationships);
});

it("says when token counts are estimated", async () => {
  const server = await startWithProject({ kind: "openai-compatible" });
  server.model.script(finish(), { ...finish(), omitUsage: "all" });
  const [counted, estimated] = [await server.run(), await server.run()];
  const page = await openRun(browser, server, counted.id);
  expect(await page.getByText(/ tokens$/).innerText()).not.toContain("About");

  await page.goto(`/runs/${estimated.id}`);
  await page.getByText(/^About .* tokens$/).click();
  await page.getByRole("dialog").getByText("estimated from their length").waitFor();
});

it("loads no schema library for the run list or a run", async () => {
  const server = await startWithProject();
  server.model.script(write("a.ts", "const first = 1;\n"), finish());
  const { id, title } = await server.run();
  const page = await signedInPage(browser, server, { locale: "it-IT" });

  for (const [path, text] of Object.entries({
    "/": title,
    [`/runs/${id}`]: "Done.",
    [`/runs/${id}/changes`]: "first",
  })) {
    await page.goto(path);
    await page.getByText(text).first().waitFor();
    const scripts = await page.evaluate(() => {
      const urls = performance
        .getEntriesByType("resource")
        .map(({ name }) => name)
        .filter((url) => url.endsWith(".js"));
      return Promise.all(urls.map(async (url) => ({ url, code: await (await fetch(url)).text() })));
    });
    expect(scripts).not.toEqual([]);
    expect(
      scripts.filter(({ code }) => code.includes("$ZodType")).map(({ url }) => url),
      path,
    ).toEqual([]);
  }
});
