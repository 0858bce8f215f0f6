import { expect, it } from "vitest";
import { createRepository } from "../support/git.ts";
import { startMcpServer } from "../support/mcp-server.ts";
import { call, fail, hold } from "../support/model-server/turns.ts";
import { addPerson } from "../support/people.ts";
import { startWithProject } from "../support/server.ts";
import { ask, finish, write, writeId } from "../support/steps.ts";
import { startWithForge } from "../support/with-forge.ts";

const NIGHTLY = { name: "Nightly", task: "Tidy up", cron: "30 2 29 2 *", timeZone: "UTC" };

it("lists what depends on each setting, and deletes none that a live run needs", async () => {
  const { api, model, projectId, profileId, start } = await startWithForge();
  const { providerId, name } = await api.get(`/profiles/${profileId}`);
  const mcp = await startMcpServer({ tools: [] });
  const connectorIds = [(await api.post("/connectors", { name: "notes", url: mcp.url })).id];
  const [project, profile] = [`/projects/${projectId}`, `/profiles/${profileId}`];
  const [provider, connector] = [`/providers/${providerId}`, `/connectors/${connectorIds[0]}`];
  const schedule = await api.post(`${project}/schedules`, { ...NIGHTLY, profileId, connectorIds });
  await api.put(`${project}/feedback`, { enabled: true, issueProfileId: profileId });
  model.script(ask());
  const { id } = await api.waiting((await start("Paint it", { connectorIds })).id);

  const run = { kind: "run", id, name: "Paint it", projectId, live: true };
  const nightly = { kind: "schedule", id: schedule.id, name: "Nightly", projectId };
  const feedback = { kind: "feedback", id: projectId, name: "Widgets", projectId };
  const dependents = async (path: string) => (await api.get(`${path}/dependents`)).items;
  expect(await dependents(provider)).toEqual([
    run,
    { kind: "profile", id: profileId, name },
    nightly,
    feedback,
  ]);
  expect(await dependents(profile)).toEqual([run, nightly, feedback]);
  expect(await dependents(project)).toEqual([run, nightly, feedback]);
  expect(await dependents(connector)).toEqual([run, nightly]);
  expect((await api.send("GET", "/profiles/gone/dependents")).status).toBe(404);

  // The run keeps the provider that it began with.
  const other = await api.post("/providers", { name: "Other", kind: "openai", apiKey: "other" });
  await api.patch(profile, { providerId: other.id });
  for (const path of [provider, profile, connector, project])
    expect(await api.send("DELETE", path)).toMatchObject({
      status: 409,
      text: expect.stringContaining("Paint it"),
    });

  await api.post(`/runs/${id}/cancel`);
  await api.ended(id);
  for (const path of [provider, profile, connector]) await api.delete(path);
  expect((await api.send("POST", `/runs/${id}/continue`, { instructions: "More" })).body.code).toBe(
    "continue.profile_deleted",
  );
});

it("never lets both through, of a run that is starting and the deletion of its profile or connector", async () => {
  const { api, projectId, createProfile } = await startWithProject();
  for (let round = 0; round < 10; round++) {
    const profileId = await createProfile({ startGate: "always" });
    const { id } = await api.post("/connectors", { name: "notes", command: "false" });
    const replies = await Promise.all([
      api.send("POST", "/runs", { projectId, profileId, task: "Work", connectorIds: [id] }),
      api.send("DELETE", round % 2 ? `/profiles/${profileId}` : `/connectors/${id}`),
    ]);
    expect(["201,409", "404,204"]).toContain(replies.map(({ status }) => status).join());
  }
});

it("uses a provider's new key from the next request, and again for one that the old key failed", async () => {
  const { api, model, profileId, start } = await startWithProject({ kind: "openai-compatible" });
  const provider = `/providers/${(await api.get(`/profiles/${profileId}`)).providerId}`;
  const replies = [hold(write("a.md")), hold(fail(401))];
  model.script(...replies, finish());
  const { id } = await start();
  for (const [index, reply] of replies.entries()) {
    await reply.arrived;
    await api.patch(provider, { headers: { "X-Key": `key-${index}` } });
    reply.release();
  }

  expect((await api.ended(id)).status).toBe("succeeded");
  expect(model.requests.map(({ headers }) => headers["x-key"])).toEqual([undefined, "key-0", "key-1"]);
});

it("takes a connector's new token, and its withdrawal, from a run's next call, and warns its schedules", async () => {
  const { api, model, projectId, profileId, start } = await startWithProject();
  const tools = [{ name: "look_up", reply: "Found it." }];
  const [old, moved] = await Promise.all([
    startMcpServer({ tools, token: "old" }),
    startMcpServer({ tools, token: "new" }),
  ]);
  const connector = await api.post("/connectors", {
    name: "notes",
    url: old.url,
    token: "old",
    allProjects: true,
  });
  const connectorIds = [connector.id];
  const schedule = await api.post(`/projects/${projectId}/schedules`, {
    ...NIGHTLY,
    profileId,
    connectorIds,
  });
  const changes = [
    { url: moved.url },
    { token: "new" },
    { allProjects: false, projectIds: [(await api.post("/projects", { name: "Other" })).id] },
  ];
  const replies = changes.map(() => hold(call("notes__look_up")));
  model.script(...replies, finish());
  const { id } = await start("Look it up", { connectorIds });
  for (const [index, reply] of replies.entries()) {
    await reply.arrived;
    expect((await api.patch(`/connectors/${connector.id}`, changes[index])).hasToken).toBe(index > 0);
    reply.release();
  }

  await api.ended(id);
  expect(model.requests.at(-1)?.results).toEqual([
    expect.stringContaining("token"),
    "Found it.",
    expect.stringContaining("no longer open to this project"),
  ]);
  expect([old.calls.length, moved.calls.length]).toEqual([0, 1]);
  expect((await api.get(`/schedules/${schedule.id}`)).warnings).toMatchObject([
    { code: "connector_withdrawn" },
  ]);
  expect((await api.send("POST", `/schedules/${schedule.id}/run`)).body.code).toBe("connector_withdrawn");
});

