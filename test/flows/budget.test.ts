import { expect, it, vi } from "vitest";
import type { ProjectUsage } from "../../src/protocol/api/usage.ts";
import { stopClock } from "../support/clock.ts";
import { startWithFeedback } from "../support/feedback.ts";
import { hold, type Turn } from "../support/model-server/turns.ts";
import { withSecondServer } from "../support/second-server.ts";
import { type ReadyProject, startWithProject } from "../support/server.ts";
import { ask, finish, write } from "../support/steps.ts";
import { startReceiver } from "../support/webhook-receiver.ts";

const profile = { prices: { input: 100, output: 0 } };
/** Ten of them make a dollar, which ten floats of 0.1 do not. */
const dime = <Given extends Turn>(turn: Given): Given => ({ ...turn, usage: { input: 1_000, output: 1 } });
const usageOf = ({ api, projectId }: ReadyProject, query = ""): Promise<ProjectUsage> =>
  api.get(`/projects/${projectId}/usage${query}`);
const STOPPED = { status: "failed", errorCode: { code: "budget.spent" } };

it("ends working, waiting and queued runs with their work kept, and starts none until it is raised", async () => {
  const ready = await startWithProject({ profile, project: { monthlyBudgetUsd: 1, maxConcurrentRuns: 2 } });
  const { api, model, repository, projectId, profileId, start } = ready;
  const first = hold(dime(write("first.md")));
  model.script(dime(ask()), first);
  model.respond(({ step }) => dime(write(`${step}.md`)));
  const waiting = await api.waiting((await start()).id);
  const working = await start();
  await first.arrived;
  const queued = await start();
  first.release();

  const stopped = await api.ended(working.id);
  await api.post(`/runs/${waiting.id}/answers`, { questionId: waiting.question?.id, text: "That one." });

  expect(stopped).toMatchObject({ ...STOPPED, steps: 9, error: expect.stringContaining("budget of $1.") });
  expect(repository.read(stopped.branch ?? "", "first.md")).toBe("first.md\n");
  expect(await api.ended(queued.id)).toMatchObject({ ...STOPPED, steps: 0 });
  expect(await api.ended(waiting.id)).toMatchObject({ ...STOPPED, steps: 1 });

  await api.delete(`/runs/${waiting.id}`);
  await ready.restart();
  const again = () => api.send("POST", `/runs/${working.id}/continue`, { instructions: "Go on." });
  const refusal = { status: 409, body: { code: "budget.spent" } };
  expect(await api.send("POST", "/runs", { projectId, profileId, task: "More" })).toMatchObject(refusal);
  expect(await again()).toMatchObject(refusal);
  expect(await usageOf(ready)).toMatchObject({ costUsd: 1, runs: 3, budget: { limitUsd: 1, spentUsd: 1 } });

  await api.patch(`/projects/${projectId}`, { monthlyBudgetUsd: 1.2 });
  expect(await api.ended((await again()).body.id)).toMatchObject({ ...STOPPED, steps: 2 });
  await api.patch(`/projects/${projectId}`, { monthlyBudgetUsd: null });
  model.respond(() => finish());
  expect(await ready.run()).toMatchObject({ status: "succeeded" });
});

