import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import type { ApiClient } from "../support/api-client.ts";
import { spawnServer } from "../support/cli.ts";
import { storedText, withDatabase } from "../support/database.ts";
import { diagnose } from "../support/doctor.ts";
import { tempDir } from "../support/git.ts";
import { say } from "../support/model-server/turns.ts";
import { startRegistry } from "../support/npm-registry.ts";
import { addPerson } from "../support/people.ts";
import { findProgram } from "../support/programs.ts";
import { startRidealong, startWithProject } from "../support/server.ts";

const OPENCODE = { name: "opencode", kind: "opencode" };
const statusOf = (api: ApiClient, id: string) =>
  expect.poll(async () => (await api.get(`/agents/${id}`)).status, { timeout: 60_000 });
const installsIn = (dataDir: string) => readdirSync(join(dataDir, "agents"));

it("installs once for two agents, tells npm no secret, runs nothing, and removes it with the last of them", async () => {
  const registry = await startRegistry();
  const bin = tempDir();
  const npm = `#!/bin/sh\nenv > ${bin}/told\nexec ${findProgram("npm", "Install it.")} "$@"\n`;
  writeFileSync(join(bin, "npm"), npm, { mode: 0o755 });
  const env = { ...registry.env, PATH: `${bin}:${process.env.PATH}`, ANTHROPIC_API_KEY: "the-model-key" };
  const { api, dataDir } = await startRidealong({ env });

  const release = registry.hold();
  const [first, second] = await Promise.all([api.post("/agents", OPENCODE), api.post("/agents", OPENCODE)]);
  expect(first).toMatchObject({
    status: "installing",
    progress: { megabytes: 0 },
    version: expect.any(String),
  });
  release();
  await statusOf(api, second.id).toBe("ready");

  expect(registry.downloads).toBe(1);
  expect(existsSync(registry.ranOnHost)).toBe(false);
  const told = readFileSync(join(bin, "told"), "utf8");
  expect(told).toContain(registry.env.npm_config_registry);
  expect(told).not.toMatch(/the-model-key|RIDEALONG_/);

  await api.delete(`/agents/${first.id}`);
  expect(await api.get(`/agents/${second.id}`)).toMatchObject({ status: "ready" });
  await api.delete(`/agents/${second.id}`);
  expect(installsIn(dataDir)).toEqual([]);
});

it("keeps a failure until it is told to try again, and installs anew what was lost or cut short by a crash", async () => {
  const registry = await startRegistry();
  const first = await spawnServer({ env: registry.env });
  const { dataDir } = first;

  registry.isRefusing = true;
  const { id } = await first.api.post("/agents", OPENCODE);
  await statusOf(first.api, id).toBe("failed");
  registry.isRefusing = false;
  expect(await first.api.get(`/agents/${id}`)).toMatchObject({
    code: "agents.not_installed",
    detail: expect.stringContaining("403"),
  });
  expect(installsIn(dataDir)).toEqual([]);

  const release = registry.hold();
  expect(await first.api.post(`/agents/${id}/install`)).toMatchObject({ status: "installing" });
  await expect.poll(() => registry.downloads, { timeout: 60_000 }).toBe(1);
  await first.kill("SIGKILL");
  release();

  const { api } = await spawnServer({ dataDir, env: registry.env });
  await statusOf(api, id).toBe("ready");
  expect(registry.downloads).toBe(2);

  rmSync(join(dataDir, "agents"), { recursive: true });
  await statusOf(api, id).toBe("ready");
  expect(registry.downloads).toBe(3);
});

it("encrypts an agent's variables, shows others only its name, and says why a command cannot run", async () => {
  const server = await startWithProject();
  const { api, projectId } = server;
  const input = {
    name: "Ours",
    kind: "custom",
    command: "/nowhere/agent",
    env: { LICENCE: "a-secret-licence", OLD: "x" },
  };
  const agent = await api.post("/agents", input);
  const path = `/agents/${agent.id}`;
  expect(agent).toMatchObject({ status: "failed", code: "agents.no_program", envNames: ["LICENCE", "OLD"] });

  const changed = await api.patch(path, { command: "sh", env: { OLD: null } });
  expect(changed).toMatchObject({ status: "ready", envNames: ["LICENCE"] });
  const audit = await api.get("/audit");
  expect(audit.items[0]).toMatchObject({ action: "agent.changed", subject: "Ours" });
  expect(JSON.stringify([agent, changed, audit]) + (await storedText(server.dataDir))).not.toContain(
    "a-secret-licence",
  );
  const editor = await addPerson(server, { projectId, role: "editor" });
  expect(await editor.api.get("/agents")).toEqual({
    items: [{ id: agent.id, name: "Ours", kind: "custom" }],
  });

  for (const [patch, code] of [
    [{ command: null }, "agents.needs_command"],
    [{ command: "./agent" }, "agents.relative_command"],
    [{ kind: "codex" }, "agents.kind_fixed"],
  ] as const) {
    expect(await api.send("PATCH", path, patch)).toMatchObject({
      status: 422,
      text: expect.stringContaining(code),
    });
  }
});

it("pairs an agent only with a provider that it speaks to, and refuses its runs where there is no sandbox", async () => {
  const { api, model, dataDir, profileId, start, run, createProfile } = await startWithProject({
    env: { PATH: tempDir() },
  });
  const agent = await api.post("/agents", { name: "Mine", kind: "opencode", command: "/bin/sh" });
  const codex = await api.post("/agents", { name: "Other", kind: "codex", command: "/bin/sh" });
  const google = await api.post("/providers", { name: "G", kind: "google", baseUrl: model.baseUrl });
  const outside = await createProfile({ name: "Outside", agentId: agent.id });

  for (const patch of [{ agentId: codex.id }, { providerId: google.id }]) {
    const refused = await api.send("PATCH", `/profiles/${outside}`, patch);
    expect(refused).toMatchObject({ status: 422, text: expect.stringContaining("agents.wrong_provider") });
  }
  expect((await api.send("PATCH", `/profiles/${profileId}`, { agentId: "gone" })).status).toBe(404);
  expect(await api.send("DELETE", `/agents/${agent.id}`)).toMatchObject({
    status: 409,
    text: expect.stringContaining("Outside"),
  });

  model.script(say("Nothing to do."));
  const { id } = await run();
  const refusal = /409.*Mine runs only in a sandbox.*bubblewrap/;
  await expect(start("Work", { profileId: outside })).rejects.toThrow(refusal);
  await expect(
    api.post(`/runs/${id}/continue`, { instructions: "More", profileId: outside }),
  ).rejects.toThrow(refusal);
  await api.delete(`/providers/${google.id}`);
  expect((await diagnose(dataDir, await withDatabase(dataDir))).Mine).toMatch(/^failed.*only in a sandbox/);

  expect(await api.patch(`/profiles/${outside}`, { agentId: null })).not.toHaveProperty("agentId");
  await api.delete(`/agents/${agent.id}`);
});
