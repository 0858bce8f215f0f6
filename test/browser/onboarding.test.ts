import { basename, dirname } from "node:path";
import type { Browser, Page } from "playwright-core";
import { afterAll, beforeAll, expect, it } from "vitest";
import { launchBrowser, signedInPage } from "../support/browser.ts";
import { press, testResults } from "../support/controls.ts";
import { createRepository } from "../support/git.ts";
import { serveGitOverHttp } from "../support/git-http.ts";
import { call, say } from "../support/model-server/turns.ts";
import { MODEL_KEY, STARTER_FILES, startRidealong, startWithProject } from "../support/server.ts";

let browser: Browser;
beforeAll(async () => {
  browser = await launchBrowser();
});
afterAll(() => browser.close());

async function startedRunId(page: Page) {
  await page.waitForURL("/runs/*");
  return basename(page.url());
}

it("leads from a key and a local repository to a published branch", async () => {
  const server = await startRidealong();
  const repository = createRepository(STARTER_FILES);
  const page = await signedInPage(browser, server);

  await page.getByLabel("Kind").selectOption("OpenAI-compatible");
  await page.getByLabel("Base URL").fill(server.model.baseUrl);
  await page.getByLabel("API key").fill("a-wrong-key");
  await press(page, "Connect");
  await page.getByLabel("Model", { exact: true }).fill("stand-in-large");
  await press(page, "Continue");
  await expect.poll(() => testResults(page)).toMatch(/Tool call: failed.*key/s);

  await press(page, "Edit key or address");
  await page.getByLabel("API key").fill(MODEL_KEY);
  await press(page, "Save");
  await page.getByRole("dialog").waitFor({ state: "detached" });
  expect(await testResults(page)).toBe("");
  server.model.script(call("confirm_ready", { ready: true }));
  await press(page, "Test");
  await expect.poll(() => testResults(page)).toContain("Tool call: passed");
  await page.getByText("No prices are known for this model").waitFor();
  await page.getByLabel("Input").fill("1");
  await page.getByLabel("Output").fill("2");
  await press(page, "Continue");

  await page.getByLabel("URL or local path").fill(repository.path);
  await press(page, "Change: Choose a model");
  expect(await page.getByLabel("Output").inputValue()).toBe("2");
  await page.getByLabel("Output").fill("3");
  server.model.script(call("confirm_ready", { ready: true }));
  await press(page, "Continue");
  await page.getByRole("button", { name: "Change: Choose a model" }).waitFor();
  expect((await server.api.get("/profiles")).items).toMatchObject([{ prices: { output: 3 } }]);
  await press(page, "Test");
  await expect.poll(() => testResults(page)).toMatch(/Read: passed.*Push: passed.*Pull requests: skipped/s);
  await press(page, "Continue");

  await page.getByLabel("Task").fill("Add a changelog");
  await page.reload();
  server.model.script(call("write_file", { path: "CHANGELOG.md", content: "# Changes\n" }), say("Added it."));
  await page.getByLabel("Task").press("Control+Enter");

  const run = await server.api.ended(await startedRunId(page));
  expect(run).toMatchObject({ status: "succeeded", task: "Add a changelog", costUsd: expect.any(Number) });
  expect(repository.read(String(run.branch), "CHANGELOG.md")).toBe("# Changes\n");
  expect((await server.api.get("/providers")).items).toHaveLength(1);
});

it("offers a key from the server's environment, without showing it", async () => {
  const server = await startRidealong({ env: { ANTHROPIC_API_KEY: MODEL_KEY } });
  const page = await signedInPage(browser, server);
  // Until its address is edited the provider is the real one, which a test must never call.
  await page.route("**/providers/*/models", (route) => route.fulfill({ json: { items: [] } }));

  await press(page, "Use the Anthropic key");
  const [offered] = (await server.api.get("/environment-keys")).items;
  expect(await page.getByLabel("Model", { exact: true }).inputValue()).toBe(offered.defaultModel);
  await press(page, "Edit key or address");
  await page.getByLabel("Base URL").fill(server.model.baseUrl);
  await page.getByLabel("API key").fill(MODEL_KEY);
  await press(page, "Save");
  await page.getByRole("dialog").waitFor({ state: "detached" });
  expect((await server.api.get("/providers")).items).toMatchObject([{ baseUrl: server.model.baseUrl }]);

  server.model.script(call("confirm_ready", { ready: true }));
  await press(page, "Test");
  await expect.poll(() => testResults(page)).toContain("Tool call: passed");
  expect(await page.content()).not.toContain(MODEL_KEY);
});