it("lets 20 racing runs overshoot by one step each at most, and warns once", async () => {
  const ready = await startWithProject({ profile, project: { monthlyBudgetUsd: 3, maxConcurrentRuns: 20 } });
  const { api, model, projectId, profileId } = ready;
  const receiver = await startReceiver();
  await api.post(`/projects/${projectId}/channels`, { kind: "webhook", url: receiver.url });
  const opening = Array.from({ length: 20 }, () => hold(dime(write("a.md"))));
  model.script(...opening);
  model.respond(({ step }) => dime(write(`${step}.md`)));
  const start = (client: typeof api) => client.post("/runs", { projectId, profileId, task: "Race" });

  const runs = await (process.env.RIDEALONG_TEST_DATABASE === "postgres"
    ? (await withSecondServer(ready)).atOnce(20, start)
    : Promise.all(opening.map(() => start(api))));
  await Promise.all(opening.map(({ arrived }) => arrived));
  for (const { release } of opening) release();

  for (const { id } of runs) expect(await api.ended(id)).toMatchObject(STOPPED);
  expect(model.requests.length).toBeGreaterThanOrEqual(30);
  expect(model.requests.length).toBeLessThan(30 + 20);
  expect((await usageOf(ready)).costUsd).toBe(model.requests.length / 10);
  await expect.poll(() => receiver.notifications("run.ended")).toHaveLength(20);
  await expect.poll(() => receiver.notifications("budget.warning")).toHaveLength(1);
});

it("counts a step in the month in which it happened, and warns at 80% in each month", async () => {
  stopClock();
  vi.setSystemTime("2030-01-31T23:59:00Z");
  const ready = await startWithProject({ profile, project: { monthlyBudgetUsd: 0.5 } });
  const { api, model, projectId } = ready;
  const receiver = await startReceiver();
  await api.post(`/projects/${projectId}/channels`, { kind: "webhook", url: receiver.url });
  const warnings = () => receiver.notifications("budget.warning").map(({ data }) => data.budget);
  const writes = (...names: string[]) => names.map((name) => dime(write(name)));
  const late = hold(dime(write("late.md")));
  model.script(...writes("a", "b", "c", "d"), late, ...writes("e", "f"), dime(finish()));

  const { id } = await ready.start();
  await late.arrived;
  await expect.poll(warnings).toEqual([{ month: "2030-01", limitUsd: 0.5, spentUsd: 0.4 }]);
  vi.setSystemTime("2030-02-01T00:01:00Z");
  late.release();

  expect(await api.ended(id)).toMatchObject({ status: "succeeded", steps: 8 });
  await expect.poll(() => warnings().map((budget) => budget?.month)).toEqual(["2030-01", "2030-02"]);
  expect(receiver.notifications("budget.warning")[0]?.data.headline).toMatch(/80%.*\$0\.40 of \$0\.50/);
  expect(await usageOf(ready)).toMatchObject({ costUsd: 0.4, runs: 0, to: "2030-02-28" });
  expect(await usageOf(ready, "?month=2030-01")).toMatchObject({ costUsd: 0.4, runs: 1 });
  expect((await usageOf(ready, "?from=2030-01-31")).days).toMatchObject([{ runs: 1 }, { costUsd: 0.4 }]);
});

it("skips a schedule without pausing it, and keeps a mention until there is money again", async () => {
  const ready = await startWithFeedback({ profile });
  const { api, projectId, profileId, feedback } = ready;
  await ready.openPullRequest();
  await api.patch(`/projects/${projectId}`, { monthlyBudgetUsd: 0.001 });
  const clock = stopClock();
  const timing = { cron: "0 * * * *", timeZone: "UTC" };
  const schedule = { name: "Hourly", task: "Tidy up", profileId, ...timing };
  vi.setSystemTime(Math.floor(Date.now() / 3_600_000) * 3_600_000 - 1_000);
  const { id } = await api.post(`/projects/${projectId}/schedules`, schedule);
  clock.pass(2);

  await expect
    .poll(() => api.get(`/schedules/${id}`))
    .toMatchObject({ failuresInARow: 0, lastFiring: { outcome: "skipped_budget_spent" } });
  await api.delete(`/schedules/${id}`);
  vi.useRealTimers();

  await feedback.check();
  ready.say("@ridealong rename it");
  expect(await feedback.check()).toEqual([]);
  expect((await feedback.read()).pullRequests).toMatchObject([{ code: "budget.spent" }]);
  await api.patch(`/projects/${projectId}`, { monthlyBudgetUsd: 100 });
  expect(await feedback.settle()).toHaveLength(1);
});
