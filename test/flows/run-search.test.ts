import { expect, it } from "vitest";
import type { Run } from "../../src/protocol/api/run.ts";
import type { ApiClient } from "../support/api-client.ts";
import { call, say } from "../support/model-server/turns.ts";
import { addPerson } from "../support/people.ts";
import { startWithProject } from "../support/server.ts";
import { ask, propose, write } from "../support/steps.ts";

/** Follows the cursor to the end. */
async function tasksOf(api: ApiClient, query: Record<string, string>): Promise<string[]> {
  const { items, nextCursor } = await api.get(`/runs?${new URLSearchParams(query)}`);
  const rest = nextCursor ? await tasksOf(api, { ...query, cursor: nextCursor }) : [];
  return [...items.map(({ task }: Run) => task), ...rest];
}

it("finds runs by parts of words in any order, case and script, and takes nothing for a pattern", async () => {
  const { api, model, run } = await startWithProject();
  model.respond(() => say("Done."));
  const secret = `ghp_${"k7Qx2LmZ9".repeat(4)}`;
  const searches = {
    "Fix invoice\nrounding, see #12.": [
      "ROUND invoic",
      "  fix\t#12 ",
      "voice\0fix",
      '"fix invoice"',
      "“fix”, (#12)",
    ],
    "Fix #123 in the Café at Straße Łódź": ["cafe STRASSE lodz", "cafe\u0301", "#123", "ＣＡＦÉ"],
    "Исправить ОТЧЁТ, ΟΔΟΣΤΡΩΜΑ, İzmir": ["отчет", "οδός", "izmir"],
    "請求書のバグを修正 한국어 किताब 🎉": ["修正 ﾊﾞｸﾞ", "국어", "किता", "🎉"],
    'Keep 100% of it’s "user_id" in C:\\temp [a]*?': ["%", "_", "[a]", "*", "?", '"user_id"', "it's", "\\"],
    [`Rotate ${secret} today`]: ["rotate today"],
  };
  for (const [given, queries] of Object.entries(searches)) {
    const { id, task } = await run(given);
    for (const q of [...queries, id, id.slice(0, 8).toUpperCase()])
      expect(await tasksOf(api, { q }), q).toEqual([task]);
  }
  expect(await tasksOf(api, { q: "#12" })).toHaveLength(1);
  expect(await tasksOf(api, { q: " ", limit: "2" })).toHaveLength(6);
  for (const q of [
    "invoice cafe",
    "f%x",
    "f_x",
    "f*x",
    "f?x",
    "[f]ix",
    "' or 1=1 --",
    "ハク",
    "कुताब",
    secret,
    secret.slice(4, 12),
  ])
    expect(await tasksOf(api, { q }), q).toEqual([]);
  expect((await api.send("GET", `/runs?q=${"a".repeat(501)}`)).status).toBe(413);
});

it("follows a run's title, branch and verdict, and filters by who started it and on what", async () => {
  const server = await startWithProject({ profile: { reviewPlan: false } });
  const { api, model, projectId } = server;
  const outcome = { title: "Add a glossary", summary: "Half of it.", status: "partial" };
  model.script(propose(), write("words.md"), call("report_outcome", outcome), say("Done."));
  const partial = await server.run("First");
  const profileId = await server.createProfile({ name: "Other" });
  const editor = await addPerson(server, { projectId, role: "editor" });
  await api.ended((await editor.api.post("/runs", { projectId, profileId, task: "Second" })).id);

  expect(await tasksOf(api, { q: `glossary ${partial.branch}`, needsWork: "true" })).toEqual(["First"]);
  expect(await tasksOf(api, { status: "succeeded", needsWork: "false" })).toEqual(["Second"]);
  expect(await tasksOf(api, { profileId })).toEqual(["Second"]);
  expect(await tasksOf(api, { mine: "true" })).toEqual(["First"]);
  expect(await tasksOf(editor.api, { mine: "true" })).toEqual(["Second"]);
  expect(await tasksOf((await addPerson(server)).api, { q: "first" })).toEqual([]);
});

it("puts first what this person can act on, however much waits where they only watch", async () => {
  const server = await startWithProject({ project: { maxConcurrentRuns: 5 } });
  const { api, model, projectId } = server;
  const watched = (await api.post("/projects", { name: "Watched", maxConcurrentRuns: 5 })).id;
  const person = await addPerson(server, { projectId, role: "editor" });
  await api.post(`/projects/${watched}/members`, { userId: person.id, role: "viewer" });
  model.script(ask(), ask(), ask(), say("Done."), ask());
  const wait = async (task: string, fields = {}) => api.waiting((await server.start(task, fields)).id);
  await wait("Ours 1");
  await wait("Ours 2");
  await wait("Theirs 1", { projectId: watched });
  await server.run("Ended");
  await wait("Theirs 2", { projectId: watched });

  const [first, rest] = [
    ["Ours 2", "Ours 1"],
    ["Theirs 2", "Ended", "Theirs 1"],
  ];
  for (const limit of ["1", "2", "3", "50"])
    expect(await tasksOf(person.api, { limit })).toEqual([...first, ...rest]);
  expect(await tasksOf(person.api, { needsYou: "true", limit: "1" })).toEqual(first);
  expect(await tasksOf(person.api, { needsYou: "false" })).toEqual(rest);
  expect(await tasksOf(api, { limit: "2" })).toEqual(["Theirs 2", "Theirs 1", ...first, "Ended"]);
});
