import { expect, it } from "vitest";
import { call, calls, fail, hold, say } from "../support/model-server/turns.ts";
import { startWithProject } from "../support/server.ts";
import { ask, edit, finish, propose, write, writeId } from "../support/steps.ts";
import { startWithForge } from "../support/with-forge.ts";

const withoutCacheMarks = (value: unknown) =>
  JSON.stringify(value, (key, field) => (key === "cache_control" ? undefined : field));

it("goes back to the start of the step in the middle of a reply, and the model sees nothing of the abandoned turns", async () => {
  const { api, model, repository, projectId, start } = await startWithProject();
  const reply = hold(write("never.md"));
  model.script(
    { reasoning: "Keep this.", ...write("kept.md") },
    {
      reasoning: "Wrong turn.",
      ...calls(
        ["write_file", { path: "wrong-a.md", content: "a" }],
        ["write_file", { path: "kept.md", content: "wrong" }],
      ),
    },
    call("remember", { content: "A wrong lesson." }),
    reply,
    call("recall", { query: "lesson" }),
    write("right.md"),
    finish(),
  );
  const { id } = await start();
  await reply.arrived;
  const logged = await api.events(id);
  const wrongWrite = await writeId(api, id, "kept.md");
  await api.post(`/runs/${id}/comments`, {
    writeId: wrongWrite,
    side: "new",
    line: 1,
    body: "A wrong comment.",
  });

  expect(
    (await api.post(`/runs/${id}/rewind`, { writeId: wrongWrite, instructions: "Take the other road." })).id,
  ).toBe(id);
  const done = await api.ended(id);

  expect(JSON.stringify(model.requests.at(-1)?.body)).not.toMatch(/wrong/i);
  expect(model.requests[4]?.latest).toContain("Take the other road.");
  expect(withoutCacheMarks(model.requests[4]?.body.messages)).toContain(
    withoutCacheMarks(model.requests[1]?.body.messages).slice(0, -3),
  );
  expect(repository.changedFiles("main", done.branch ?? "")).toEqual(["kept.md", "right.md"]);
  expect(repository.read(done.branch ?? "", "kept.md")).toBe("kept.md\n");
  expect(await api.comments(id)).toMatchObject([{ status: "resolved", rewound: true }]);
  expect((await api.events(id)).slice(0, logged.length)).toEqual(logged);
  expect(done.steps).toBe(6);
  expect((await api.get(`/projects/${projectId}/memories`)).items).toMatchObject([{ kind: "outcome" }]);
});

it("restores the plan and its approval from a wait, across a compaction and a restart", async () => {
  const { api, model, restart, start } = await startWithProject({ profile: { reviewPlan: true } });
  model.script(
    propose(),
    write("a.md"),
    call("update_plan", { step: 1, status: "done" }),
    fail(400, "prompt is too long: 9 tokens > 8 maximum"),
    say("A summary."),
    propose({ summary: "Another plan.", steps: [{ title: "Else" }] }),
    ask(),
    write("b.md"),
    finish(),
  );
  const { id } = await start();
  await api.waiting(id);
  await api.post(`/runs/${id}/plan/approve`, { revision: 1 });
  await api.until(id, (run) => run.plan?.revision === 2);

  await api.post(`/runs/${id}/rewind`, {
    writeId: await writeId(api, id, "a.md"),
    instructions: "Ask first.",
  });
  const { question } = await api.until(id, (run) => run.question);
  await restart();
  await api.post(`/runs/${id}/answers`, { questionId: question?.id, text: "Yes." });

  expect((await api.ended(id)).plan).toMatchObject({
    revision: 1,
    review: "approved",
    steps: [{ status: "pending" }, {}, {}],
  });
  expect(await api.changes(id)).toMatchObject([{ path: "b.md" }]);
  expect(model.requests.at(-1)?.text).not.toMatch(/A summary|Another plan|a\.md/);
});

it("refunds no questions, and queues again a comment that was heard only in the abandoned part", async () => {
  const { api, model, start } = await startWithProject();
  model.script(
    write("kept.md"),
    write("wrong.md"),
    ...[1, 2, 3, 4, 5, 6].map(() => ask()),
    finish(),
    finish(),
  );
  const { id } = await start();
  await api.waiting(id);
  await api.post(`/runs/${id}/comments`, {
    writeId: await writeId(api, id, "kept.md"),
    side: "new",
    line: 1,
    body: "Still true.",
  });
  for (let answers = 0; answers < 4; answers++) {
    await api.post(`/runs/${id}/answers`, { questionId: (await api.waiting(id)).question?.id, text: "Yes." });
  }
  const { question } = await api.waiting(id);

  await api.post(`/runs/${id}/rewind`, {
    writeId: await writeId(api, id, "wrong.md"),
    instructions: "Again.",
  });

  expect(
    (await api.send("POST", `/runs/${id}/answers`, { questionId: question?.id, text: "Late." })).status,
  ).toBe(404);
  await api.ended(id);
  expect(model.requests[7]?.text.match(/Still true\./g)).toHaveLength(1);
  expect(model.requests[8]?.latest).toContain("Refused");
});

