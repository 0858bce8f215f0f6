import type { Browser } from "playwright-core";
import { afterAll, beforeAll, expect, it } from "vitest";
import { launchBrowser } from "../support/browser.ts";
import { fakeToken } from "../support/guard.ts";
import { call } from "../support/model-server/turns.ts";
import { button, openRun, region, row } from "../support/run-page.ts";
import { startWithProject } from "../support/server.ts";
import { ask, edit, finish, write } from "../support/steps.ts";

let browser: Browser;
beforeAll(async () => {
  browser = await launchBrowser();
});
afterAll(() => browser.close());

const MODEL = {
  elements: [
    { id: "billing", name: "Billing", kind: "container", paths: ["billing/**"], owners: ["@payments"] },
    { id: "ledger", name: "Ledger", kind: "container", paths: ["ledger/**"] },
  ],
  relationships: [{ from: "billing", to: "ledger" }],
};

it("shows what a new project blocks, with the rule and without the secret, and takes no comments there", async () => {
  const server = await startWithProject();
  const token = fakeToken();
  server.model.script(
    write(".github/workflows/ci.yml", "on: push\n"),
    write(".env", "DEBUG=1\n"),
    edit("src/app.ts", "two = 2", "two = 22"),
    edit("src/app.ts", "three = 3", `token = "${token}"`),
    finish(),
  );
  const page = await openRun(browser, server, (await server.run()).id);
  const diff = page.getByRole("region", { name: /^Diff of/ });
  const list = page.getByRole("navigation", { name: "Changed files" });

  await row(page, "Blocked a write to .env").waitFor();
  await row(page, "Blocked a write to .github/workflows/ci.yml").getByRole("link").click();
  const workflow = region(page, "Diff of .github/workflows/ci.yml");
  await workflow.getByText("on: push").waitFor();
  expect(await workflow.getByRole("note").innerText()).toMatch(/never reached the file.*workflow/is);
  expect(await workflow.getByRole("button", { name: /^Comment on/ }).count()).toBe(0);

  await list.getByRole("link", { name: "Blocked .env" }).waitFor();
  await list.getByRole("link", { name: "Modified src/app.ts Has a blocked edit +1 −1" }).click();
  await diff.getByRole("link", { name: "Edit 2 was blocked" }).click();
  await diff.getByText("const token").waitFor();
  expect(await page.content()).not.toContain(token);
});

it("lets a flagged write through with a warning on its file, and lists what nobody answered", async () => {
  const server = await startWithProject({ profile: { waitLimitSeconds: 1 } });
  const rule = {
    name: "No logging",
    type: "pattern",
    action: "warn",
    forbid: ["console"],
    message: "Use the logger.",
  };
  await server.api.put(`/projects/${server.projectId}/rules`, { rules: [rule] });
  server.model.script(ask(), write("debug.ts", "console.log(1);\n"), finish());
  const page = await openRun(browser, server, (await server.run()).id);
  expect(await region(page, "Result").innerText()).toMatch(/Unanswered questions\s+Which one\?/);

  await row(page, /Created debug\.ts.*No logging: /)
    .getByRole("link")
    .click();
  await page.getByRole("link", { name: "Added debug.ts Has a warning +1" }).waitFor();
  expect(await page.getByRole("note").innerText()).toMatch(
    /Warning\s+No logging, line 1: .*Use the logger\./,
  );
});

it("shows a run's briefing and leases, and holds another that overlaps it until someone starts that one", async () => {
  const server = await startWithProject({ project: { maxConcurrentRuns: 2 } });
  const { api, model, projectId } = server;
  await api.put(`/projects/${projectId}/architecture`, MODEL);
  await api.post(`/projects/${projectId}/memories`, {
    content: "Amounts are whole cents.",
    elements: ["billing"],
  });
  model.script(
    call("edit_architecture", { put_elements: [{ id: "cache", name: "Cache", kind: "container" }] }),
    call("remember", { content: "Totals round down.", kind: "pitfall" }),
    ask(),
    finish(),
  );
  const first = await api.waiting((await server.start("Round the totals in Billing")).id);
  const second = await server.start("Rename Billing");
  const page = await openRun(browser, server, second.id);
  await page.goto("/");
  const needs = region(page, "Needs you");
  await needs.getByText("Waiting for you", { exact: true }).waitFor();
  await needs.getByRole("link", { name: /Rename Billing.*for \d+ sec.*Awaiting approval/ }).click();

  const banner = region(page, "Awaiting approval");
  await banner.getByText(new RegExp(`${first.id.slice(0, 8)} is working on Billing`)).waitFor();
  await banner.getByRole("link").click();
  await page.getByText("Working on Billing", { exact: true }).waitFor();
  await row(page, "Began work on Billing").waitFor();
  const briefing = row(page, "The agent was briefed on Billing");
  await briefing.getByText("1 neighbour ·").click();
  expect(await briefing.innerText()).toMatch(/Ledger.*@payments.*Amounts are whole cents\./s);
  await row(page, /Edited the architecture model.*cache/i).waitFor();
  await row(page, /Remembered a pitfall.*Totals round down\./).waitFor();

  await page.goBack();
  await button(banner, "Start").click();
  await row(page, "Admin approved the start").waitFor();
  expect((await api.ended(second.id)).status).toBe("succeeded");
});
