import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { clientEnv, runCli } from "../support/cli.ts";
import { diagnose } from "../support/doctor.ts";
import { startRegistry } from "../support/npm-registry.ts";
import { startWithProject } from "../support/server.ts";
import { ask } from "../support/steps.ts";

it("installs the agent that `run --agent` names, with a profile from the key, and then reuses both", async () => {
  const registry = await startRegistry();
  const server = await startWithProject({
    env: registry.env,
    kind: "google",
    project: { maxConcurrentRuns: 1 },
  });
  const { api, dataDir, model, start } = server;
  // It holds the only slot, so nothing calls the provider that the command adds before that is the stand-in.
  model.script(ask());
  const blocker = await api.waiting((await start()).id);
  const run = (agent: string, env = {}, ...flags: string[]) =>
    runCli(["run", "Add a file", "--agent", agent, "--project", "Widgets", "--detach", "--json", ...flags], {
      env: { ...clientEnv(server), ...env },
    });
  const diagnosis = async () => (await diagnose(dataDir, { PATH: process.env.PATH })).opencode;

  expect((await run("clod")).stderr).toContain("Choose from: claude-code, codex, opencode");
  expect((await run("codex", { ANTHROPIC_API_KEY: "a-key" })).stderr).toContain(
    "Set one of OPENAI_API_KEY and",
  );
  expect((await api.get("/agents")).items).toEqual([]);

  const first = await run("opencode", { ANTHROPIC_API_KEY: "a-key" });
  expect(first.stderr).toMatch(/terms are at https:.*Installing opencode: 0 of about.*Installed opencode/s);
  const { agent, profileId } = JSON.parse(first.stdout);
  expect(agent).toMatchObject({ name: "opencode", kind: "opencode" });
  const { providerId } = await api.get(`/profiles/${profileId}`);
  await api.patch(`/providers/${providerId}`, { baseUrl: server.model.baseUrl });
  expect(await diagnosis()).toMatch(/^passed/);

  const second = JSON.parse((await run("opencode")).stdout);
  expect(second).toMatchObject({ profileId, agent });
  await api.post("/agents", { name: "Ours", kind: "custom", command: "false" });
  const twin = () => run("ours", {}, "--profile", "opencode").then(({ stdout }) => JSON.parse(stdout));
  expect([await twin(), await twin()]).toMatchObject(Array(2).fill({ profileName: "opencode with Ours" }));
  expect((await api.get("/profiles")).items).toHaveLength(3);

  // A worker that lacks it installs it for its first run.
  rmSync(join(dataDir, "agents"), { recursive: true });
  expect(await diagnosis()).toMatch(/^warning.*not installed/);
  await api.post(`/runs/${blocker.id}/cancel`);
  await api.ended(second.id);
  expect(registry.downloads).toBe(2);
  expect(existsSync(registry.ranOnHost)).toBe(false);
});

it("keeps an agent for as long as a run that has not ended needs it", async () => {
  const { api, profileId, start } = await startWithProject({ profile: { startGate: "always" } });
  const agent = await api.post("/agents", { name: "Ours", kind: "custom", command: "false" });
  await api.patch(`/profiles/${profileId}`, { agentId: agent.id });
  const { id } = await start();
  await api.patch(`/profiles/${profileId}`, { agentId: null });

  expect(await api.send("DELETE", `/agents/${agent.id}`)).toMatchObject({
    status: 409,
    text: expect.stringContaining("deletion.runs_need_it"),
  });
  await api.post(`/runs/${id}/cancel`);
  await api.delete(`/agents/${agent.id}`);
  expect((await api.get(`/runs/${id}`)).agent.name).toBe("Ours");
});
