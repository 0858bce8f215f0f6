import { basename, dirname } from "node:path";
import type { Browser } from "playwright-core";
import { afterAll, beforeAll, expect, it } from "vitest";
import { createApiClient } from "../support/api-client.ts";
import { launchBrowser, signedInAt, signedInPage } from "../support/browser.ts";
import { follow, press, save, testResults } from "../support/controls.ts";
import { createRepository } from "../support/git.ts";
import { serveGitOverHttp } from "../support/git-http.ts";
import { call } from "../support/model-server/turns.ts";
import { STARTER_FILES, startRidealong, startWithProject } from "../support/server.ts";

let browser: Browser;
beforeAll(async () => {
  browser = await launchBrowser();
});
afterAll(() => browser.close());

it("asks for unknown prices, and keeps the whole form when a cost limit is refused without them", async () => {
  const server = await startWithProject();
  const page = await signedInAt(browser, server, "/profiles/new");

  await page.getByLabel("Name").fill("<b>Careful</b>");
  await page.getByLabel("Model", { exact: true }).fill("stand-in-small");
  await page.getByLabel("Instructions").fill("Keep diffs small.");
  const coordination = page.getByRole("region", { name: "Coordination" });
  await coordination.getByRole("switch", { name: "Review the plan first" }).click();
  await coordination.getByRole("switch", { name: "Hold writes outside" }).click();
  await coordination.getByLabel("Start gate").selectOption("Always");
  await coordination.getByLabel("Wait limit").fill("90");
  await page.getByLabel("Cost limit").fill("2.5");
  await page.getByText("No prices are known for this model").waitFor();
  await press(page, "Add profile");
  expect(await page.getByRole("alert").innerText()).toContain("the price of stand-in-small is unknown");

  await page.getByLabel("Input", { exact: true }).fill("3");
  await page.getByLabel("Output", { exact: true }).fill("15");
  await press(page, "Add profile");
  await page.getByRole("link", { name: "<b>Careful</b>" }).waitFor();
  expect((await server.api.get("/profiles")).items.at(-1)).toMatchObject({
    instructions: "Keep diffs small.",
    reviewPlan: true,
    enforcePlanPaths: false,
    startGate: "always",
    waitLimitSeconds: 5_400,
    maxCostUsd: 2.5,
    prices: { input: 3, output: 15 },
  });
});

it("clears the settings whose fields are emptied, and leaves the others", async () => {
  const profile = { maxCostUsd: 1, prices: { input: 1, output: 2 }, timeLimitSeconds: 100 };
  const server = await startWithProject({ profile });
  const page = await signedInAt(browser, server, `/profiles/${server.profileId}`);

  for (const label of ["Cost limit (US dollars)", "Input", "Output"])
    await page.getByLabel(label, { exact: true }).clear();
  await save(page);

  const { maxCostUsd, prices, timeLimitSeconds } = await server.api.get(`/profiles/${server.profileId}`);
  expect([maxCostUsd, prices, timeLimitSeconds]).toEqual([undefined, undefined, 100]);
});

it("keeps a provider's key through an edit, and says why one in use cannot be deleted", async () => {
  const server = await startWithProject();
  const page = await signedInAt(browser, server, "/providers");
  await page.getByRole("link", { name: "Stand-in" }).click();

  await page.getByLabel("Name").fill("Gateway");
  await page.getByLabel("Base URL").fill("not an address");
  await press(page, "Save");
  await page.getByRole("dialog").getByRole("button", { name: "Save" }).click();
  expect(await page.getByRole("alert").innerText()).toContain("Base URL: must be an http or https address");
  expect(await page.getByLabel("Base URL").inputValue()).toBe("not an address");
  await page.getByLabel("Base URL").fill(server.model.baseUrl);
  await save(page);
  server.model.script(call("confirm_ready", { ready: true }));
  await press(page, "Test");
  await expect.poll(() => testResults(page)).toContain("Tool call: passed");

  await press(page, "Delete Gateway");
  const dependents = page.getByRole("region", { name: "What depends on it" });
  expect(await dependents.innerText()).toContain("Profile");
  expect(await page.getByRole("button", { name: "Delete", exact: true }).isDisabled()).toBe(true);
});

it("edits a project on its own page, tests it with the stored token, and deletes it", async () => {
  const { path, commit } = createRepository(STARTER_FILES);
  commit("release", { "NEWS.md": "News\n" });
  const remote = await serveGitOverHttp(dirname(path), { token: "machine-user-token" });
  const repository = { url: `${remote.url}/${basename(path)}`, token: remote.token };
  const server = await startWithProject({ project: { repository } });
  const page = await signedInAt(browser, server, `/projects/${server.projectId}`);

  await page.getByLabel("Slots").fill("5");
  await save(page);
  await page.getByRole("link", { name: "Repository" }).click();
  await page.getByLabel("Base branch").fill("release");
  await press(page, "Save and test");
  await expect.poll(() => testResults(page)).toMatch(/Read: passed.*Push: passed/s);
  expect(await server.api.get(`/projects/${server.projectId}`)).toMatchObject({
    maxConcurrentRuns: 5,
    repository: { baseBranch: "release", hasToken: true },
  });

  await page.getByLabel("URL or local path").fill(`${remote.url}/moved.git`);
  await page.getByText("The stored token is not sent to a new address").waitFor();
  await save(page);
  expect((await server.api.get(`/projects/${server.projectId}`)).repository.hasToken).toBe(false);

  await page.getByRole("link", { name: "General" }).click();
  await press(page, "Delete Widgets");
  await press(page.getByRole("dialog"), "Delete");
  await page.getByText("No projects yet").waitFor();
});