it("stops at a token that cannot push before anything is saved, and edits the project on coming back", async () => {
  const server = await startRidealong();
  await server.createProfile();
  const { path } = createRepository(STARTER_FILES);
  const remote = await serveGitOverHttp(dirname(path), { token: "read-only-token" });
  remote.readOnly = true;
  const page = await signedInPage(browser, server);

  await press(page, "Default");
  await page.getByText("Use a machine user's token").waitFor();
  await page.getByLabel("URL or local path").fill(`${remote.url}/${basename(path)}`);
  await page.getByLabel("Access token").fill(remote.token);
  await page.getByText("This address does not say which forge it is").waitFor();
  await press(page, "Continue");

  await expect.poll(() => testResults(page)).toMatch(/Read: passed.*Push: failed/s);
  expect((await server.api.get("/projects")).items).toEqual([]);

  await press(page, "Continue anyway");
  await press(page, "Change: Link a repository");
  expect(await page.getByLabel("URL or local path").inputValue()).toContain(remote.url);
  remote.readOnly = false;
  await page.getByLabel("Project name").fill("Gadgets");
  await press(page, "Continue");
  await page.getByLabel("Task").fill("Add a changelog");
  const { items } = await server.api.get("/projects");
  expect(items).toMatchObject([{ name: "Gadgets", repository: { hasToken: true } }]);

  server.model.script(call("write_file", { path: "CHANGELOG.md", content: "# Changes\n" }), say("Added it."));
  await press(page, "Start run");
  const { publication } = await server.api.ended(await startedRunId(page));
  expect(publication?.reason).toMatch(/no pull request.*which forge/);
});

it("starts the sample with no key, labels it as scripted, and then points to the real set-up", async () => {
  const server = await startRidealong();
  const page = await signedInPage(browser, server);

  await press(page, "Try the sample");
  expect(await server.api.get(`/runs/${await startedRunId(page)}`)).toMatchObject({ scripted: true });

  for (const section of ["Providers", "Profiles", "Runs"]) {
    await page.getByRole("navigation", { name: "Main" }).getByRole("link", { name: section }).click();
    await page.getByRole("heading", { name: section }).waitFor();
    await page.getByRole("listitem").getByText("Scripted", { exact: true }).waitFor();
  }
  await page.getByRole("link", { name: "Get started" }).click();
  await page.getByRole("heading", { name: "Choose a model" }).waitFor();

  await server.createProfile();
  await server.api.post("/projects", { name: "Widgets" });
  await page.reload();
  await press(page, "Default");
  await page.getByRole("button", { name: "Widgets" }).waitFor();
  expect(await page.getByRole("button", { name: "Sample" }).count()).toBe(0);
  await page.goto("/");
  await press(page, "New run");
  expect(await page.getByRole("dialog").getByLabel("Project").locator(":checked").innerText()).toBe(
    "Widgets",
  );
});

it("starts one run, however often the answer is lost and the task is sent again", async () => {
  const server = await startWithProject();
  server.model.respond(() => say("Done."));
  const page = await signedInPage(browser, server);
  await press(page, "Default");
  await press(page, "Widgets");
  await page.route(
    "**/api/v1/runs",
    async (route) => {
      await route.fetch();
      await route.abort();
    },
    { times: 1 },
  );

  await page.getByLabel("Task").fill("Tidy up");
  await press(page, "Start run");
  expect(await page.getByRole("alert").innerText()).toContain("The server did not answer");
  await press(page, "Start run");

  const id = await startedRunId(page);
  expect((await server.api.get("/runs")).items).toMatchObject([{ id, task: "Tidy up" }]);
});
