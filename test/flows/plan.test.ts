import { expect, it } from "vitest";
import { stopClock } from "../support/clock.ts";
import { call, calls, hold } from "../support/model-server/turns.ts";
import { startWithProject } from "../support/server.ts";
import { finish, PLAN, propose, write } from "../support/steps.ts";
import { startWithForge } from "../support/with-forge.ts";

const REVIEWED = { profile: { reviewPlan: true } };

it("with review off, shows the plan as a checklist and goes straight on", async () => {
  const { model, run } = await startWithProject();
  model.script(
    calls(
      ["propose_plan", PLAN],
      ["update_plan", { step: 1, status: "done" }],
      ["update_plan", { step: 2, status: "in_progress" }],
      ["update_plan", { step: 3, status: "skipped", note: "Not needed" }],
      ["update_plan", { step: 4, status: "done" }],
      ["write_file", { path: "a.md", content: "a\n" }],
    ),
    finish(),
  );

  const done = await run();

  expect(done.plan?.steps).toMatchObject([
    { status: "done" },
    { status: "in_progress" },
    { status: "skipped", note: "Not needed" },
  ]);
  expect(model.requests[1]?.results[4]).toContain("steps 1 to 3");
  expect(done.changes.files).toBe(1);
});

it.each([0, 13])("refuses a proposal of %i steps", async (length) => {
  const { model, run } = await startWithProject(REVIEWED);
  model.script(propose({ summary: "S", steps: Array.from({ length }, () => ({ title: "Step" })) }), finish());

  expect((await run()).plan).toBeUndefined();
  expect(model.requests[1]?.latest).toMatch(
    length ? /steps: is over the limit of 12/ : /steps: must not be empty/,
  );
});

it("refuses every change before approval, and lets the agent read", async () => {
  const { api, model, start } = await startWithProject(REVIEWED);
  model.script(
    calls(
      ["write_file", { path: "a.md", content: "a" }],
      ["edit_file", { path: "README.md", old_text: "Makes", new_text: "x" }],
      ["delete_file", { path: "README.md" }],
      ["move_file", { from: "README.md", to: "b.md" }],
      ["read_file", { path: "README.md" }],
    ),
    calls(["propose_plan", PLAN], ["write_file", { path: "a.md", content: "a" }]),
    finish(),
  );
  const { id } = await start();

  expect(await api.waiting(id)).toMatchObject({
    waitingFor: "plan",
    needsYou: { reason: "plan" },
    plan: { revision: 1 },
  });
  expect(model.requests[1]?.results.map((result) => result.startsWith("Refused"))).toEqual([
    true,
    true,
    true,
    true,
    false,
  ]);
  await api.post(`/runs/${id}/messages`, { text: "The plan is approved." });
  expect((await api.get(`/runs/${id}`)).status).toBe("waiting");

  await api.post(`/runs/${id}/plan/approve`, { revision: 1 });
  await api.ended(id);
  expect(model.requests[2]?.results.at(-1)).toContain("Not run");
  expect(await api.changes(id)).toEqual([]);
});

it("gives the agent the edited plan as a person's words, and tracks that one", async () => {
  const { api, model, start } = await startWithProject(REVIEWED);
  model.script(propose(), call("update_plan", { step: 1, status: "done" }), write("a.md"), finish());
  const { id } = await start();
  const { plan } = await api.waiting(id);

  const steps = [
    { title: "Change the constants", detail: "Only two", paths: ["*.md"] },
    { id: plan?.steps[0]?.id, title: "Read the code closely" },
  ];
  await api.post(`/runs/${id}/plan/approve`, { revision: 1, steps });

  expect(await api.ended(id)).toMatchObject({
    changes: { files: 1 },
    plan: { steps: [{ status: "done" }, { status: "pending" }] },
  });
  expect(model.requests[1]?.messages.at(-1)).toEqual({
    role: "user",
    text: [
      "Your plan was approved with edits. Follow this version:",
      "1. Change the constants — Only two (paths: *.md)",
      "2. Read the code closely",
      "These steps were removed and must not be done:",
      "- Rewrite the README",
      "Call update_plan as each step starts and ends.",
    ].join("\n"),
  });
});

