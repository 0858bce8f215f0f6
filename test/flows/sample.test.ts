import { execFileSync } from "node:child_process";
import { on } from "node:events";
import { join } from "node:path";
import { expect, it } from "vitest";
import { WebSocket } from "ws";
import { INSTANT_MODEL } from "../../src/drivers/sample/driver.ts";
import { SAMPLE_FILES, SAMPLE_TASK } from "../../src/drivers/sample/files.ts";
import type { Run } from "../../src/protocol/api/run.ts";
import type { LiveMessage } from "../../src/protocol/run/events.ts";
import { hasEnded } from "../../src/protocol/run/state.ts";
import { git, tempDir } from "../support/git.ts";
import { ADMIN_TOKEN, startRidealong, startWithProject } from "../support/server.ts";
import { eventTypes, writeId } from "../support/steps.ts";

const UNITS = "src/core/units.js";
const ROUTES = "src/api/routes.js";
const QUICK = { model: INSTANT_MODEL, reviewPlan: true };

/** The sample, waiting for its plan review. It takes the scripted profile that it finds, here a quick one. */
async function startSample(profile: object = {}) {
  const server = await startRidealong();
  const { api } = server;
  await server.createProfile({ ...QUICK, ...profile }, "scripted");
  const repository = join(server.dataDir, "sample.git");

  /** Does what the run waits for, by default as it suggests, and gives the run at its next stop. */
  async function decide({ id, plan, question, heldWrite, waitingFor }: Run, choice: object = {}) {
    const [path, body] = {
      plan: ["plan/approve", { revision: plan?.revision }],
      question: ["answers", { questionId: question?.id, text: question?.options[0] }],
      write: ["held-write", { id: heldWrite?.id, decision: "allow" }],
    }[waitingFor ?? "plan"];
    await api.post(`/runs/${id}/${path}`, { ...(body as object), ...choice });
    return api.until(id, (run) => run.status === "waiting" || hasEnded(run));
  }

  return {
    ...server,
    repository,
    decide,
    run: await api.waiting((await api.post("/sample")).id),
    read: (run: Run, path: string) => git(repository, "show", `${run.branch}:${path}`),
    files: (run: Run) => git(repository, "diff", "--name-only", "main", String(run.branch)).split("\n"),
    async finish(from: Run) {
      let run = from;
      while (!hasEnded(run)) run = await decide(run);
      return api.ended(run.id);
    },
    comment: async (run: Run, path: string, place: object, body: string, write = -1) =>
      api.post(`/runs/${run.id}/comments`, {
        writeId: await writeId(api, run.id, path, write),
        side: "new",
        ...place,
        body,
      }),
  };
}

it("tells the whole story across a restart, and leaves code that works", async () => {
  const { api, run, decide, comment, read, files, repository, restart } = await startSample();
  const asked = await decide(run);
  const paused = await decide(asked, { text: "Let's have 2 please" });
  expect(paused.question?.question).toContain("Your turn");
  expect((await api.changes(run.id))[0]?.writes).toMatchObject([
    { blocked: true, findings: [{ rule: "Imports follow the architecture" }] },
    { blocked: false },
  ]);

  await comment(paused, UNITS, { line: 1 }, "Troppo approssimativo.");
  await comment(paused, UNITS, { line: 3 }, "Why a blank\nline?");
  await comment(paused, ROUTES, { line: 1 }, "An unchanged line", 0);
  await comment(paused, ROUTES, { side: "old", line: 14 }, "Keep the old shape");
  await comment(paused, ROUTES, { side: "old", line: 4 }, "An earlier edit's removed line", 0);
  await api.post(`/runs/${run.id}/messages`, { text: "Mind the rounding" });
  await restart();
  const held = await decide(paused);
  expect(held.heldWrite).toMatchObject({ path: "CHANGELOG.md", reason: "outside_plan" });
  expect((await api.comments(run.id)).map(({ status }) => status)).toEqual(Array(5).fill("addressed"));

  await decide(held, { decision: "add_to_plan" });
  const ended = await api.ended(run.id);
  expect(ended).toMatchObject({ status: "succeeded", scripted: true, outcome: { assumptions: [] } });
  expect(ended.readiness).toEqual({ ready: true, reasons: [] });
  const { sandbox } = await api.get(`/projects/${ended.projectId}/checks`);
  expect(ended.outcome?.summary).toContain(sandbox.available ? "The tests pass." : "The tests were not run.");
  expect(ended.plan?.steps.map(({ status }) => status)).toEqual(Array(5).fill("done"));
  expect(ended.outcome?.followUps).toEqual([expect.stringContaining("Mind the rounding")]);
  expect(files(ended)).toEqual([
    "CHANGELOG.md",
    "README.md",
    "package-lock.json",
    "package.json",
    ROUTES,
    UNITS,
    "test/units.test.js",
  ]);
  expect(read(ended, UNITS)).not.toContain("HttpError");

  const clone = tempDir();
  git(clone, "clone", "--quiet", "--branch", String(ended.branch), repository, ".");
  const node = (...args: string[]) => execFileSync(process.execPath, args, { cwd: clone, encoding: "utf8" });
  expect(node("--test", "--test-reporter=tap")).toContain("# pass 3");
  const request = `import("./${ROUTES}").then(({ getTides }) =>
    console.log(JSON.stringify(getTides(new URLSearchParams("harbour=saint-malo&unit=ft")))))`;
  expect(JSON.parse(node("-e", request)).tides[1].height).toBe(40.35);
});

