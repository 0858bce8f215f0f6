import { expect, it } from "vitest";
import { stopClock } from "../support/clock.ts";
import { calls, hold } from "../support/model-server/turns.ts";
import { startWithProject } from "../support/server.ts";
import { ask, finish, propose } from "../support/steps.ts";

it("waits for an answer, and tells a second person who gave it", async () => {
  const { api, model, start } = await startWithProject();
  model.script(
    calls(["ask_human", { question: "Which port?", options: ["80", "8080"] }], ["list_files", {}]),
    hold(finish()),
  );
  const { id } = await start();
  const { question, waitingFor } = await api.waiting(id);
  expect({ waitingFor, question }).toMatchObject({
    waitingFor: "question",
    question: { options: ["80", "8080"] },
  });
  const answer = (text: string, questionId = question?.id) =>
    api.send("POST", `/runs/${id}/answers`, { questionId, text });

  expect((await answer(" ")).status).toBe(422);
  expect((await answer("8080", "another")).status).toBe(404);
  expect((await answer("8080")).status).toBe(200);
  expect(await answer("80")).toMatchObject({
    status: 409,
    body: { detail: expect.stringContaining("Admin already answered") },
  });

  await expect
    .poll(() => model.requests[1]?.messages.at(-1))
    .toEqual({ role: "user", text: "A person answered your question:\n8080" });
  expect(model.requests[1]?.results[1]).toContain("Not run");
});

it("goes on without an answer, asks nobody again, refuses a sixth question, and lists the unanswered", async () => {
  const { api, model, run } = await startWithProject({ profile: { waitLimitSeconds: 1 } });
  model.script(...[1, 2, 3, 4, 5, 6].map((n) => ask(`Question ${n}?`)), finish());

  const done = await run();

  expect(done).toMatchObject({ status: "succeeded" });
  expect(done.outcome?.unansweredQuestions).toEqual([1, 2, 3, 4, 5].map((n) => `Question ${n}?`));
  expect((await api.events(done.id)).filter((event) => "waitUntil" in event)).toHaveLength(1);
  expect(model.requests[2]?.latest).toMatch(/Nobody answered.*reverse.*assumption/);
  expect(model.requests[6]?.latest).toContain("Refused");
});

it("does not count waiting against the time limit", async () => {
  const clock = stopClock();
  const { api, model, start } = await startWithProject({
    profile: { timeLimitSeconds: 60, waitLimitSeconds: 1 },
  });
  model.script(ask(), finish());
  const { id } = await api.waiting((await start()).id);

  clock.pass(61);

  expect((await api.ended(id)).status).toBe("succeeded");
});

it("extends a wait by the wait limit", async () => {
  const { api, model, start } = await startWithProject();
  model.script(ask());
  const { id } = await start();
  const { waitUntil = "" } = await api.waiting(id);

  const extended = await api.post(`/runs/${id}/extend`);

  expect(Date.parse(extended.waitUntil) - Date.parse(waitUntil)).toBe(3_600_000);
});

it("keeps a plan and a question open across restarts, with the same deadlines and signed reasoning", async () => {
  const { api, model, restart, start } = await startWithProject({ profile: { reviewPlan: true } });
  model.script({ reasoning: "Plan first.", ...propose() }, { reasoning: "Then ask.", ...ask() }, finish());
  const { id } = await start();

  const reviewing = await api.waiting(id);
  await restart();
  expect(await api.get(`/runs/${id}`)).toEqual(reviewing);
  await api.post(`/runs/${id}/plan/approve`, { revision: 1 });

  const asking = await api.until(id, (run) => run.question);
  await restart();
  expect(await api.get(`/runs/${id}`)).toEqual(asking);
  await api.post(`/runs/${id}/answers`, { questionId: asking.question?.id, text: "Yes" });

  expect((await api.ended(id)).status).toBe("succeeded");
  expect(JSON.stringify(model.requests[2]?.body)).toMatch(/Plan first\..*Then ask\./);
});

it("lets a waiting run keep its slot, lists it first, and starts the others in order", async () => {
  const { api, model, projectId, start } = await startWithProject({ project: { maxConcurrentRuns: 1 } });
  model.respond(() => ask());
  const [first, second, third, fourth] = [
    await start("1"),
    await start("2"),
    await start("3"),
    await start("4"),
  ];
  const line = async () =>
    (await api.get("/runs")).items.map(
      (run: typeof first) => `${run.task} ${run.queuePosition ?? run.status}`,
    );
  await api.waiting(first.id);
  expect(await line()).toEqual(["1 waiting", "4 3", "3 2", "2 1"]);

  await api.post(`/runs/${second.id}/cancel`);
  await api.post(`/runs/${first.id}/cancel`);
  await api.waiting(third.id);
  expect(await line()).toEqual(["3 waiting", "4 1", "2 cancelled", "1 cancelled"]);

  await api.patch(`/projects/${projectId}`, { maxConcurrentRuns: 2 });
  expect((await api.waiting(fourth.id)).status).toBe("waiting");
});

it("only adds to its requests across a question, a message and a restart, so that a provider's cache holds", async () => {
  const { api, model, start, restart } = await startWithProject({ kind: "openai-compatible" });
  const look = calls(["list_files", {}]);
  model.script(look, ask(), look, finish());
  const { id, question } = await api.waiting((await start()).id);

  await restart();
  await api.post(`/runs/${id}/messages`, { text: "Keep it short." });
  await api.post(`/runs/${id}/answers`, { questionId: question?.id, text: "Yes" });
  await api.ended(id);

  const bodies = model.requests.map(({ body }) => body);
  expect(bodies).toHaveLength(4);
  for (const [step, before] of bodies.slice(0, -1).entries()) {
    const next = bodies[step + 1];
    const start = { ...next, messages: next.messages.slice(0, before.messages.length) };
    expect(JSON.stringify(start)).toBe(JSON.stringify(before));
  }
});