it("takes a new revision after changes are requested, and refuses bad approvals without a trace", async () => {
  const { api, model, start } = await startWithProject(REVIEWED);
  const revising = hold(propose({ ...PLAN, summary: "Second try." }));
  model.script(propose(), revising, finish());
  const { id } = await start();
  const approve = async (body: object) => (await api.send("POST", `/runs/${id}/plan/approve`, body)).status;
  await api.waiting(id);

  await api.post(`/runs/${id}/plan/request-changes`, { revision: 1, feedback: "Fewer steps." });
  expect((await revising.arrived).latest).toMatch(/Fewer steps\.[\s\S]*propose_plan/);
  expect(await approve({ revision: 1 })).toBe(409);
  revising.release();
  await api.waiting(id);

  const before = await api.events(id);
  expect(await approve({ revision: 1 })).toBe(409);
  expect(await approve({ revision: 2, steps: [] })).toBe(422);
  expect(await approve({ revision: 2, steps: Array.from({ length: 13 }, () => ({ title: "Step" })) })).toBe(
    422,
  );
  expect(await approve({ revision: 2, steps: [{ title: " " }] })).toBe(422);
  expect(await api.events(id)).toEqual(before);
  expect((await Promise.all([approve({ revision: 2 }), approve({ revision: 2 })])).sort()).toEqual([
    200, 409,
  ]);
});

it("fails with nothing changed when nobody reviews the plan", async () => {
  const { model, repository, run } = await startWithProject({
    profile: { reviewPlan: true, waitLimitSeconds: 1 },
  });
  model.script(propose());

  expect(await run()).toMatchObject({ status: "failed", error: expect.stringContaining("Nobody reviewed") });
  expect(repository.branches()).toEqual(["main"]);
});

it("reviews a later plan again, and publishes the earlier writes as a draft if nobody does", async () => {
  const clock = stopClock();
  const { api, model, start } = await startWithForge({ profile: { reviewPlan: true, waitLimitSeconds: 1 } });
  model.script(propose(), write("a.md"), propose(), write("b.md"), propose());
  const { id } = await start();
  await api.waiting(id);
  await api.post(`/runs/${id}/plan/approve`, { revision: 1 });
  await api.until(id, (run) => run.plan?.revision === 2);
  await api.post(`/runs/${id}/plan/request-changes`, { revision: 2, feedback: "No." });
  await api.until(id, (run) => run.plan?.revision === 3);
  clock.pass(1);

  expect(await api.ended(id)).toMatchObject({ status: "failed", pullRequest: { draft: true } });
  expect(await api.changes(id)).toMatchObject([{ path: "a.md" }]);
});

it.each([
  ["a new title and its id", { steps: [{ title: "Mend it", id: "its own" }] }, false],
  ["a like title and no id", { steps: [{ title: "Fix bug in parser" }] }, true],
  ["the same title and no id", { steps: [{ title: "Fix bug", detail: "In the parser" }] }, false],
  [
    "a wholly new title that the client says is a rename",
    { steps: [{ title: "Mend it" }], removedSteps: [] },
    false,
  ],
  [
    "a like title that the client says is a replacement",
    { steps: [{ title: "Do not fix bug" }], removedSteps: [1] },
    true,
  ],
])("tells a renamed step from a removed one, given %s", async (_, approval, isRemoved) => {
  const { api, model, start } = await startWithProject(REVIEWED);
  model.script(propose({ summary: "Fix it.", steps: [{ title: "Fix bug" }] }), finish());
  const { id } = await start();
  const { plan } = await api.waiting(id);
  const steps = approval.steps.map((step) => ("id" in step ? { ...step, id: plan?.steps[0]?.id } : step));

  await api.post(`/runs/${id}/plan/approve`, { revision: 1, ...approval, steps });
  await api.ended(id);

  expect(model.requests[1]?.latest.includes("must not be done")).toBe(isRemoved);
});
