import { randomBytes } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pino } from "pino";
import { expect, it, onTestFinished, vi } from "vitest";
import { listProjects } from "../../src/projects/projects.ts";
import { discardProject, discardThread } from "../../src/retention/discard.ts";
import { finishRemovals } from "../../src/retention/remove.ts";
import { retireThreads } from "../../src/retention/threads.ts";
import { listRuns } from "../../src/runs/listing.ts";
import { createRunLog } from "../../src/runs/log.ts";
import { putBlob } from "../../src/store/blobs.ts";
import { hasRemovals, keptRuns } from "../../src/store/removals.ts";
import type { Store, Tx } from "../../src/store/store.ts";
import { createWakeups } from "../../src/store/wakeups.ts";
import { openStoreOf } from "../support/database.ts";
import { startWithFeedback } from "../support/feedback.ts";
import { type ReadyProject, startWithProject } from "../support/server.ts";
import { ask, finish, write, writeId } from "../support/steps.ts";
import { startReceiver } from "../support/webhook-receiver.ts";

const DAY_MS = 24 * 3_600_000;

/** Sweeps while the server is down, as if everything had happened before `cutoff`. Gives the ids that are left. */
async function sweep(ready: ReadyProject, cutoff = Date.now() + DAY_MS, inspect?: (store: Store) => unknown) {
  await ready.restart(async () => {
    const [store, wakeups] = [await openStoreOf(ready.dataDir), createWakeups()];
    const context = { store, wakeups, log: createRunLog(wakeups), logger: pino(), publicUrl: "" };
    await retireThreads(context, { runs: cutoff, contents: cutoff }, new AbortController().signal);
    await inspect?.(store);
    await store.close();
  });
  return (await ready.api.get("/runs")).items.map(({ id }: { id: string }) => id).sort();
}

function passDays({ restart }: ReadyProject, days: number) {
  onTestFinished(() => void vi.useRealTimers());
  const now = Date.now() + days * DAY_MS;
  return restart(() => vi.useFakeTimers({ toFake: ["Date"], now, shouldAdvanceTime: true }));
}

it("expires an old run's contents, says so wherever they are missed, and later deletes the run", async () => {
  const env = { RIDEALONG_KEEP_CONTENTS_DAYS: "30", RIDEALONG_KEEP_RUNS_DAYS: "90" };
  const ready = await startWithProject({ env });
  const { api, model, projectId } = ready;
  model.script(write("a.md"), finish("Added a file."));
  const { id } = await ready.run();
  const written = await writeId(api, id, "a.md");
  const reply = (await api.events(id)).find(({ type }) => type === "replied")?.seq;

  await passDays(ready, 31);
  const expired = await api.until(id, (run) => run.contentsExpiredAt);

  expect(expired).toMatchObject({ outcome: { summary: "Added a file." }, changes: { files: 1 } });
  const needingContents: [string, string, object?][] = [
    ["GET", `diff?writeId=${written}`],
    ["GET", "patch"],
    ["GET", "patch?scope=branch"],
    ["GET", "files"],
    ["GET", "image?path=README.md"],
    ["GET", "lines?path=README.md&line=1"],
    ["POST", "seen", { writeId: written }],
    ["GET", `calls/${reply}/0`],
    ["POST", "comments", { writeId: written, side: "new", line: 1, body: "Why?" }],
    ["POST", "continue", { instructions: "More." }],
    ["POST", "rewind", { writeId: written, instructions: "Again." }],
  ];
  for (const [method, path, body] of needingContents) {
    const { status, body: problem } = await api.send(method, `/runs/${id}/${path}`, body);
    expect([path, status, problem.detail]).toEqual([path, 410, expect.stringContaining("expired on")]);
  }
  await sweep(ready, 0, async ({ db }) => {
    expect(await db.selectFrom("blobs").selectAll().execute()).toEqual([]);
    expect(await db.selectFrom("events").select("seq").where("sealed", "is not", null).execute()).toEqual([]);
  });

  await passDays(ready, 60);
  await expect.poll(async () => (await api.send("GET", `/runs/${id}`)).status).toBe(404);
  const { items: memories } = await api.get(`/projects/${projectId}/memories`);
  expect(memories).toMatchObject([{ content: expect.stringContaining("Added a file.") }]);
  expect(memories[0]).not.toHaveProperty("runId");
});

