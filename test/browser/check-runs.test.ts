import type { Browser } from "playwright-core";
import { afterAll, beforeAll, expect, it } from "vitest";
import { TURNS } from "../../src/checks/create-sandbox.ts";
import { launchBrowser } from "../support/browser.ts";
import { tempDir } from "../support/git.ts";
import { call, hold } from "../support/model-server/turns.ts";
import { button, openRun, region, row, stopRun } from "../support/run-page.ts";
import { startWithProject } from "../support/server.ts";
import { finish, write } from "../support/steps.ts";
import { startWithForge } from "../support/with-forge.ts";

let browser: Browser;
beforeAll(async () => {
  browser = await launchBrowser();
});
afterAll(() => browser.close());

const HAS_NOTES = { name: "notes", command: "cat NOTES.md" };
const check = (name: string) => call("run_check", { name });

it("shows each result with its output, and a badge that goes stale at the next write", async () => {
  const server = await startWithProject();
  await server.api.put(`/projects/${server.projectId}/checks`, { checks: [HAS_NOTES] });
  const [fix, later] = [hold(write("NOTES.md", "All is well.\n")), hold(write("a.ts"))];
  server.model.script(check("notes"), fix, check("notes"), later, finish());
  const page = await openRun(browser, server, (await server.start()).id);
  const badges = page.getByRole("list", { name: "Checks" });

  await button(badges, "notes Failed").waitFor();
  expect(await row(page, "Check notes").innerText()).toMatch(/exit code 1.*No such file/s);
  fix.release();
  await button(badges, "notes Passed").waitFor();
  later.release();
  await button(badges, "notes Passed · stale").click();
  expect(await page.getByRole("dialog").innerText()).toMatch(/Files have changed since.*All is well\./s);
});

it("streams a check's output into its row, and says when it was cut off", async () => {
  const server = await startWithProject();
  const endless = {
    name: "slow",
    command: "while true; do echo '**still** going'; sleep 0.2; done",
    timeoutSeconds: 60,
  };
  await server.api.put(`/projects/${server.projectId}/checks`, { checks: [endless] });
  server.model.script(check("slow"));
  const page = await openRun(browser, server, (await server.start()).id);

  await expect
    .poll(() => region(page, "Output of slow").innerText())
    .toContain("**still** going\n**still** going");
  expect(await region(page, "Activity").getByText("going").count()).toBe(1);
  await stopRun(page);
  await row(page, "Check slow").getByText("Interrupted").waitFor();
});

it("opens the whole of a long output, and says what may lie behind a failure", async () => {
  const server = await startWithProject({ files: { "README.md": "", "tests/.env": "A=1\n" } });
  const command = "cat tests/.env; seq -f 'ok %g' 5000; false";
  await server.api.put(`/projects/${server.projectId}/checks`, {
    checks: [{ name: "test", command, required: true }],
  });
  server.model.script(write("a.ts"));
  server.model.respond(() => finish());
  const page = await openRun(browser, server, (await server.run()).id);

  const result = row(page, "Check test").first();
  await result.getByText(/^Also fails on the base/).waitFor();
  await button(result, "Exempt tests/.env").waitFor();
  expect(await result.innerText()).not.toContain("No such file");
  await button(result, "Show all of it").click();
  await expect.poll(() => page.getByRole("dialog").textContent()).toMatch(/No such file.*\nok 1\n.*ok 5000/s);
});

