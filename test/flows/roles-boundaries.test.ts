import { once } from "node:events";
import { get, request } from "node:http";
import { text } from "node:stream/consumers";
import { expect, it } from "vitest";
import { WebSocket } from "ws";
import type { ApiClient } from "../support/api-client.ts";
import { addPerson, openAs, type TestPerson } from "../support/people.ts";
import { startWithProject } from "../support/server.ts";
import { startReceiver } from "../support/webhook-receiver.ts";

const YEARLY = { name: "Yearly", task: "Tidy up", cron: "0 0 1 1 *", timeZone: "UTC" };

/** Its runs are held at the start gate, so they need someone and no model. */
const startGated = () => startWithProject({ profile: { startGate: "always" } });

const idsIn = async (api: ApiClient, path: string): Promise<string[]> =>
  (await api.get(path)).items.map(({ id }: { id: string }) => id);

it("keeps another project's things out of lists, paths and bodies", async () => {
  const ready = await startGated();
  const { api, projectId, profileId } = ready;
  const other: string = (await api.post("/projects", { name: "Other" })).id;
  const [ours, theirs] = [await ready.start(), await ready.start("Theirs", { projectId: other })];
  const owner = await addPerson(ready, { projectId, role: "owner" });
  const viewer = await addPerson(ready, { projectId, role: "viewer" });
  const stranger = await addPerson(ready, { projectId: other, role: "editor" });

  expect((await viewer.api.get("/projects")).items).toMatchObject([{ id: projectId, role: "viewer" }]);
  expect(await idsIn(owner.api, "/runs")).toEqual([ours.id]);
  expect(await idsIn(owner.api, "/runs?needsYou=true")).toEqual([ours.id]);
  expect(await idsIn(viewer.api, "/runs")).toEqual([ours.id]);
  expect(await idsIn(viewer.api, "/runs?needsYou=true")).toEqual([]);
  expect(await idsIn(api, `/runs?projectId=${other}`)).toEqual([theirs.id]);
  expect(await owner.api.get(`/runs?projectId=${other}`)).toEqual({ items: [] });

  const hook = { kind: "webhook", url: (await startReceiver()).url };
  const things = {
    channels: (await api.post(`/projects/${other}/channels`, hook)).id,
    memories: (await api.post(`/projects/${other}/memories`, { content: "Theirs alone." })).id,
    members: stranger.id,
  };
  for (const [kind, id] of Object.entries(things)) {
    for (const method of ["GET", "PATCH", "DELETE"]) {
      const body = method === "PATCH" ? { role: "owner" } : undefined;
      const { status } = await owner.api.send(method, `/projects/${projectId}/${kind}/${id}`, body);
      expect([kind, method, status]).toEqual([kind, method, 404]);
    }
    expect((await api.get(`/projects/${other}/${kind}/${id}`)).id).toBe(id);
  }
  expect((await owner.api.send("GET", `/tokens/${stranger.token.id}`)).status).toBe(404);

  const schedules = `/projects/${projectId}/schedules`;
  const { id } = await owner.api.post(schedules, { ...YEARLY, profileId, projectId: other });
  expect(await owner.api.patch(`/schedules/${id}`, { projectId: other })).toMatchObject({ projectId });
  // Refused for who is asking, before the body is found wanting.
  expect((await owner.api.send("POST", "/runs", { projectId: other })).status).toBe(404);
  expect((await viewer.api.send("POST", schedules, {})).status).toBe(403);
});

