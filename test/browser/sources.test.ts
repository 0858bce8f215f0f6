import type { Browser } from "playwright-core";
import { afterAll, beforeAll, expect, it } from "vitest";
import { launchBrowser, signedInPage } from "../support/browser.ts";
import { press } from "../support/controls.ts";
import { startWithFeedback } from "../support/feedback.ts";
import { addPullRequest } from "../support/forges/state.ts";

let browser: Browser;
beforeAll(async () => {
  browser = await launchBrowser();
});
afterAll(() => browser.close());

it("starts a run from an issue and a pull request, links to both, and lets mentions on issues start more", async () => {
  const server = await startWithFeedback();
  const { forge, projectId } = server;
  server.repository.commit("theirs", { "theirs.md": "New\n" });
  addPullRequest(forge, {
    title: "Add limits",
    body: "",
    branch: "theirs",
    baseBranch: "main",
    draft: false,
  });
  const at = new Date().toISOString();
  forge.issues.push({
    number: 2,
    title: "<b>No</b> limit",
    body: "",
    by: "reader",
    at,
    state: "open",
    comments: [],
  });
  await server.run();
  const page = await signedInPage(browser, server);
  const issue = page.getByLabel("Work on issue");

  await page.getByRole("button", { name: "New run" }).click();
  await issue.fill("1");
  await issue.press("Enter");
  expect(await page.getByRole("alert").innerText()).toContain("#1 is a pull request, not an issue");
  await issue.fill("#2");
  await page.getByLabel("Build on pull request").fill("1");
  expect(await page.getByLabel("Start from branch").isDisabled()).toBe(true);
  await issue.press("Enter");

  const addressOf = (name: string) => page.getByRole("link", { name, exact: true }).getAttribute("href");
  expect(await addressOf("Issue #2")).toMatch(/acme\/widgets\/issues\/2$/);
  expect(await addressOf("On pull request #1")).toMatch(/acme\/widgets\/pull\/1$/);
  await page.getByRole("heading", { name: "Resolve issue #2: <b>No</b> limit" }).waitFor();
  await press(page, "Run again");
  expect(await issue.inputValue()).toBe("2");

  forge.withheld = "issues";
  await page.goto(`/projects/${projectId}/notifications`);
  await page.getByRole("switch", { name: "Watch pull requests" }).click();
  await page.getByLabel("Mentions on issues").selectOption(server.profileId);
  await press(page, "Save");
  await page.getByText("read and write access to Issues").waitFor();
  expect(await server.feedback.read()).toMatchObject({ issueProfileId: server.profileId });
});