it("lets an owner exempt a hidden file from a failure, whichever rule hides it", async () => {
  const files = { "tests/.env": "A=1\n", "keys/[a]*.txt": "key\n", "keys/[a]b.txt": "" };
  const server = await startWithProject({ files });
  const project = `/projects/${server.projectId}`;
  const hiding = (name: string) => ({
    name,
    type: "protected_path",
    action: "block",
    files: [name],
    hidden: true,
  });
  await server.api.put(`${project}/rules`, { rules: [hiding("keys"), hiding("other")] });
  await server.api.put(`${project}/checks`, {
    checks: [{ name: "test", command: "cat tests/.env keys/* && ls keys" }],
  });
  const again = hold(check("test"));
  server.model.script(check("test"), again, finish());
  const page = await openRun(browser, server, (await server.start()).id);

  for (const path of ["tests/.env", "keys/[a]*.txt"]) {
    await button(page, `Exempt ${path}`).click();
    await page
      .locator("li", { has: page.getByText(path, { exact: true }) })
      .last()
      .getByText("Exempted")
      .waitFor();
  }
  again.release();
  await button(page.getByRole("list", { name: "Checks" }), "test Passed").click();
  const output = await page.getByRole("dialog").innerText();
  expect(output).toContain("A=1\nkey\n[a]*.txt");
  expect(output).not.toContain("[a]b.txt");
  expect(await server.api.get(`${project}/rules`)).toHaveProperty("rules.1", hiding("other"));
});

it("reads Queued while a check waits for its turn, in the row where it then runs", async () => {
  const server = await startWithProject({ project: { maxConcurrentRuns: TURNS + 1 } });
  await server.api.put(`/projects/${server.projectId}/checks`, {
    checks: [{ name: "slow", command: "sleep 100" }],
  });
  server.model.respond(() => check("slow"));
  const ids: string[] = [];
  while (ids.length <= TURNS)
    ids.push((await server.api.until((await server.start()).id, (run) => run.checks.length > 0 && run)).id);
  const page = await openRun(browser, server, ids[TURNS] ?? "");

  await page.getByRole("status").getByText("Queued").waitFor();
  await row(page, "Check slow").getByText("Queued").waitFor();
  await server.api.post(`/runs/${ids[0]}/cancel`);
  await row(page, "Check slow").getByText("Running").waitFor();
  expect(await row(page, "Check slow").count()).toBe(1);
});

it("retries a pull request that was refused, says why the work is a draft, and marks it ready", async () => {
  const server = await startWithForge();
  await server.api.put(`/projects/${server.projectId}/checks`, {
    checks: [{ ...HAS_NOTES, required: true }],
  });
  server.model.script(write("a.ts"));
  server.model.respond(() => finish());
  server.forge.tokenMayWrite = false;
  const page = await openRun(browser, server, (await server.run()).id);

  await page.goto("/");
  await region(page, "Needs you")
    .getByText(/Not published.*token/)
    .click();
  server.forge.tokenMayWrite = true;
  await button(region(page, "Not published"), "Retry publishing").click();
  await region(page, "Result").getByRole("link", { name: "Open pull request" }).waitFor();
  expect(await region(page, "Result").innerText()).toMatch(/^Needs work\s+Required checks failed: notes\./);
  await row(page, "was sent back to make notes pass").last().waitFor();
  await page.getByRole("status").getByText("Needs work").waitFor();
  expect(await page.getByText("Succeeded").count()).toBe(0);
  expect(await page.title()).toContain("Needs work");

  await button(page, "Mark ready").click();
  await row(page, "Admin marked the pull request ready").waitFor();
  expect(server.forge.pullRequests).toMatchObject([{ draft: false }]);
  expect(await button(page, "Mark ready").count()).toBe(0);
});

it("says why a required check did not run, in the page's language", async () => {
  const server = await startWithProject({ env: { PATH: tempDir() } });
  await server.api.put(`/projects/${server.projectId}/checks`, {
    checks: [{ ...HAS_NOTES, required: true }],
  });
  server.model.script(write("a.ts"), finish());
  const page = await openRun(browser, server, (await server.run()).id, { locale: "it-IT" });

  const reasons = await region(page, "Risultato").getByRole("note").innerText();
  expect(reasons).toMatch(/notes\.\s+notes: .*bubblewrap/);
  expect(reasons).not.toMatch(/\b(checks?|the|is)\b/i);
});
