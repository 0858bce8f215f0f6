import { setTimeout as sleep } from "node:timers/promises";
import { Superseded } from "../runs/claim.ts";
import { DUE_TOPIC } from "../runs/log.ts";
import { advanceRun } from "./advance.ts";
import type { WorkerContext } from "./context.ts";

/** Also the longest that a lost wake-up can delay a run. */
const LONGEST_SLEEP_MS = 30_000;
const RETRY_MS = 5_000;

export interface Worker {
  /** Drops what it is doing. Everything is in the log, so the next start picks it up. */
  stop(): Promise<void>;
}

/** Advances every run that is due. It keeps one timer, however many runs wait. */
export function startWorker(context: WorkerContext): Worker {
  const { store, logger } = context;
  const active = new Map<string, { controller: AbortController; done: Promise<void> }>();
  let timer: NodeJS.Timeout | undefined;
  let sweeping = Promise.resolve();
  let sweepIsQueued = false;
  let stopped = false;

  function wake(): void {
    if (sweepIsQueued || stopped) return;
    sweepIsQueued = true;
    sweeping = sweeping.then(async () => {
      sweepIsQueued = false;
      const sleepMs = await sweep().catch((error: unknown) => {
        logger.error({ err: error }, "could not look for due runs");
        return RETRY_MS;
      });
      clearTimeout(timer);
      timer = setTimeout(wake, sleepMs);
    });
  }

  /** Returns how long until the next run is due. */
  async function sweep(): Promise<number> {
    const now = new Date().toISOString();
    const runs = store.db.selectFrom("runs");
    const due = new Set((await runs.select("id").where("due_at", "<=", now).execute()).map(({ id }) => id));
    // This is what makes a cancel take effect in the middle of a reply.
    for (const [id, { controller }] of active) if (!due.has(id)) controller.abort(new Superseded());
    for (const id of due) if (!active.has(id)) begin(id);

    const next = await runs
      .select("due_at")
      .where("due_at", ">", now)
      .orderBy("due_at")
      .limit(1)
      .executeTakeFirst();
    return Math.min(LONGEST_SLEEP_MS, next?.due_at ? Date.parse(next.due_at) - Date.now() : Infinity);
  }

  function begin(runId: string): void {
    const controller = new AbortController();
    const { signal } = controller;
    const done = advanceRun(context, runId, signal)
      .catch(async (error: unknown) => {
        if (signal.aborted || error instanceof Superseded) return;
        logger.error({ err: error, runId }, "could not advance the run; trying again shortly");
        await sleep(RETRY_MS, undefined, { signal }).catch(() => undefined);
      })
      .finally(() => {
        active.delete(runId);
        wake();
      });
    active.set(runId, { controller, done });
  }

  const unsubscribe = context.wakeups.subscribe(DUE_TOPIC, wake);
  wake();

  return {
    async stop() {
      stopped = true;
      unsubscribe();
      await sweeping;
      clearTimeout(timer);
      for (const { controller } of active.values()) controller.abort(new Superseded());
      await Promise.all([...active.values()].map(({ done }) => done));
    },
  };
}
