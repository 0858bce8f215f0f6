import pg from "pg";
import { fromKysely, PgBoss } from "pg-boss";
import type { Logger } from "pino";
import { messageOf, Problem } from "../../protocol/problem.ts";
import { countPeers } from "../peers.ts";
import type { Store } from "../store.ts";
import { LEASE_SECONDS, startHeartbeats } from "./heartbeats.ts";
import type { Job, Jobs } from "./jobs.ts";

const QUEUE = "advance-run";
const QUEUE_OPTIONS = {
  // One job for each run, waiting or active.
  policy: "exclusive",
  heartbeatSeconds: LEASE_SECONDS,
  // Jobs expire despite their heartbeats. This is the latest that pg-boss allows.
  expireInSeconds: 14 * 86_400,
  // A run whose job is lost gets a new one, so that a job's id never names two workers.
  retryLimit: 0,
  deleteAfterSeconds: 3_600,
};
const POLL_MS = 1_000;
const TIMEOUT_MS = 10_000;

/**
 * Hands each due run to one of the processes on a database. pg-boss's own workers poll, one loop for each job
 * in hand, so this fetches when it is woken instead.
 */
export async function connectJobs(databaseUrl: string, store: Store, logger: Logger): Promise<Jobs> {
  const { boss, close } = await startBoss(databaseUrl, logger);
  const heartbeats = startHeartbeats(async (ids) => (await boss.touch(QUEUE, ids)).settled ?? [], logger);
  /** Since when there have been due runs that this process left to others. */
  let leftSince: number | undefined;

  function hold(id: string, runId: string, since: number): Job {
    return {
      runId,
      lost: heartbeats.add(id, since),
      isHeld: async ({ db }) => (await boss.touch(QUEUE, id, { db: fromKysely(db) })).affected > 0,
      async finish() {
        heartbeats.remove(id);
        await boss
          .deleteJob(QUEUE, id)
          .catch((error: unknown) =>
            logger.warn({ reason: messageOf(error), runId }, "left a job to expire"),
          );
      },
    };
  }

  /** An even share of all that is due. About once a second, also what the dead, frozen or stopping have left. */
  async function roomAmong(wanted: number): Promise<number> {
    if (leftSince !== undefined && performance.now() - leftSince > 0.9 * POLL_MS) {
      leftSince = undefined;
      await boss.supervise(QUEUE);
      return wanted;
    }
    const { processes } = await countPeers(store);
    return Math.ceil((wanted + heartbeats.count) / processes) - heartbeats.count;
  }

  async function fetchAmong(runIds: readonly string[]): Promise<Job[]> {
    const batchSize = runIds.length > 0 ? await roomAmong(runIds.length) : 0;
    if (batchSize <= 0) return [];
    await boss.insert(
      QUEUE,
      runIds.map((runId) => ({ singletonKey: runId, data: { runId } })),
    );
    const since = performance.now();
    const fetched = await boss.fetch<{ runId: string }>(QUEUE, { batchSize });
    return fetched.map(({ id, data }) => hold(id, data.runId, since));
  }

  return {
    async take(runIds) {
      const jobs = await fetchAmong(runIds);
      leftSince = jobs.length < runIds.length ? (leftSince ?? performance.now()) : undefined;
      return jobs;
    },
    pollMs: POLL_MS,
    close() {
      heartbeats.stop();
      return close();
    },
  };
}

async function startBoss(
  connectionString: string,
  logger: Logger,
): Promise<{ boss: PgBoss; close(): Promise<void> }> {
  // A pool of its own, so that no heartbeat waits behind the runs' queries.
  const pool = new pg.Pool({
    connectionString,
    application_name: "ridealong jobs",
    max: 3,
    connectionTimeoutMillis: TIMEOUT_MS,
    query_timeout: TIMEOUT_MS,
  });
  const report = (error: unknown): void => logger.debug({ reason: messageOf(error) }, "jobs met an error");
  const boss = new PgBoss({
    db: { executeSql: (text, values) => pool.query(text, values) },
    schema: "ridealong_jobs",
    supervise: false,
    monitorIntervalSeconds: 1,
    monitorVacuum: false,
    reindex: false,
    schedule: false,
    registerInstance: false,
    openTelemetry: { enabled: false },
  });
  pool.on("error", report);
  boss.on("error", report);

  async function close(): Promise<void> {
    await boss.stop({ graceful: false });
    await pool.end();
  }

  try {
    await boss.start();
    await boss.createQueue(QUEUE, QUEUE_OPTIONS);
    return { boss, close };
  } catch (error) {
    await close();
    throw new Problem(
      "invalid",
      `The job queue cannot be set up: ${messageOf(error)}. The user in RIDEALONG_DATABASE_URL must own the database, or have CREATE on it.`,
      { cause: error },
    );
  }
}
