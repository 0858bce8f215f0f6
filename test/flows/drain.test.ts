import { once } from "node:events";
import { get, request } from "node:http";
import { text } from "node:stream/consumers";
import { expect, it, onTestFinished } from "vitest";
import { spawnServer } from "../support/cli.ts";
import { startModelServer } from "../support/model-server/server.ts";
import { call, hold } from "../support/model-server/turns.ts";
import { ADMIN_TOKEN } from "../support/server.ts";
import { eventTypes, finish } from "../support/steps.ts";

const authorization = `Bearer ${ADMIN_TOKEN}`;

it("drains on SIGTERM, but not past its deadline or a second signal, and the next start goes on", async () => {
  const model = await startModelServer();
  onTestFinished(model.close);
  let server = await spawnServer({ env: { RIDEALONG_DRAIN_SECONDS: "600" } });
  const { api, url, dataDir } = server;
  const provider = await api.post("/providers", {
    name: "P",
    kind: "anthropic",
    baseUrl: model.baseUrl,
    apiKey: "k",
  });
  const profile = await api.post("/profiles", {
    name: "P",
    providerId: provider.id,
    model: "stand-in-large",
  });
  const project = await api.post("/projects", { name: "P", maxConcurrentRuns: 2 });
  const start = (task: string) => api.post("/runs", { projectId: project.id, profileId: profile.id, task });
  const paidFor = hold(call("recall", { query: "widgets" }));
  model.script(paidFor);
  const { id } = await start("First");
  await paidFor.arrived;
  const [stream] = await once(
    get(`${url}/api/v1/runs/${id}/stream`, { headers: { authorization } }),
    "response",
  );
  // Its headers come before its first events, and a stream that ends in between is empty.
  await once(stream, "readable");
  const halfSent = request(`${url}/api/v1/projects`, {
    method: "POST",
    headers: { authorization, "content-type": "application/json", expect: "100-continue" },
  });
  await once(halfSent, "continue");
  const healthStatus = () =>
    fetch(`${url}/healthz`).then(
      ({ status }) => status,
      () => "closed",
    );

  const exited = server.kill("SIGTERM");

  expect(await text(stream)).toContain('"started"');
  expect(await healthStatus()).toBe(503);
  const late = await start("Second");
  paidFor.release();
  await expect.poll(healthStatus).toBe("closed");
  const [reply] = await once(halfSent.end('{"name":"In flight"}'), "response");
  expect([reply.statusCode, (await exited).code, model.requests.length]).toEqual([201, 0, 1]);

  // Neither of the next two servers ever gets its replies.
  model.respond(() => hold(finish()));
  server = await spawnServer({ dataDir, env: { RIDEALONG_DRAIN_SECONDS: "600" } });
  await expect.poll(() => model.requests).toHaveLength(3);
  expect(model.requests.map(({ step }) => step).sort()).toEqual([0, 0, 1]);
  void server.kill("SIGTERM");
  await expect.poll(server.output).toContain("Stopping");
  expect(await server.kill("SIGTERM")).toMatchObject({ code: 0 });

  server = await spawnServer({ dataDir, env: { RIDEALONG_DRAIN_SECONDS: "0" } });
  await expect.poll(() => model.requests).toHaveLength(5);
  expect(await eventTypes(server.api, id)).toContain("resumed");
  expect((await server.api.get(`/runs/${late.id}`)).status).toBe("running");
  expect(await server.kill("SIGTERM")).toMatchObject({ code: 0 });
});
