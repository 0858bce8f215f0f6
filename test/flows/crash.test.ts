import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { spawnServer } from "../support/cli.ts";
import { startForge } from "../support/forges/stand-in.ts";
import { createRepository } from "../support/git.ts";
import { startMcpServer } from "../support/mcp-server.ts";
import { startModelServer } from "../support/model-server/server.ts";
import { calls } from "../support/model-server/turns.ts";
import { STARTER_FILES } from "../support/server.ts";
import { finish, writeId } from "../support/steps.ts";

it("survives SIGKILL in the middle of a batch of calls and again while publishing, and frees its slot", async () => {
  const repository = createRepository(STARTER_FILES);
  const forge = await startForge("github", { repositoryPath: repository.path });
  const mcp = await startMcpServer({ tools: [{ name: "save", reply: () => new Promise<string>(() => {}) }] });
  const model = await startModelServer();
  onTestFinished(model.close);
  let server = await spawnServer();
  const crash = async () => {
    await server.kill("SIGKILL");
    rmSync(join(server.dataDir, "repositories"), { recursive: true, force: true, maxRetries: 3 });
    server = await spawnServer({ dataDir: server.dataDir });
  };

  const provider = await server.api.post("/providers", {
    name: "P",
    kind: "anthropic",
    baseUrl: model.baseUrl,
    apiKey: "key",
  });
  const profile = await server.api.post("/profiles", {
    name: "P",
    providerId: provider.id,
    model: "stand-in-large",
  });
  const project = await server.api.post("/projects", {
    name: "P",
    maxConcurrentRuns: 1,
    repository: forge.repository,
  });
  const connector = await server.api.post("/connectors", { name: "notes", url: mcp.url });
  const start = () =>
    server.api.post("/runs", {
      projectId: project.id,
      profileId: profile.id,
      task: "Task",
      connectorIds: [connector.id],
    });
  const batch = calls(
    ["write_file", { path: "a.md", content: "a\n" }],
    ["notes__save", {}],
    ["write_file", { path: "b.md", content: "b\n" }],
  );
  model.script({ reasoning: "Three things.", ...batch });
  model.respond(() => finish());
  const [{ id }, queued] = [await start(), await start()];

  await expect.poll(() => mcp.calls).toHaveLength(1);
  await server.api.post(`/runs/${id}/comments`, {
    writeId: await writeId(server.api, id, "a.md"),
    side: "new",
    line: 1,
    body: "Acknowledged.",
  });
  // The forge makes the pull request and then asks for patience, so the second crash falls before the log hears of it.
  forge.failNext(429, { method: "POST", afterActing: true, headers: { "retry-after": "60" } });
  await crash();
  await expect.poll(() => forge.pullRequests).toHaveLength(1);
  await crash();

  const done = await server.api.ended(id);
  expect(done).toMatchObject({ status: "succeeded", pullRequest: { number: 1 } });
  expect((await server.api.ended(queued.id)).status).toBe("succeeded");
  expect(repository.log(done.branch ?? "")).toHaveLength(2);
  expect(await server.api.changes(id)).toMatchObject([{ writes: [{}] }, { writes: [{}] }]);
  expect(model.requests[1]?.messages.slice(-4).map(({ role }) => role)).toEqual([
    "result",
    "result",
    "result",
    "user",
  ]);
  expect([forge.pullRequests.length, mcp.calls.length, model.rejections]).toEqual([1, 1, []]);
});