it("adds a project with no repository, links one, and unlinks it", async () => {
  const server = await startRidealong();
  const page = await signedInPage(browser, server);
  const repository = async () => (await server.api.get("/projects")).items[0].repository;
  await page.goto("/projects/new");
  await page.getByLabel("Project name").fill("Operations");
  await press(page, "Add project");
  await follow(page, "Repository");
  expect(await repository()).toBeUndefined();

  const { path } = createRepository(STARTER_FILES);
  await page.getByLabel("URL or local path").fill(path);
  await save(page);
  expect(await repository()).toMatchObject({ url: path });
  await page.getByLabel("URL or local path").clear();
  await save(page);
  expect(await repository()).toBeUndefined();
});

it("keeps a bad email on the page, and saves the corrected one", async () => {
  const server = await startRidealong();
  const page = await signedInAt(browser, server, "/account");
  const email = page.getByRole("textbox", { name: "Email" });

  await page.getByRole("textbox", { name: "Name", exact: true }).fill("Reviewer");
  await email.fill("reviewer");
  await press(page, "Save");
  expect(await page.getByRole("alert").innerText()).toContain("email");
  expect(await email.inputValue()).toBe("reviewer");

  await email.fill("reviewer@example.com");
  await save(page);
  expect(await server.api.get("/me")).toMatchObject({ name: "Reviewer", email: "reviewer@example.com" });
});

it("shows an API token once, and ends its access when it is deleted", async () => {
  const server = await startRidealong();
  const page = await signedInAt(browser, server, "/account");

  await page.getByLabel("Token name").fill("Laptop");
  await press(page, "Create token");
  const token = await page.getByRole("code").innerText();
  const script = createApiClient(() => server.url, token);
  expect((await script.send("GET", "/me")).status).toBe(200);

  await page.reload();
  await press(page, "Delete Laptop");
  expect(await page.content()).not.toContain(token);
  await press(page.getByRole("dialog"), "Delete");
  await page.getByText("No tokens yet").waitFor();
  expect((await script.send("GET", "/me")).status).toBe(401);
});

it("never sends on an Enter that belongs to an input method", async () => {
  const server = await startWithProject();
  server.model.respond(() => call("report_outcome", { summary: "Done." }));
  const page = await signedInPage(browser, server);
  await press(page, "Default");
  await press(page, "Widgets");
  const keyboard = await page.context().newCDPSession(page);
  const enter = (code: number, modifiers: number) =>
    keyboard.send("Input.dispatchKeyEvent", {
      type: "keyDown",
      key: "Enter",
      windowsVirtualKeyCode: code,
      modifiers,
    });
  const [ENTER, INPUT_METHOD, NONE, CONTROL] = [13, 229, 0, 2];
  const task = page.getByLabel("Task");

  await task.fill("Translate");
  await task.press("Enter");
  await keyboard.send("Input.imeSetComposition", { text: "にほん", selectionStart: 3, selectionEnd: 3 });
  await enter(ENTER, CONTROL);
  await enter(INPUT_METHOD, NONE);
  // Safari's order: the composition ends, and only then comes the key that ended it.
  await keyboard.send("Input.insertText", { text: "日本" });
  await enter(INPUT_METHOD, NONE);
  await enter(INPUT_METHOD, CONTROL);

  // In a one-line field, Enter would otherwise submit the form.
  const branch = page.getByLabel("Start from branch");
  await branch.fill("main");
  const safariEnter = {
    type: "keyDown",
    key: "Enter",
    text: "\r",
    windowsVirtualKeyCode: INPUT_METHOD,
  } as const;
  await keyboard.send("Input.dispatchKeyEvent", safariEnter);

  await task.pressSequentially("語");
  const typed = await task.inputValue();
  await task.press("Control+Enter");
  await page.waitForURL("/runs/*");
  expect(typed).toMatch(/Translate\n日本/);
  expect((await server.api.get("/runs")).items).toMatchObject([{ task: typed }]);
});

it("says in Italian which field is at fault, and that an invitation opens only on this machine", async () => {
  const page = await signedInAt(browser, await startWithProject(), "/people", { locale: "it-IT" });
  await press(page, "Invita");
  const dialog = page.getByRole("dialog");
  await dialog.getByLabel("Nome").fill("Ada");
  await dialog.getByLabel("Email").fill("ada");
  await dialog.getByLabel("Email").press("Enter");
  expect(await dialog.getByRole("alert").innerText()).toBe("Email: deve essere un indirizzo email");

  await dialog.getByLabel("Email").fill("ada@example.com");
  await dialog.getByLabel("Email").press("Enter");
  await dialog.getByText("Questo link punta a 127.0.0.1").waitFor();
});
