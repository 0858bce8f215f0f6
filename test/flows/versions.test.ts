import { expect, it } from "vitest";
import { addPerson } from "../support/people.ts";
import { startRidealong, startWithProject } from "../support/server.ts";

// JSON is YAML too, so one body serves both of a document's routes.
const rules = (name: string) => ({
  rules: [{ name, type: "protected_path", action: "block", files: ["a"] }],
});
const model = (name: string) => ({ elements: [{ id: "app", name, kind: "system" }] });
const checks = (name: string) => ({ checks: [{ name, command: "true" }] });

it("lets through one of two saves made from the same version, and any save that names none", async () => {
  const { api } = await startRidealong();
  const { id } = await api.post("/projects", { name: "Widgets" });

  for (const [name, named] of [
    ["rules", rules],
    ["rules/yaml", rules],
    ["architecture", model],
    ["architecture/yaml", model],
    ["checks", checks],
  ] as const) {
    const path = `/projects/${id}/${name}`;
    const version = async () => (await api.send("GET", path)).headers.get("etag") ?? "";
    const save = async (label: string, headers?: Record<string, string>) =>
      (await api.send("PUT", path, named(label), headers)).status;

    const read = { "if-match": await version() };
    const statuses = await Promise.all([save("Ours", read), save("Theirs", read)]);
    expect([name, ...statuses.toSorted()]).toEqual([name, 200, 412]);
    expect((await api.send("GET", path)).text).toContain(statuses[0] === 200 ? "Ours" : "Theirs");

    const retried = { "if-match": `"other", W/${await version()}`, "idempotency-key": name };
    expect([await save("Once", retried), await save("Once", retried)]).toEqual([200, 200]);
    expect([await save("Any", { "if-match": "*" }), await save("Last")]).toEqual([200, 200]);
  }
});

it("does the same for each setting that is patched", async () => {
  const { api, model, projectId, profileId } = await startWithProject();
  const project = `/projects/${projectId}`;
  const added = async (list: string, body: object, at = list) => `${at}/${(await api.post(list, body)).id}`;
  const schedule = { name: "Nightly", task: "Tidy", profileId, cron: "0 3 29 2 *", timeZone: "UTC" };

  for (const path of [
    project,
    "/me",
    `/profiles/${profileId}`,
    `/providers/${(await api.get(`/profiles/${profileId}`)).providerId}`,
    await added("/users", { name: "Grace", email: "grace@example.com" }),
    await added("/agents", { name: "Own", kind: "custom", command: "/bin/true" }),
    await added("/connectors", { name: "Tracker", command: "/bin/true" }),
    await added(`${project}/schedules`, schedule, "/schedules"),
    await added(`${project}/memories`, { content: "Use make.", kind: "note" }),
    await added(`${project}/channels`, { kind: "webhook", url: `${model.baseUrl}/hook` }),
  ]) {
    const read = { "if-match": (await api.send("GET", path)).headers.get("etag") ?? "" };
    const save = async (name: string, headers?: Record<string, string>) =>
      (await api.send("PATCH", path, path.includes("memories") ? { content: name } : { name }, headers))
        .status;
    const statuses = await Promise.all([save("Ours", read), save("Theirs", read)]);
    expect([path, ...statuses.toSorted(), await save("Last")]).toEqual([path, 200, 412, 200]);
  }
});

it("takes no run, sign-in or firing for a change to the settings", async () => {
  const server = await startWithProject({ profile: { startGate: "always" } });
  const { api, projectId, profileId } = server;
  const person = await addPerson(server);
  const nightly = { name: "Nightly", task: "Tidy", profileId, cron: "0 3 29 2 *", timeZone: "UTC" };
  const schedule = `/schedules/${(await api.post(`/projects/${projectId}/schedules`, nightly)).id}`;

  for (const [path, meanwhile] of [
    [`/projects/${projectId}`, () => server.start()],
    [`/users/${person.id}`, person.signIn],
    [schedule, () => api.post(`${schedule}/run`)],
  ] as const) {
    const read = { "if-match": (await api.send("GET", path)).headers.get("etag") ?? "" };
    await meanwhile();
    expect([path, (await api.send("PATCH", path, { name: "Ours" }, read)).status]).toEqual([path, 200]);
  }
});