it("revises its plan, follows it as edited, and goes on without a refused write", async () => {
  const { api, run, decide, read, files } = await startSample();
  const revise = async ({ plan }: Run, feedback: string) => {
    await api.post(`/runs/${run.id}/plan/request-changes`, { revision: plan?.revision, feedback });
    return api.waiting(run.id);
  };
  const revised = await revise(await revise(run, "Support fathoms"), "Support fathoms");
  const [conversion, route, , readme, , ...added] = (revised.plan?.steps ?? []).map(({ title, paths }) => ({
    title,
    paths,
  }));
  expect(added).toEqual([{ title: "Support fathoms" }]);

  const steps = [
    { ...readme, title: "Tell people", detail: "Feet are for\ncharts from the US." },
    route,
    conversion,
    { title: "Write a FAQ", paths: ["docs/faq.md"] },
  ];
  const held = await decide(await decide(await decide(revised, { steps }), { text: "Up to you" }));
  await decide(held, { decision: "refuse" });
  const ended = await api.ended(run.id);

  const written = (await api.events(run.id)).flatMap((event) => (event.type === "wrote" ? event.path : []));
  expect([...new Set(written)]).toEqual(["README.md", ROUTES, UNITS]);
  expect(files(ended)).not.toContain("CHANGELOG.md");
  expect(read(ended, "README.md")).toContain("Feet are for charts from the US.");
  expect(ended.outcome).toMatchObject({
    assumptions: [expect.stringContaining("1 decimal")],
    followUps: ["Not done: Write a FAQ", expect.stringContaining("CHANGELOG.md")],
  });
});

it("skips the steps that depend on a removed one", async () => {
  const { run, decide, finish } = await startSample();
  const steps = run.plan?.steps.slice(1).map(({ title, paths }) => ({ title, paths }));
  const ended = await finish(await decide(run, { steps }));
  expect(ended).toMatchObject({ status: "succeeded", changes: { files: 0 } });
  expect(ended.plan?.steps.map(({ status }) => status)).toEqual(Array(4).fill("skipped"));
});

it("deals with follow-up notes on the same branch, and can then be run again", async () => {
  const { api, run, finish, comment, read, repository } = await startSample();
  const first = await finish(run);
  await comment(first, UNITS, { line: 1 }, "Too coarse.");
  await comment(first, "README.md", { side: "old", line: 11 }, "Still true of the data");
  const second = await finish(await api.waiting((await api.post(`/runs/${run.id}/continue`, {})).id));

  expect(second).toMatchObject({ status: "succeeded", branch: first.branch, readiness: { ready: true } });
  expect(second.plan?.steps).toMatchObject(
    [UNITS, "README.md"].map((path) => ({ paths: [path], status: "done" })),
  );
  expect(git(repository, "rev-list", "--count", `main..${first.branch}`)).toBe("2");
  expect(read(second, UNITS)).toContain("= 3.28084;");
  expect(read(second, "README.md")).toContain("<!-- Review: Still true of the data -->");

  const again = await finish(await api.waiting((await api.post("/sample")).id));
  expect(again).toMatchObject({ status: "succeeded", projectId: run.projectId, changes: first.changes });
  expect(again.branch).not.toBe(first.branch);
});

it("picks up after a rewind, and answers a comment that it cannot act on", async () => {
  const { api, run, decide, finish, comment, read } = await startSample();
  await decide(await decide(run));
  const rewind = { writeId: await writeId(api, run.id, ROUTES, 0), instructions: "Once more" };
  await api.post(`/runs/${run.id}/rewind`, rewind);
  const paused = await api.waiting(run.id);
  const { rules } = await api.get(`/projects/${run.projectId}/rules`);
  const remarks = { name: "No remarks", type: "pattern", action: "block", forbid: ["Review:"] };
  await api.put(`/projects/${run.projectId}/rules`, { rules: [...rules, remarks] });
  await comment(paused, UNITS, { line: 2 }, "Name it better");
  const ended = await finish(paused);

  expect(await api.comments(run.id)).toMatchObject([{ status: "answered" }]);
  expect(ended.readiness?.reasons).toMatchObject([{ code: "open_comment" }]);
  expect(ended.outcome?.followUps).toEqual([expect.stringContaining("Once more")]);
  expect(read(ended, ROUTES).match(/const unit|const inUnit/g)).toEqual(["const unit", "const inUnit"]);
});