it("keeps what is live, unpublished, noted for follow-up, or continued by a run that is kept, until it is deleted", async () => {
  const ready = await startWithProject();
  const { api, model, start, run } = ready;
  const publish = (path: string) => {
    model.script(write(path), finish());
    return run();
  };
  const cancelAfterWriting = async () => {
    model.script(write("unpublished.md"), ask());
    const { id } = await api.waiting((await start()).id);
    return api.post(`/runs/${id}/cancel`);
  };
  const goOn = async (id: string) => {
    model.script(finish());
    return api.ended((await api.post(`/runs/${id}/continue`, { instructions: "Go on." })).id);
  };

  await publish("plain.md");
  await goOn((await cancelAfterWriting()).id);
  const [noted, parent, unpublished] = [
    await publish("a.md"),
    await publish("b.md"),
    await cancelAfterWriting(),
  ];
  const note = { writeId: await writeId(api, noted.id, "a.md"), side: "new", line: 1, body: "Later." };
  await api.post(`/runs/${noted.id}/comments`, note);
  model.script(ask());
  const waiting = await api.waiting((await start()).id);
  const cutoff = Date.now();
  const recent = await goOn(parent.id);

  const alwaysKept = [noted.id, unpublished.id, waiting.id];
  expect(await sweep(ready, cutoff)).toEqual([...alwaysKept, parent.id, recent.id].sort());
  expect(await sweep(ready)).toEqual(alwaysKept.sort());
  expect((await api.send("GET", `/runs/${unpublished.id}/patch`)).text).toContain("+unpublished.md");

  const discard = async (id: string) => (await api.send("DELETE", `/runs/${id}`)).status;
  const heir = await goOn(noted.id);
  expect([await discard(waiting.id), await discard(heir.id)]).toEqual([409, 409]);
  expect([await discard(unpublished.id), await discard(noted.id)]).toEqual([204, 204]);
  expect((await api.get("/runs")).items).toMatchObject([{ id: waiting.id }]);
});

it("keeps a watched pull request, a failed publication and a schedule's latest run, and leaves no row dangling", async () => {
  const ready = await startWithFeedback();
  const { api, forge, feedback, projectId, profileId } = ready;
  const receiver = await startReceiver();
  await api.post(`/projects/${projectId}/channels`, { kind: "webhook", url: receiver.url });
  const timing = { cron: "30 2 29 2 *", timeZone: "UTC" };
  const fields = { name: "Tidy", task: "Tidy up", profileId, ...timing };
  const schedule = `/schedules/${(await api.post(`/projects/${projectId}/schedules`, fields)).id}`;
  const fire = async () => api.ended((await api.post(`${schedule}/run`)).id);

  ready.work();
  const merged = await fire();
  Object.assign(forge.pullRequests[0] ?? {}, { state: "merged" });
  ready.model.script(finish());
  const latest = await fire();
  const watched = await ready.openPullRequest();
  await feedback.check();
  forge.tokenMayWrite = false;
  const failed = await ready.openPullRequest();
  await expect.poll(() => receiver.notifications().some(({ data }) => data.run?.id === failed.id)).toBe(true);

  const left = await sweep(ready, undefined, async ({ db }) => {
    const tables = await db.introspection.getTables();
    for (const { name } of tables.filter(({ schema = "public" }) => schema === "public")) {
      // What a run cost is meant to outlive it.
      if (name.startsWith("usage_")) continue;
      const rows = await db
        .selectFrom(name as "meta")
        .selectAll()
        .execute();
      expect([name, JSON.stringify(rows).includes(merged.id)]).toEqual([name, false]);
    }
  });

  expect(left).toEqual([latest.id, watched.id, failed.id].sort());
  expect((await api.get(`${schedule}/history`)).items).toMatchObject([{ run: { id: latest.id } }]);
  expect((await api.send("DELETE", `/runs/${latest.id}`)).status).toBe(409);
});

/** Makes an ended run too large for one step, and gives its project many more like it. */
async function inflate(tx: Tx, runId: string, copies: number) {
  const run = await tx.db.selectFrom("runs").selectAll().where("id", "=", runId).executeTakeFirstOrThrow();
  const listed = await tx.db
    .selectFrom("run_list")
    .selectAll()
    .where("id", "=", runId)
    .executeTakeFirstOrThrow();
  for (let index = 0; index < 5; index++) await putBlob(tx, runId, `large-${index}`, randomBytes(1_500_000));
  for (let index = 0; index < copies; index++) {
    const id = `copy-${index}`;
    await tx.db
      .insertInto("runs")
      .values({ ...run, id, thread_id: id })
      .execute();
    await tx.db
      .insertInto("run_list")
      .values({ ...listed, id, thread_id: id })
      .execute();
    const events = [1, 2, 3].map((seq) => ({ run_id: id, seq, data: "{}", sealed: null }));
    await tx.db.insertInto("events").values(events).execute();
  }
}

async function rowCounts({ db }: Store) {
  const counts: Record<string, number> = {};
  for (const table of ["projects", "runs", "events", "blobs"] as const)
    counts[table] =
      (await db.selectFrom(table).select(db.fn.countAll().as("n")).execute()).map(({ n }) => Number(n))[0] ??
      0;
  return counts;
}

