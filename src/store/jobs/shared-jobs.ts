import { fromKysely, PgBoss } from "pg-boss";
import type { Logger } from "pino";
import { messageOf, Problem } from "../../protocol/problem.ts";
import { sayToOperator } from "../messages.ts";
import { countPeers } from "../postgres/peers.ts";
import { createPool } from "../postgres/pool.ts";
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
  const { boss, close } = await startBoss(databaseUrl, store, logger);
  const heartbeats = startHeartbeats(async (ids) => (await boss.touch(QUEUE, ids)).settled ?? [], logger);
  let firstSeen = new Map<string, number>();
  let checkedAt = -Infinity;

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

  /** Once in each poll at most, the runs that have been left to others since the one before. */
  function toCheckOn(runIds: readonly string[]): string[] {
    const now = performance.now();
    const isLongAgo = (time = now): boolean => now - time > 0.9 * POLL_MS;
    firstSeen = new Map(runIds.map((id) => [id, firstSeen.get(id) ?? now]));
    const left = isLongAgo(checkedAt) ? runIds.filter((id) => isLongAgo(firstSeen.get(id))) : [];
    if (left.length > 0) checkedAt = now;
    return left;
  }

  async function offer(runIds: readonly string[]): Promise<void> {
    await boss.insert(
      QUEUE,
      runIds.map((runId) => ({ singletonKey: runId, data: { runId } })),
    );
  }

  /** How many of these runs nobody has, because a process is dead, frozen or stopping. */
  async function countStranded(runIds: readonly string[]): Promise<number> {
    if (runIds.length === 0) return 0;
    await boss.supervise(QUEUE);
    await offer(runIds);
    const queued = await boss.findJobs<{ runId: string }>(QUEUE, { queued: true });
    return queued.filter(({ data }) => runIds.includes(data.runId)).length;
  }

  return {
    async take(runIds) {
      const stranded = await countStranded(toCheckOn(runIds));
      if (runIds.length === 0) return [];
      const { processes } = await countPeers(store);
      const share = Math.ceil((runIds.length + heartbeats.count) / processes);
      const batchSize = Math.max(stranded, share - heartbeats.count);
      if (batchSize === 0) return [];

      await offer(runIds);
      const since = performance.now();
      const fetched = await boss.fetch<{ runId: string }>(QUEUE, { batchSize });
      return fetched.map(({ id, data }) => hold(id, data.runId, since));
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
  store: Store,
  logger: Logger,
): Promise<{ boss: PgBoss; close(): Promise<void> }> {
  // A pool of its own, so that no heartbeat waits behind the runs' queries.
  const pool = createPool({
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
  boss.on("error", report);

  async function close(): Promise<void> {
    await boss.stop({ graceful: false });
    await pool.end();
  }

  try {
    await boss.start();
    await boss.createQueue(QUEUE, QUEUE_OPTIONS);
    // A process that starts alone, as after a crash, need not wait for the old jobs to lapse.
    if ((await countPeers(store)).processes === 1) await boss.deleteAllJobs(QUEUE);
    return { boss, close };
  } catch (error) {
    await close();
    throw new Problem("invalid", sayToOperator("postgres.no_job_queue", { detail: messageOf(error) }), {
      cause: error,
    });
  }
}
