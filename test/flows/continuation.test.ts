import { expect, it } from "vitest";
import { afterFirstRun, continueWith } from "../support/continuation.ts";
import { git } from "../support/git.ts";
import { call, hold } from "../support/model-server/turns.ts";
import { STARTER_FILES, startWithProject } from "../support/server.ts";
import { ask, edit, finish, notices, write, writeId } from "../support/steps.ts";
import { startWithForge } from "../support/with-forge.ts";

it("turns the notes into a second commit on the same pull request, and uses them up", async () => {
  const { api, model, forge, repository, first, branch, pull } = await afterFirstRun();
  const id = await writeId(api, first.id, "src/app.ts");
  const note = (side: string, line: number, body: string) =>
    api.post(`/runs/${first.id}/comments`, { writeId: id, side, line, body });
  expect((await note("new", 2, "Call it\nother.")).status).toBe("follow_up");
  await note("old", 2, "Keep an alias.");
  await api.delete(`/runs/${first.id}/comments/${(await note("new", 1, "Never mind.")).id}`);
  pull.body += "\n\nA person's remark.";
  model.script(
    call("read_file", { path: "src/app.ts" }),
    edit("src/app.ts", "second", "other"),
    finish("Renamed again."),
  );

  const next = await api.ended((await api.post(`/runs/${first.id}/continue`)).id);

  const task = "- src/app.ts:2 — Call it other.\n- src/app.ts:2 (removed line) — Keep an alias.";
  expect(next).toMatchObject({ task, parentRunId: first.id, branch, pullRequest: first.pullRequest });
  for (const told of [first.id, "Rename it", "Renamed a constant.", branch, first.pullRequest?.url, task]) {
    expect(model.requests[2]?.text).toContain(told);
  }
  expect(model.requests[3]?.latest).toContain("const second");
  expect(repository.log(branch)).toHaveLength(3);
  expect(forge.pullRequests).toMatchObject([
    { body: expect.stringMatching(/A person's remark\.[\s\S]*Renamed again\./), comments: [] },
  ]);
  expect((await api.get(`/runs/${first.id}`)).continuedIn).toEqual([next.id]);
  expect((await api.send("POST", `/runs/${first.id}/continue`)).status).toBe(422);
});

it("refuses to continue a live run, or a branch that another run is working on", async () => {
  const { api, model, first } = await afterFirstRun();
  model.script(hold(finish()));
  const next = await api.post(`/runs/${first.id}/continue`, { instructions: "One" });

  expect((await api.send("POST", `/runs/${next.id}/continue`, { instructions: "Two" })).status).toBe(409);
  expect(await api.send("POST", `/runs/${first.id}/continue`, { instructions: "Two" })).toMatchObject({
    status: 409,
    body: { detail: expect.stringContaining(next.id) },
  });
});

it("passes the branch on through a continuation that changed nothing", async () => {
  const ready = await afterFirstRun();
  const idle = await continueWith(ready, ready.first.id, finish());

  const last = await continueWith(ready, idle.id, write("a.md"), finish());

  expect(last).toMatchObject({ branch: ready.branch, pullRequest: ready.first.pullRequest });
  expect(ready.model.requests.at(-1)?.text).toContain("Rename it");
});

const LOSSES = [
  ["branch_gone", (ready) => git(ready.repository.path, "branch", "-D", ready.branch)],
  ["pull_request_merged", (ready) => Object.assign(ready.pull, { state: "merged" })],
  ["pull_request_closed", (ready) => Object.assign(ready.pull, { state: "closed" })],
] satisfies [string, (ready: Awaited<ReturnType<typeof afterFirstRun>>) => unknown][];

it.each(LOSSES.flatMap(([code, lose]) => ["before", "during"].map((when) => ({ code, when, lose }))))(
  "starts a new branch and pull request from the base after $code $when the continuation",
  async ({ code, when, lose }) => {
    const ready = await afterFirstRun();
    const { api, model, forge, repository, first, branch } = ready;
    const reply = hold(finish());
    model.script(write("a.md"), reply);
    if (when === "before") lose(ready);
    const { id } = await api.post(`/runs/${first.id}/continue`, { instructions: "Follow up" });
    await reply.arrived;
    if (when === "during") lose(ready);
    reply.release();

    const next = await api.ended(id);

    expect(next).toMatchObject({ branch: `ridealong/agent-${id.slice(0, 8)}`, pullRequest: { number: 2 } });
    expect(repository.log(next.branch ?? "")).toEqual(["Follow up", "First commit"]);
    expect(repository.branches().includes(branch)).toBe(code !== "branch_gone");
    expect(forge.pullRequests).toHaveLength(2);
    expect(await notices(api, id)).toMatchObject([{ code, text: expect.stringContaining(branch) }]);
  },
);

it("carries a cancelled run's work over, onto a base that has moved", async () => {
  const ready = await startWithProject();
  const { api, model, repository } = ready;
  const reply = hold(finish());
  model.script(edit("src/app.ts", "one", "first"), reply);
  const { id } = await ready.start();
  await reply.arrived;
  await api.post(`/runs/${id}/cancel`);
  repository.commit("main", { "src/app.ts": STARTER_FILES["src/app.ts"].replace("three", "third") });

  const next = await continueWith(
    ready,
    id,
    call("read_file", { path: "src/app.ts" }),
    write("a.md"),
    finish(),
  );

  expect(model.requests[3]?.latest).toMatch(/first[\s\S]*third/);
  expect(await api.changes(next.id)).toMatchObject([{ path: "src/app.ts", additions: 1 }, { path: "a.md" }]);
  expect(repository.changedFiles("main", next.branch ?? "")).toEqual(["a.md", "src/app.ts"]);
  expect((await api.send("POST", `/runs/${id}/publish`)).status).toBe(409);
  expect((await api.send("POST", `/runs/${id}/continue`, { instructions: "Again" })).status).toBe(409);
});

it("starts a fresh conversation, so reasoning never reaches another provider", async () => {
  const ready = await startWithProject();
  ready.model.script({ reasoning: "Private thoughts.", ...write("a.md") }, finish(), finish());
  const { id } = await ready.run();

  const profileId = await ready.createProfile({}, "openai");
  await ready.api.ended(
    (await ready.api.post(`/runs/${id}/continue`, { instructions: "More", profileId })).id,
  );

  expect(ready.model.requests[2]?.format).toBe("openai");
  expect(JSON.stringify(ready.model.requests[2]?.body)).not.toContain("Private thoughts.");
});

it("posts the receipt as a comment when the pull request's body has no room for it", async () => {
  const ready = await afterFirstRun();
  const body = "A person's long remark. ".repeat(2_700);
  ready.pull.body = body;

  await continueWith(ready, ready.first.id, write("a.md"), finish("Added a file."));

  expect(ready.pull).toMatchObject({ body, comments: [expect.stringContaining("Added a file.")] });
});

async function cancelledWithNote() {
  const ready = await startWithForge();
  const { api, model } = ready;
  model.script(write("a.md"), ask());
  const { id } = await ready.start();
  await api.waiting(id);
  await api.post(`/runs/${id}/cancel`);
  await api.post(`/runs/${id}/comments`, {
    writeId: await writeId(api, id, "a.md"),
    side: "new",
    line: 1,
    body: "Note.",
  });
  return { ...ready, id };
}

it("hands the notes and the work back when a continuation ends before it begins", async () => {
  const { api, model, forge, repository, id } = await cancelledWithNote();
  forge.git.token = "another";
  expect((await api.ended((await api.post(`/runs/${id}/continue`)).id)).status).toBe("failed");
  forge.git.token = forge.token;
  model.respond(() => finish());

  const next = await api.ended((await api.post(`/runs/${id}/continue`)).id);

  expect(next.task).toBe("- a.md:1 — Note.");
  expect(repository.changedFiles("main", next.branch ?? "")).toEqual(["a.md"]);
});

it("does not publish carried work from a run whose plan was never approved", async () => {
  const { api, model, forge, createProfile, id } = await cancelledWithNote();
  model.script(finish("Shall I?"));

  await api.ended(
    (await api.post(`/runs/${id}/continue`, { profileId: await createProfile({ reviewPlan: true }) })).id,
  );

  expect(forge.pullRequests).toEqual([]);
});