it.each(["run", "project", "contents"])(
  "has a large %s gone at once, deletes it in steps, and finishes after a kill between them",
  async (what) => {
    const ready = await startWithProject();
    const { api, model, projectId, dataDir } = ready;
    model.script(write("a.md"), finish());
    const { id } = await ready.run();
    const [wakeups, never] = [createWakeups(), new AbortController().signal];
    const log = createRunLog(wakeups);

    await ready.restart(async () => {
      const store = await openStoreOf(dataDir);
      await store.transact((tx) => inflate(tx, id, what === "project" ? 200 : 0));
      const context = { store, wakeups, log, logger: pino(), publicUrl: "" };
      if (what === "contents")
        await retireThreads(context, { runs: 0, contents: Date.now() + DAY_MS }, never);
      else
        await store.transact((tx) =>
          what === "run" ? discardThread(log, tx, id) : discardProject(tx, projectId),
        );

      let steps = 0;
      const killed: Store = {
        ...store,
        transact: (work) => (steps++ < 1 ? store.transact(work) : Promise.reject(new Error("killed"))),
      };
      await expect(finishRemovals(killed, never)).rejects.toThrow("killed");
      expect((await rowCounts(store)).blobs).toBeGreaterThan(0);
      const kept = await store.db.selectFrom("runs").select("id").where(keptRuns).execute();
      expect(kept).toEqual(what === "contents" ? [{ id }] : []);
      const admin = { id: "", name: "", email: "", isAdmin: true };
      expect((await listRuns(store, admin, { limit: 9 })).items).toHaveLength(kept.length);
      expect(await listProjects(store)).toHaveLength(what === "project" ? 0 : 1);
      await store.close();
    });

    expect((await api.send("GET", `/runs/${id}/patch`)).status).toBe(what === "contents" ? 410 : 404);
    expect((await api.send("GET", `/projects/${projectId}`)).status).toBe(what === "project" ? 404 : 200);
    let left = {};
    await expect
      .poll(
        async () => {
          let isGoingOn = true;
          await ready.restart(async () => {
            const store = await openStoreOf(dataDir);
            [isGoingOn, left] = [await hasRemovals(store), await rowCounts(store)];
            await store.close();
          });
          return isGoingOn;
        },
        { interval: 500 },
      )
      .toBe(false);
    expect(left).toMatchObject(
      what === "contents"
        ? { runs: 1, blobs: 0 }
        : { projects: what === "run" ? 1 : 0, runs: 0, events: 0, blobs: 0 },
    );
  },
);

it("starts no run in a project that is being deleted, even for a request that was let in before", async () => {
  const { api, model, run, restart, dataDir, projectId, profileId } = await startWithProject();
  model.script(finish(), ask());
  const { id } = await run();
  await restart(async () => {
    const store = await openStoreOf(dataDir);
    await store.transact((tx) => inflate(tx, id, 200));
    await store.close();
  });

  const replies = await Promise.all([
    api.send("DELETE", `/projects/${projectId}`),
    api.send("POST", "/runs", { projectId, profileId, task: "Too late" }),
  ]);

  expect(["204,404", "409,201"]).toContain(replies.map(({ status }) => status).join());
});

it("removes caches that are unused or whose project is gone, in an idle folder too, and spares a live run's", async () => {
  const ready = await startWithProject();
  const { api, model, dataDir, repository, projectId } = ready;
  const cacheOf = (id: string) => join(dataDir, "repositories", `${id}.git`);
  const useNewProject = async (name: string): Promise<string> => {
    const { id } = await api.post("/projects", { name, repository: { url: repository.path } });
    model.script(finish());
    await ready.run("Look", { projectId: id });
    return id;
  };
  const [unused, used] = [await useNewProject("Unused"), await useNewProject("Used")];
  model.script(ask());
  await api.waiting((await ready.start()).id);
  const setups = join(dataDir, "checks", "setups");
  const leftBehind = join(dataDir, "processes", "9");
  const leftCaches = [
    join(leftBehind, "repositories", "gone.git"),
    join(leftBehind, "checks", "setups", "gone-0"),
  ];

  await ready.restart(() => {
    for (const orphan of [cacheOf("gone"), join(setups, "gone-0")]) mkdirSync(orphan, { recursive: true });
    for (const [id, days] of Object.entries({ [unused]: 31, [projectId]: 31, [used]: 29, gone: 1 })) {
      const then = new Date(Date.now() - days * DAY_MS);
      utimesSync(cacheOf(id), then, then);
    }
    for (const cache of leftCaches) {
      mkdirSync(cache, { recursive: true });
      utimesSync(cache, 0, 0);
    }
    writeFileSync(join(leftBehind, "process.lock"), "");
  });

  await expect.poll(() => [cacheOf(unused), cacheOf("gone"), ...leftCaches].filter(existsSync)).toEqual([]);
  await ready.restart();
  expect([used, projectId].map(cacheOf).map(existsSync)).toEqual([true, true]);
  expect(readdirSync(setups)).toEqual([]);
  model.script(write("a.md"), finish());
  expect(await ready.run("Add", { projectId: unused })).toMatchObject({
    publication: { status: "published" },
  });
});