it("on an ended run, continues in a fresh conversation with a commit that reverts to that point", async () => {
  const { api, model, forge, repository, run } = await startWithForge();
  model.script(
    edit("README.md", "Makes", "Sells"),
    edit("README.md", "Sells", "Wrongs"),
    write("wrong.md"),
    finish("Went wrong."),
  );
  const first = await run("First");
  model.script(write("right.md"), finish());

  const next = await api.post(`/runs/${first.id}/rewind`, {
    writeId: await writeId(api, first.id, "README.md"),
    instructions: "Second",
  });

  const { branch = "", parentRunId } = await api.ended(next.id);
  expect([branch, parentRunId]).toEqual([first.branch, first.id]);
  expect(repository.log(branch)).toEqual(["Second", "First", "First commit"]);
  expect(repository.changedFiles("main", branch)).toEqual(["README.md", "right.md"]);
  expect(repository.read(branch, "README.md")).toContain("Sells");
  expect(model.requests[4]?.text).not.toMatch(/went wrong|Wrongs|wrong\.md/i);
  expect(forge.pullRequests).toHaveLength(1);
});

it("on a cancelled run, carries over only the work before that point", async () => {
  const { api, model, repository, start } = await startWithProject();
  model.script(write("kept.md"), write("wrong.md"), ask(), finish());
  const { id } = await start();
  await api.waiting(id);
  await api.post(`/runs/${id}/cancel`);
  expect(
    (await api.send("POST", `/runs/${id}/rewind`, { writeId: "nothing", instructions: "Again" })).status,
  ).toBe(404);

  const next = await api.post(`/runs/${id}/rewind`, {
    writeId: await writeId(api, id, "wrong.md"),
    instructions: "Again",
  });

  expect(repository.changedFiles("main", (await api.ended(next.id)).branch ?? "")).toEqual(["kept.md"]);
});

it("is refused once the run's profile is deleted, and points to a continuation with another", async () => {
  const { api, model, profileId, createProfile, run } = await startWithProject();
  model.script(write("wrong.md"), finish(), finish());
  const { id } = await run();
  await api.delete(`/profiles/${profileId}`);

  const rewind = { writeId: await writeId(api, id, "wrong.md"), instructions: "Again" };
  expect(await api.send("POST", `/runs/${id}/rewind`, rewind)).toMatchObject({
    status: 409,
    body: { code: "rewind.profile_deleted" },
  });

  const next = await api.post(`/runs/${id}/continue`, {
    instructions: "Undo it",
    profileId: await createProfile(),
  });
  expect(await api.ended(next.id)).toMatchObject({ status: "succeeded", parentRunId: id });
});

it("never gives a new plan the revision of an abandoned one", async () => {
  const { api, model, start } = await startWithProject({ profile: { reviewPlan: true } });
  model.script(propose(), write("a.md"), propose(), propose());
  const { id } = await start();
  await api.waiting(id);
  await api.post(`/runs/${id}/plan/approve`, { revision: 1 });
  await api.until(id, (run) => run.plan?.revision === 2);

  await api.post(`/runs/${id}/rewind`, { writeId: await writeId(api, id, "a.md"), instructions: "Again." });

  expect((await api.waiting(id)).plan?.revision).toBe(3);
});

it("after the pull request was closed, brings the kept work along and leaves the rest behind", async () => {
  const { api, model, forge, repository, run } = await startWithForge();
  model.script(write("first.md"), finish(), write("kept.md"), write("wrong.md"), finish("Went astray."));
  const first = await run();
  const { id } = await api.ended((await api.post(`/runs/${first.id}/continue`, { instructions: "More" })).id);
  const wrong = await writeId(api, id, "wrong.md");
  await api.post(`/runs/${id}/comments`, { writeId: wrong, side: "new", line: 1, body: "No." });
  Object.assign(forge.pullRequests[0] ?? {}, { state: "closed" });
  const early = { writeId: await writeId(api, first.id, "first.md"), instructions: "Again" };
  expect(await api.send("POST", `/runs/${first.id}/rewind`, early)).toMatchObject({
    status: 409,
    body: { detail: expect.stringContaining(id) },
  });
  model.script(call("recall", { query: "astray" }), finish());

  const next = await api.ended(
    (await api.post(`/runs/${id}/rewind`, { writeId: wrong, instructions: "Again" })).id,
  );

  expect(repository.changedFiles("main", next.branch ?? "")).toEqual(["first.md", "kept.md"]);
  expect(model.requests.at(-1)?.text).not.toContain("Went astray");
  expect(await api.comments(id)).toMatchObject([{ status: "resolved" }]);
});