it("shows members only the names of connectors, and lets runs use only their project's", async () => {
  const ready = await startGated();
  const { api, projectId, profileId } = ready;
  const other: string = (await api.post("/projects", { name: "Other" })).id;
  const add = async (name: string, projectIds?: string[], allProjects?: true): Promise<string> =>
    (await api.post("/connectors", { name, command: "tool", args: ["--flag"], projectIds, allProjects })).id;
  const [open, shared, kept] = [
    await add("A", undefined, true),
    await add("B", [projectId, other]),
    await add("C", [other]),
  ];
  const forAdmins = await add("D");
  const editor = (await addPerson(ready, { projectId, role: "editor" })).api;

  expect((await editor.get("/connectors")).items).toEqual([
    { id: open, name: "A", allProjects: true },
    { id: shared, name: "B", allProjects: false, projectIds: [projectId] },
  ]);
  expect((await editor.send("GET", `/connectors/${kept}`)).status).toBe(404);
  expect(JSON.stringify(await editor.get("/providers"))).not.toContain(ready.model.baseUrl);

  const run = { projectId, profileId, task: "Look it up" };
  const { id } = await editor.post("/runs", { ...run, connectorIds: [open, shared] });
  await editor.post(`/runs/${id}/cancel`);
  await api.ended(id);
  const attempts = {
    "/runs": run,
    [`/runs/${id}/continue`]: { instructions: "Go on." },
    [`/projects/${projectId}/schedules`]: { ...YEARLY, profileId },
  };
  for (const [path, body] of Object.entries(attempts)) {
    for (const closed of [kept, forAdmins]) {
      const { status, text } = await editor.send("POST", path, { ...body, connectorIds: [closed] });
      expect([path, status, text]).toEqual([path, 404, expect.stringContaining("no connector")]);
    }
    await api.post(path, { ...body, connectorIds: [forAdmins] });
  }
});

it("gives a removed member no replay and no late request", async () => {
  const ready = await startGated();
  const { api, url, projectId, profileId } = ready;
  const owner = await addPerson(ready, { projectId, role: "owner" });
  const members = `/projects/${projectId}/members`;
  const startOnce = (client: ApiClient) =>
    client.send("POST", "/runs", { projectId, profileId, task: "Once" }, { "Idempotency-Key": "shared" });
  const first = await startOnce(owner.api);
  expect((await startOnce(api)).body.id).not.toBe(first.body.id);
  const body = JSON.stringify({ userId: owner.id, role: "owner" });
  const headers = { cookie: owner.cookie, "content-length": body.length, expect: "100-continue" };
  const slow = request(`${url}/api/v1${members}`, { method: "POST", headers, agent: false });
  await once(slow, "continue");

  await api.delete(`${members}/${owner.id}`);

  const [late] = await once(slow.end(body), "response");
  expect(late.resume().statusCode).toBe(404);
  expect((await startOnce(owner.api)).status).toBe(404);
});

it("ends a person's streams and sockets when their access goes, and nobody else's", async () => {
  const ready = await startGated();
  const { api, url, projectId } = ready;
  const { id } = await ready.start();
  const viewer = () => addPerson(ready, { projectId, role: "viewer" });

  /** `heard` settles when both have ended, with all that they were sent. */
  async function follow(headers: Record<string, string>) {
    const socket = new WebSocket(`${url}/api/v1/runs/${id}/socket`, { headers });
    const messages: string[] = [];
    const closed = once(socket, "close");
    await once(
      socket.on("message", (message) => messages.push(String(message))),
      "message",
    );
    const [stream] = await once(
      get(`${url}/api/v1/runs/${id}/stream`, { headers, agent: false }),
      "response",
    );
    // Its headers come before its first read of the log, which must not fall after the loss.
    await once(stream, "readable");
    return { messages, heard: Promise.all([text(stream), closed]).then(([sent]) => sent + messages.join()) };
  }
  const bystander = await viewer();
  const staying = await follow({ cookie: bystander.cookie });

  const losses: [TestPerson, "cookie" | "token", (person: TestPerson) => Promise<unknown>][] = [
    [await viewer(), "cookie", ({ id }) => api.delete(`/projects/${projectId}/members/${id}`)],
    [await viewer(), "token", ({ id }) => api.delete(`/users/${id}`)],
    [await viewer(), "cookie", ({ cookie }) => openAs(url, cookie, "DELETE", "/session")],
    [
      await addPerson(ready, { isAdmin: true }),
      "cookie",
      ({ id }) => api.patch(`/users/${id}`, { isAdmin: false }),
    ],
    [bystander, "token", ({ api, token }) => api.delete(`/tokens/${token.id}`)],
  ];
  for (const [index, [person, by, lose]] of losses.entries()) {
    const { cookie, token } = person;
    const { heard } = await follow(by === "cookie" ? { cookie } : { authorization: `Bearer ${token.token}` });
    await lose(person);
    await api.post(`/runs/${id}/messages`, { text: `After loss ${index}` });

    expect(await heard).toContain('"created"');
    expect(await heard).not.toContain(`After loss ${index}`);
  }

  await expect.poll(() => staying.messages.join()).toContain(`After loss ${losses.length - 1}`);
  await api.delete(`/users/${bystander.id}`);
  await staying.heard;
});
