import type { Browser, Page } from "playwright-core";
import { afterAll, beforeAll, expect, it } from "vitest";
import { launchBrowser, openWindow, signedInPage } from "../support/browser.ts";
import { follow, press } from "../support/controls.ts";
import { addPerson } from "../support/people.ts";
import { button, region } from "../support/run-page.ts";
import { startWithProject } from "../support/server.ts";
import { ask, propose, write } from "../support/steps.ts";

let browser: Browser;
beforeAll(async () => {
  browser = await launchBrowser();
});
afterAll(() => browser.close());

const EMAIL = "reviewer@example.com";

/** What shows that each of a project's tabs has loaded. */
const TAB_CONTENTS = {
  General: "Project name",
  Repository: "Base branch",
  Rules: "CI workflows",
  Checks: "Set-up command",
  Architecture: "No architecture model yet",
  Memory: "Use tabs.",
  Schedules: "Tidy",
  Notifications: "Watch pull requests",
  Members: "@example.com",
};

/** Grows by each request that the server turns down from now on. */
function refusalsIn(page: Page) {
  const refusals: string[] = [];
  page.on("response", (response) => {
    if (response.status() >= 400) refusals.push(`${response.status()} ${response.url()}`);
  });
  return refusals;
}

/** The names of the view's buttons, less those that only explain a figure, and its boxes that take typing. */
const controlsOf = (page: Page) =>
  page
    .locator("main :is(button, textarea, input, select):not([aria-haspopup=dialog]):enabled:visible")
    .evaluateAll((all) => all.map((control) => control.ariaLabel ?? control.textContent));

it("takes someone from an invitation, through viewer and editor, to being removed", async () => {
  const server = await startWithProject({ profile: { reviewPlan: true } });
  const { api, model, projectId } = server;
  model.script(
    propose({ summary: "Document it.", steps: [{ title: "Write the guide", paths: ["docs/"] }] }),
    write("docs/guide.md", "# Guide\n"),
    ask("Which tone?", ["Plain", "Formal"]),
  );
  const run = await api.waiting((await server.start()).id);

  const admin = await signedInPage(browser, server);
  await follow(admin, "People");
  await press(admin, "Invite");
  const dialog = admin.getByRole("dialog");
  await dialog.getByLabel("Name").fill("Reviewer");
  await dialog.getByLabel("Email").fill(EMAIL);
  await dialog.getByLabel("Add to a project").selectOption("Widgets");
  await dialog.getByLabel("Role").selectOption("Viewer");
  await press(dialog, "Create invitation");
  await dialog.getByText("opens only on the server's own machine").waitFor();
  const link = await dialog.locator("code").innerText();

  const page = await openWindow(browser, link);
  await page.getByLabel("New password").fill("a few unrelated words");
  await press(page, "Set password and sign in");
  await page.getByText("Waiting for a plan review").waitFor();
  const refusals = refusalsIn(page);
  expect(await button(page, "New run").count()).toBe(0);

  await page.getByText(run.title).click();
  await region(page, "Plan").getByText("Write the guide").waitFor();
  await page.getByText("You are a viewer of this project").waitFor();
  expect((await controlsOf(page)).filter((name) => !/^(Show|Give|Decide)/.test(name ?? ""))).toEqual([
    "View",
  ]);

  await api.post(`/runs/${run.id}/plan/approve`, { revision: 1 });
  await region(page, "Question").getByText("Formal").waitFor();
  expect(await region(page, "Question").locator("button, textarea").count()).toBe(0);
  await page.getByText("# Guide").waitFor();
  expect((await controlsOf(page)).filter((name) => /Comment|Rewind/.test(name ?? ""))).toEqual([]);

  await admin.goto(`/projects/${projectId}/members`);
  await admin.getByLabel("Role of Reviewer").selectOption("Editor");
  await follow(admin.getByRole("main"), "Audit");
  await admin.getByText("Admin made Reviewer an editor").waitFor();
  await page.reload();
  await press(page, "Answer");
  await button(page, "Formal").waitFor();
  await page.getByRole("button", { name: /^Comment on/ }).waitFor();
  expect(refusals).toEqual([]);

  await follow(admin, "Members");
  await press(admin, "Remove Reviewer");
  await press(dialog, "Remove");
  await page.getByText("You can no longer see this run").waitFor();
  await follow(page, "All runs");
  await page.getByText(`to add ${EMAIL} as a member`).waitFor();

  await follow(admin, "People");
  await press(admin, "Manage Reviewer");
  await admin.getByRole("menuitem", { name: "Remove", exact: true }).click();
  await press(dialog, "Remove");
  await page.getByText("You have been signed out").waitFor();
  await page.goto(link);
  await page.getByText("This link no longer works").waitFor();
});

it("gives each role only the settings that it may change, and asks for nothing that is refused", async () => {
  const server = await startWithProject();
  const { api, projectId, profileId } = server;
  const project = `/projects/${projectId}`;
  await api.post(`${project}/memories`, { kind: "convention", content: "Use tabs." });
  await api.post(`${project}/schedules`, {
    name: "Tidy",
    task: "Tidy up",
    profileId,
    cron: "0 3 1 1 *",
    timeZone: "UTC",
  });
  const person = await addPerson(server, { name: "Member", projectId, role: "viewer" });
  const page = await signedInPage(browser, person);
  const refusals = refusalsIn(page);
  const main = page.getByRole("main");
  const tabs = page.getByRole("navigation", { name: "Project settings" }).getByRole("link");
  const roles = {
    viewer: [],
    editor: ["Architecture", "Memory", "Schedules"],
    // Only an admin changes checks, or a repository that is a folder on the server.
    owner: ["General", "Rules", "Architecture", "Memory", "Schedules", "Notifications", "Members"],
  };

  for (const [role, expected] of Object.entries(roles)) {
    await api.patch(`${project}/members/${person.id}`, { role });
    await page.goto(project);
    const changeable: string[] = [];
    for (const [tab, content] of Object.entries(TAB_CONTENTS)) {
      await tabs.getByText(tab).click();
      await main.getByText(content).first().waitFor();
      const controls = (await controlsOf(page)).filter((name) => !name?.startsWith("Search"));
      if (controls.length > 0) changeable.push(tab);
    }
    expect([role, changeable]).toEqual([role, expected]);
    expect(await tabs.last().innerText()).toBe(role === "owner" ? "Audit" : "Members");
  }

  await follow(page, "Profiles");
  await main.getByText("Default").waitFor();
  expect(await main.getByRole("link").count()).toBe(0);
  await follow(page, "Runs");
  await press(page, "New run");
  await button(page, "Start run").waitFor();
  for (const path of ["/start", "/providers", `/profiles/${profileId}`, "/people"]) {
    await page.goto(path);
    await page.getByText("This page is for admins").waitFor();
  }
  expect(refusals).toEqual([]);
});
