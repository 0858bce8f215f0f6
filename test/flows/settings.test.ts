import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { call, fail, hold, say } from "../support/model-server/turns.ts";
import { ADMIN_TOKEN, MODEL_KEY, startRidealong, startWithProject } from "../support/server.ts";
import { finish, write } from "../support/steps.ts";
import { startWithForge } from "../support/with-forge.ts";

const withHeaders = (headers: object) => ({ name: "P", kind: "openai", headers });

/** SQLite's file and its journal. */
const storedIn = (dataDir: string) =>
  Buffer.concat(
    readdirSync(dataDir)
      .filter((name) => name.startsWith("ridealong.db"))
      .map((name) => readFileSync(join(dataDir, name))),
  );

it("changes only what a patch names, and clears with null", async () => {
  const { api, createProfile } = await startRidealong();
  const id = await createProfile({ instructions: "Be brief.", maxSteps: 7 });

  const changed = await api.patch(`/profiles/${id}`, { instructions: null, reviewPlan: true });

  expect(changed).toMatchObject({
    maxSteps: 7,
    reviewPlan: true,
    timeLimitSeconds: 1_800,
    waitLimitSeconds: 3_600,
  });
  expect(changed).not.toHaveProperty("instructions");
  expect(await api.patch(`/providers/${changed.providerId}`, { name: "Renamed" })).toMatchObject({
    name: "Renamed",
    hasKey: true,
  });
});

it("refuses to delete what is in use, and deletes a project with its runs", async () => {
  const { api, model, profileId, projectId, start } = await startWithProject();
  const { providerId } = await api.get(`/profiles/${profileId}`);
  model.script(hold(finish()));
  const { id } = await start();
  const remove = async (path: string) => (await api.send("DELETE", path)).status;

  expect([await remove(`/providers/${providerId}`), await remove(`/projects/${projectId}`)]).toEqual([
    409, 409,
  ]);
  await api.post(`/runs/${id}/cancel`);
  for (const path of [`/profiles/${profileId}`, `/providers/${providerId}`, `/projects/${projectId}`]) {
    expect([await remove(path), await remove(path)]).toEqual([204, 404]);
  }
  expect((await api.send("GET", `/runs/${id}/changes`)).status).toBe(404);
});

it.each([
  ["/providers", { name: "P", kind: "openai-compatible" }, 422, "baseUrl"],
  [
    "/providers",
    { name: "P", kind: "openai", baseUrl: "https://user:secret@example.com/v1" },
    422,
    "password",
  ],
  ["/providers", { name: "P", kind: "openai", keyFromEnvironment: true }, 422, "environment"],
  ["/providers", withHeaders({ "X-A": "one\r\nX-B: two" }), 422, "headers.X-A"],
  ["/providers", withHeaders({ "X-A: one\r\nX-B": "two" }), 422, "must match"],
  ["/providers", withHeaders({ "X-A": " " }), 422, "must not be empty"],
  ["/providers", withHeaders({ Host: "elsewhere" }), 422, "sets the header host itself"],
  ["/providers", withHeaders({ "X-A": "one", "x-a": "two" }), 422, "twice"],
  [
    "/providers",
    withHeaders(Object.fromEntries([..."abcdefghijklmnopqrstu"].map((name) => [name, "x"]))),
    422,
    "20",
  ],
  ["/profiles", { name: "P", providerId: "none", model: "m" }, 404, "provider"],
  [
    "/profiles",
    { name: "P", providerId: "none", model: "m", timeLimitSeconds: 0.5 },
    422,
    "timeLimitSeconds",
  ],
  ["/projects", { name: "" }, 422, "name"],
  ["/projects", { name: "P", repository: { url: "--upload-pack=x" } }, 422, ""],
  ["/projects", { name: "P", repository: { url: "/srv/a.git", baseBranch: "a..b" } }, 422, "branch"],
  ["/runs", { profileId: "p", task: "x".repeat(50_001) }, 413, "50,000"],
  ["/runs", { task: "x".repeat(3_000_000) }, 413, "2 MB"],
])("names what is wrong with a request to %s (%#)", async (path, body, status, detail) => {
  const { api } = await startRidealong();
  // A run's project is looked for before the rest of its request is read.
  const projectId = path === "/runs" ? (await api.post("/projects", { name: "P" })).id : undefined;

  expect(await api.send("POST", path, { ...body, projectId })).toMatchObject({
    status,
    body: { status, detail: expect.stringContaining(detail) },
  });
  expect((await api.get(path)).items).toEqual([]);
});

it.each([
  [1_000, 201],
  [3_000_000, 413],
])("holds a chunked body of %i bytes to the same limit", async (size, status) => {
  const { url } = await startRidealong();
  const body = new Blob(['{"name":"P"', " ".repeat(size), "}"]).stream();
  const headers = { authorization: `Bearer ${ADMIN_TOKEN}` };

  const response = await fetch(`${url}/api/v1/projects`, { method: "POST", headers, body, duplex: "half" });

  expect(response.status).toBe(status);
});

it("does not echo a body that is not JSON", async () => {
  const { url } = await startRidealong();
  const headers = { authorization: `Bearer ${ADMIN_TOKEN}` };

  const response = await fetch(`${url}/api/v1/providers`, {
    method: "POST",
    headers,
    body: '{"apiKey": hunter2',
  });

  expect(response.status).toBe(422);
  expect(await response.text()).not.toContain("hunter2");
});

