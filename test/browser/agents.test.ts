import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Browser } from "playwright-core";
import { afterAll, beforeAll, expect, it } from "vitest";
import { launchBrowser, signedInPage } from "../support/browser.ts";
import { follow, press } from "../support/controls.ts";
import { tempDir } from "../support/git.ts";
import { startRegistry } from "../support/npm-registry.ts";
import { startRidealong, startWithProject } from "../support/server.ts";

let browser: Browser;
beforeAll(async () => {
  browser = await launchBrowser();
});
afterAll(() => browser.close());

it("installs an agent at the second try, gives it a profile on a provider that fits, and names it on its run", async () => {
  const registry = await startRegistry();
  const server = await startWithProject({
    env: registry.env,
    kind: "google",
    profile: { startGate: "always" },
  });
  const { api, model, profileId } = server;
  await api.post("/providers", { name: "Gateway", kind: "openai-compatible", baseUrl: model.baseUrl });
  const page = await signedInPage(browser, server);

  await follow(page, "Agents");
  expect(await page.getByRole("link", { name: "opencode's terms" }).getAttribute("href")).toMatch(/^https:/);
  registry.isRefusing = true;
  await press(page, "Install opencode");
  await page.getByRole("link", { name: /Cannot run/ }).click({ timeout: 60_000 });
  expect(await page.getByRole("alert").innerText()).toContain("403");
  registry.isRefusing = false;
  const release = registry.hold();
  await press(page, "Try again");
  await page.getByRole("progressbar").waitFor();
  release();
  await page.getByRole("progressbar").waitFor({ state: "detached", timeout: 60_000 });

  await page.goto(`/profiles/${profileId}`);
  await page.getByLabel("Agent", { exact: true }).selectOption({ label: "opencode" });
  expect(await page.getByLabel("Provider", { exact: true }).locator("option").allInnerTexts()).toEqual([
    "Gateway",
  ]);
  await page.getByLabel("Model", { exact: true }).fill("stand-in-large");
  await press(page, "Save");
  await page.getByText("Saved").waitFor();

  await page.goto(`/runs/${(await server.start()).id}`);
  await page.getByText("Widgets · opencode · Default").waitFor();
});

it("offers the first run the agents that speak to its provider, and goes on only once the choice is installed", async () => {
  const registry = await startRegistry();
  const server = await startRidealong({ env: registry.env });
  await server.api.post("/providers", { name: "Mine", kind: "anthropic", baseUrl: server.model.baseUrl });
  const page = await signedInPage(browser, server);
  const choice = page.getByLabel("Agent", { exact: true });

  await press(page, "Mine");
  await page.getByLabel("Model", { exact: true }).fill("stand-in-large");
  await choice.selectOption("opencode (not installed)");
  expect(await choice.locator("option").allInnerTexts()).toEqual([
    "Built-in",
    "Claude Code (not installed)",
    "opencode (not installed)",
  ]);
  await press(page, "Continue");
  await press(page, "Install opencode");
  await page.getByRole("button", { name: "Install opencode" }).waitFor({ state: "detached" });
  await press(page, "Continue");
  // The registry's package only stands in for the agent, so its test fails.
  await press(page, "Continue anyway");
  await page.getByLabel("URL or local path").waitFor();

  const [agent] = (await server.api.get("/agents")).items;
  expect((await server.api.get("/profiles")).items).toMatchObject([{ agentId: agent.id }]);
});

const ONE_TURN = `require("readline").createInterface({ input: process.stdin }).on("line", async (line) => {
  const { RIDEALONG_MODEL_URL: url, RIDEALONG_MODEL_TOKEN: token, RIDEALONG_MODEL: model } = process.env;
  const body = JSON.stringify({ model, max_tokens: 9, stream: true, messages: [{ role: "user", content: "Hi" }] });
  if (JSON.parse(line).method === "session/prompt")
    await (await fetch(url + "/messages", { method: "POST", headers: { "x-api-key": token }, body })).text();
  const result = { protocolVersion: 1, sessionId: "s", stopReason: process.env.ENDING };
  console.log(JSON.stringify({ jsonrpc: "2.0", id: JSON.parse(line).id, result }));
});`;

it("adds an agent by its command, and tests it in the sandbox until it is right", async () => {
  const server = await startWithProject();
  const script = join(tempDir(), "agent.cjs");
  writeFileSync(script, ONE_TURN);
  server.model.script({ text: "Ready." });
  const page = await signedInPage(browser, server);
  const results = () => page.getByRole("list", { name: "Test results" }).innerText();

  await page.goto("/agents/new");
  await page.getByLabel("Name", { exact: true }).fill("Ours");
  await page.getByLabel("Command").fill("node");
  await page.getByLabel("Arguments").fill(`${script}.missing`);
  await press(page, "Add variable");
  await page.getByLabel("Variable name").fill("ENDING");
  await page.getByLabel("Value of ENDING").fill("end_turn");
  await press(page, "Add agent");
  await press(page, "Test");
  await expect.poll(results).toMatch(/One turn: failed.*agent.cjs.missing/s);

  await page.getByLabel("Arguments").fill(script);
  await press(page, "Save");
  await page.getByText("Saved", { exact: true }).waitFor();
  await press(page, "Test");
  await expect.poll(results).toContain("One turn: passed");
});