it("continues and rewinds a run without the connectors that have since been deleted or are not this person's", async () => {
  const server = await startWithProject();
  const { api, model, projectId } = server;
  const { url } = await startMcpServer({ tools: [{ name: "look_up", reply: "Found it." }] });
  const forAdmins = await api.post("/connectors", { name: "vault", url });
  const deleted = await api.post("/connectors", { name: "notes", url, allProjects: true });
  const editor = await addPerson(server, { projectId, role: "editor" });
  model.script(write("a.md"), finish(), write("b.md"), finish(), finish());
  const first = await server.run("Look it up", { connectorIds: [forAdmins.id, deleted.id] });
  await api.delete(`/connectors/${deleted.id}`);

  const next = await editor.api.post(`/runs/${first.id}/continue`, { instructions: "More" });
  await api.ended(next.id);
  const back = { writeId: await writeId(api, next.id, "b.md"), instructions: "Not that" };
  const last = await editor.api.post(`/runs/${next.id}/rewind`, back);
  expect((await api.ended(last.id)).status).toBe("succeeded");
  expect(model.requests.map(({ tools }) => tools.filter((name) => name.endsWith("look_up")).length)).toEqual([
    2, 2, 0, 0, 0,
  ]);
  expect(JSON.stringify(await api.events(next.id))).toMatch(/connector\.withdrawn.*connector\.deleted/);
});

it("gives a connector only to projects that exist, and back to the admins when the last one is deleted", async () => {
  const { api, start } = await startWithProject({ profile: { startGate: "always" } });
  const other = await api.post("/projects", { name: "Other" });
  const notes = { name: "notes", command: "false" };
  const { id } = await api.post("/connectors", { ...notes, projectIds: [other.id] });
  const byName = { ...notes, projectIds: ["Widgets"] };
  expect((await api.send("POST", "/connectors", byName)).body.code).toBe("not_found.project");
  expect((await api.send("PATCH", `/connectors/${id}`, byName)).body.code).toBe("not_found.project");

  await api.delete(`/projects/${other.id}`);
  expect((await api.get(`/connectors/${id}`)).projectIds).toEqual([]);
  expect((await start("Look it up", { connectorIds: [id] })).connectorIds).toEqual([id]);
});

it("keeps a connector's secrets only for the addresses that they were given for", async () => {
  const { api } = await startWithProject();
  const served = { url: "https://a.test/mcp?key=secret", token: "secret" };
  const program = {
    command: "bridge",
    args: ["https://a.test"],
    env: { API: "https://a.test", KEY: "secret" },
  };
  for (const [saved, patch, kept] of [
    [served, { url: "https://a.test/mcp?key=another" }, { hasToken: true }],
    [served, { url: "https://a.test/api/mcp" }, { hasToken: false }],
    [served, { url: "https://b.test/mcp", token: "secret" }, { hasToken: true }],
    [program, { args: ["https://a.test/v2", "--quiet"] }, { envNames: ["API", "KEY"] }],
    [program, { args: ["https://b.test"] }, { envNames: [] }],
    [program, { env: { API: "https://b.test" } }, { envNames: ["API"] }],
    [program, { command: "other" }, { envNames: [] }],
  ]) {
    const { id } = await api.post("/connectors", { name: "notes", ...saved });
    expect(await api.patch(`/connectors/${id}`, patch), JSON.stringify(patch)).toMatchObject(kept);
  }

  const { id, url } = await api.post("/connectors", { name: "notes", ...served });
  const codeOf = async (patch: object) => (await api.send("PATCH", `/connectors/${id}`, patch)).body.code;
  expect(await codeOf({ url: url.replace("a.test", "b.test") })).toBe("connector.mask_moved");
  expect(await codeOf({ url })).toBeUndefined();
});

it("starts a schedule afresh once its project has moved to another repository", async () => {
  const { api, model, projectId, profileId } = await startWithForge();
  const { id } = await api.post(`/projects/${projectId}/schedules`, { ...NIGHTLY, profileId });
  const runNow = async () => api.ended((await api.post(`/schedules/${id}/run`)).id);
  model.script(write("a.md"), finish(), finish());
  expect((await runNow()).pullRequest).toBeDefined();

  await api.patch(`/projects/${projectId}`, {
    repository: { url: createRepository({ "b.md": "B\n" }).path },
  });

  expect((await runNow()).status).toBe("succeeded");
});