it("offers a key from the environment without showing it, and tests it with a real tool call", async () => {
  const { api, model } = await startRidealong({ env: { ANTHROPIC_API_KEY: MODEL_KEY } });
  const offered = await api.send("GET", "/environment-keys");
  expect(offered.body.items).toMatchObject([{ kind: "anthropic", variable: "ANTHROPIC_API_KEY" }]);
  expect(offered.text).not.toContain(MODEL_KEY);
  const { id } = await api.post("/providers", {
    name: "P",
    kind: "anthropic",
    baseUrl: model.baseUrl,
    keyFromEnvironment: true,
  });
  model.script(call("confirm_ready", { ready: true }), say("I cannot call tools."));

  const test = () => api.post(`/providers/${id}/test`, { model: "stand-in-large" });

  expect(await test()).toEqual({ ok: true, checks: [{ name: "tool_call", result: "passed" }] });
  expect(await test()).toMatchObject({ ok: false, checks: [{ detail: expect.stringContaining("tool") }] });
});

it("sends a provider's headers with a run's requests, and never serves or stores them in the clear", async () => {
  const { api, model, dataDir, profileId, run } = await startWithProject();
  const path = `/providers/${(await api.get(`/profiles/${profileId}`)).providerId}`;
  await api.patch(path, { headers: { "X-Team": "CANARY-team", "X-Old": "CANARY-old" } });
  const changed = await api.patch(path, { headers: { "X-Old": null, "X-New": "CANARY-new" } });
  model.script(fail(403, "CANARY-team may not."));

  const done = await run();

  expect(changed).toMatchObject({ headerNames: ["X-Team", "X-New"], hasKey: true });
  expect(model.requests[0].headers).toMatchObject({ "x-team": "CANARY-team", "x-new": "CANARY-new" });
  expect(model.requests[0].headers).not.toHaveProperty("x-old");
  expect(done.error).toContain("[redacted] may not.");
  const served = [changed, await api.get("/providers"), await api.get("/audit"), await api.events(done.id)];
  expect(JSON.stringify(served)).not.toContain("CANARY");
  expect(storedIn(dataDir).includes("CANARY")).toBe(false);
});

it.each([
  [{ baseUrl: "https://api.openai.com/v1/" }, true, ["X-Team"]],
  [{ baseUrl: "https://api.openai.com/v2" }, false, undefined],
  [{ baseUrl: "https://gateway.test/v1" }, false, undefined],
  [{ baseUrl: "http://api.openai.com/v1" }, false, undefined],
  [{ baseUrl: "https://gateway.test/v1", apiKey: "new", headers: { "X-New": "new" } }, true, ["X-New"]],
])(
  "keeps a provider's secrets only for the host that they were given for: %j",
  async (patch, hasKey, names) => {
    const { api } = await startRidealong();
    const { id } = await api.post("/providers", { ...withHeaders({ "X-Team": "old" }), apiKey: "old" });

    const changed = await api.patch(`/providers/${id}`, patch);

    expect([changed.hasKey, changed.headerNames]).toEqual([hasKey, names]);
  },
);

it("shows Claude's notes on progress among a run's events", async () => {
  const { api, model, run } = await startWithProject({ profile: { model: "claude-opus-5-5" } });
  model.script({ note: "Now the guide.", ...write("guide.md") }, finish());

  const events = await api.events((await run()).id);

  expect(events.find(({ type }) => type === "replied")).toMatchObject({ text: "Now the guide." });
});

it("stores nothing of a 50 MB write, tells the model that it was cut off, and goes on", async () => {
  const { api, model, dataDir, run } = await startWithProject();
  model.script(write("huge.txt", "x".repeat(50_000_000)), finish());

  const done = await run();

  expect([done.status, await api.changes(done.id)]).toEqual(["succeeded", []]);
  expect(model.requests[1].latest).toContain("cut off");
  expect(storedIn(dataDir).length).toBeLessThan(5_000_000);
});

it("tests a repository's rights without changing it", async () => {
  const { api, forge, projectId, repository } = await startWithForge();
  const resultsOf = ({ checks }: { checks: { result: string }[] }) => checks.map(({ result }) => result);

  expect(resultsOf(await api.post(`/projects/${projectId}/test`))).toEqual(["passed", "passed", "passed"]);
  expect(resultsOf(await api.post("/repository-tests", { ...forge.repository, token: "wrong" }))).toEqual([
    "failed",
    "skipped",
    "failed",
  ]);
  forge.tokenMayWrite = false;
  expect(resultsOf(await api.post(`/projects/${projectId}/test`))).toEqual(["passed", "passed", "failed"]);
  expect([repository.branches(), forge.pullRequests]).toEqual([["main"], []]);
});

it("starts one run for a repeated Idempotency-Key, also across a restart, and keeps odd text whole", async () => {
  const { api, model, profileId, projectId, restart } = await startWithProject();
  model.respond(() => finish());
  const task = "NUL \u0000, quote ', and half a pair \ud83d.";
  const post = () => api.send("POST", "/runs", { projectId, profileId, task }, { "Idempotency-Key": "once" });

  const first = await post();
  await restart();

  expect(await post()).toMatchObject({ status: 201, body: { id: first.body.id } });
  expect(await api.ended(first.body.id)).toMatchObject({ status: "succeeded", task });
  expect((await api.get("/runs")).items).toHaveLength(1);
});

it("pages through runs without gaps or repeats", async () => {
  const { api, model, start } = await startWithProject({ project: { maxConcurrentRuns: 1 } });
  model.script(hold(finish()));
  const started = await Promise.all([1, 2, 3, 4, 5].map(() => start()));

  const listed: string[] = [];
  for (let cursor: string | undefined = ""; cursor !== undefined; ) {
    const page = await api.get(`/runs?limit=2&cursor=${cursor}`);
    listed.push(...page.items.map(({ id }: { id: string }) => id));
    cursor = page.nextCursor;
  }

  expect(listed.sort()).toEqual(started.map(({ id }) => id).sort());
});