it("knows a step by its id, whatever the reviewer makes of its title and paths", async () => {
  const { run, decide, finish, files } = await startSample();
  const steps = run.plan?.steps.map(({ id }, index) => ({ id, title: `Part ${index}`, paths: ["**"] }));
  const ended = await finish(await decide(run, { steps }));
  expect(ended.readiness?.ready).toBe(true);
  expect(files(ended)).toHaveLength(7);
});

it("goes by a comment's lines and kind, never by its words, and keeps a suggested edit", async () => {
  const { api, run, decide, finish, comment, read } = await startSample();
  const paused = await decide(await decide(run), { text: "Two, the same as metres" });
  await comment(paused, UNITS, { line: 1, kind: "question" }, "Remove this line.");
  await comment(paused, UNITS, { line: 9, kind: "question" }, "Why?");
  await comment(paused, UNITS, { line: 6, endLine: 7 }, "Replace convert with turn");
  await comment(paused, ROUTES, { line: 5, suggestion: "/** The tide table. */" }, "Shorter");
  const ended = await finish(paused);

  expect(ended.readiness).toEqual({ ready: true, reasons: [] });
  expect(read(ended, UNITS)).toContain("= 3.28;\nconst FEET_DECIMALS = 2;");
  expect(read(ended, UNITS)).toContain("convert(metres, unit) { // Review: Replace convert with turn\n");
  expect(read(ended, ROUTES)).toContain("\n\n/** The tide table. */\nexport function");
  expect((await api.comments(run.id)).slice(0, 3)).toMatchObject([
    { status: "answered", reply: { text: expect.stringContaining("0.3048") } },
    { status: "answered", reply: { text: expect.stringContaining("only a script") } },
    { status: "addressed" },
  ]);
});

it("shows the arguments and the result of each call, a held one too", async () => {
  const { api, run, finish } = await startSample();
  await finish(run);
  const calls = (await api.events(run.id)).filter((event) => event.type === "tool_returned");
  expect(calls.filter(({ path }) => path === "CHANGELOG.md")).toHaveLength(1);
  for (const { call, tool, path = "" } of calls) {
    expect(await api.get(`/runs/${run.id}/calls/${call.reply}/${call.index}`)).toEqual({
      tool,
      arguments: expect.stringContaining(path),
      result: expect.any(String),
    });
  }
});

it("stops at its profile's limit", async () => {
  const { run, finish } = await startSample({ maxSteps: 5 });
  expect(await finish(run)).toMatchObject({
    status: "failed",
    steps: 5,
    error: expect.stringContaining("5"),
  });
});

it.each([
  ["task", "Rewrite it in Rust", SAMPLE_FILES],
  ["repository", SAMPLE_TASK, undefined],
])("says that it is only a script, given another %s", async (_what, task, files) => {
  const { run } = await startWithProject({ kind: "scripted", profile: QUICK, files });
  expect(await run(task)).toMatchObject({
    changes: { files: 0 },
    readiness: { ready: false, reasons: [{ code: "unfinished" }] },
    outcome: { summary: expect.stringContaining("only a script") },
  });
});

it("passes the provider's test", async () => {
  const { api } = await startRidealong();
  const { id } = await api.post("/providers", { name: "Sample", kind: "scripted" });
  expect(await api.post(`/providers/${id}/test`, { model: "scripted" })).toMatchObject({ ok: true });
});

it("speaks a word at a time, and can be restarted and cancelled meanwhile", async () => {
  const { api, url, restart } = await startRidealong();
  const { id } = await api.post("/sample");
  const headers = { authorization: `Bearer ${ADMIN_TOKEN}` };
  const socket = new WebSocket(`${url}/api/v1/runs/${id}/socket`, { headers });
  const shown = new Set<string>();
  for await (const [data] of on(socket, "message")) {
    const message: LiveMessage = JSON.parse(String(data));
    if (message.kind === "text" && shown.add(message.text).size === 2) break;
  }
  socket.close();
  const [earlier = "", later = ""] = shown;
  expect(later.slice(0, earlier.length)).toBe(earlier);

  await restart();
  await api.until(id, ({ steps }) => steps > 0);
  await api.post(`/runs/${id}/cancel`);
  expect(await api.ended(id)).toMatchObject({ status: "cancelled" });
  expect((await eventTypes(api, id)).filter((type) => type === "briefed")).toHaveLength(1);
});
