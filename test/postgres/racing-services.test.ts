import { expect, it, onTestFinished } from "vitest";
import { openStoreOf } from "../support/database.ts";
import { startWithFeedback } from "../support/feedback.ts";
import { withSecondServer } from "../support/second-server.ts";
import { startWithProject } from "../support/server.ts";
import { ask } from "../support/steps.ts";
import { startReceiver } from "../support/webhook-receiver.ts";

async function storeOf({ dataDir }: { dataDir: string }) {
  const store = await openStoreOf(dataDir);
  onTestFinished(store.close);
  return store;
}

it("fires each slot once, and counts each ending once", async () => {
  const ready = await withSecondServer(await startWithProject({ project: { maxConcurrentRuns: 8 } }));
  const { api, projectId, profileId, atOnce } = ready;
  const { db } = await storeOf(ready);
  const input = { name: "Tidy", task: "Tidy up", profileId, cron: "30 2 29 2 *", timeZone: "UTC" };
  const path = `/projects/${projectId}/schedules`;
  const schedules = await atOnce(6, (each) => each.post(path, input));

  await db.updateTable("schedules").set({ due_at: new Date().toISOString() }).execute();
  await atOnce(2, (each) => each.patch(`/schedules/${schedules[0].id}`, { name: "Wakes both servers" }));

  // The model has no script, so each run fails.
  await expect.poll(async () => (await api.get("/runs?status=failed")).items).toHaveLength(6);
  await expect.poll(() => db.selectFrom("outbox").selectAll().execute()).toEqual([]);
  expect((await api.get(path)).items).toMatchObject(Array(6).fill({ failuresInARow: 1 }));
  expect(await db.selectFrom("firings").selectAll().execute()).toHaveLength(6);
  expect((await api.get("/runs")).items).toHaveLength(6);
});

it("sends each notification once, and one at a time to a channel", async () => {
  const ready = await withSecondServer(await startWithProject({ project: { maxConcurrentRuns: 6 } }));
  const { api, model, projectId, profileId, atOnce } = ready;
  const [prompt, hanging] = [await startReceiver(), await startReceiver()];
  hanging.otherwise = "hang";
  const channels = `/projects/${projectId}/channels`;
  const { id } = await api.post(channels, { kind: "webhook", url: prompt.url });
  await api.post(channels, { kind: "webhook", url: hanging.url });
  model.respond(() => ask());

  const runs = await atOnce(6, (each) => each.post("/runs", { projectId, profileId, task: "Ask" }));

  await expect
    .poll(async () => (await api.get(`${channels}/${id}/deliveries`)).items)
    .toMatchObject(Array(6).fill({ status: "delivered", attempts: 1 }));
  const told = prompt.notifications().map(({ data }) => data.run?.id);
  expect(told.sort()).toEqual(runs.map((run) => run.id).sort());
  expect(hanging.requests).toHaveLength(1);
});

it("reads a pull request from one server, and acts on a mention once", async () => {
  const { forge, feedback, openPullRequest, say, work } = await withSecondServer(await startWithFeedback());
  await openPullRequest();
  const settings = { pollSeconds: 3_600 };
  const reads = () => forge.requests.filter(({ path }) => path.endsWith("/pulls/1")).length;

  await feedback.check(settings);
  const earlier = reads();
  for (let round = 0; round < 5; round++) await feedback.check(settings);
  expect(reads() - earlier).toBe(5);

  work();
  say("@ridealong Rename it.");
  await feedback.settle(settings);
  expect(await feedback.settle(settings)).toMatchObject([{ status: "succeeded" }]);
});
