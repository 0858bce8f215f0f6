import { setTimeout as sleep } from "node:timers/promises";
import { Superseded } from "../runs/claim.ts";
import { DUE_TOPIC } from "../runs/log.ts";
import type { FollowingService } from "../runs/outbox.ts";
import { RETRY_MS, startTicker } from "../store/ticker.ts";
import { advanceRun } from "./advance.ts";
import type { WorkerContext } from "./context.ts";

/** Advances every run that is due. Stopping drops the work in hand: it is all in the log, for the next start. */
export function startWorker(context: WorkerContext): FollowingService {
  const { store, wakeups, logger } = context;
  const active = new Map<string, { interrupt(): void; done: Promise<void> }>();

  function begin(runId: string): void {
    const controller = new AbortController();
    const { signal } = controller;
    const interrupt = (): void => controller.abort(new Superseded());
    // This is what makes a cancel or a rewind take effect in the middle of a reply.
    const unsubscribe = wakeups.subscribe(runId, ({ kind }) => kind === "interrupted" && interrupt());
    const done = advanceRun(context, runId, signal)
      .catch(async (error: unknown) => {
        if (signal.aborted || error instanceof Superseded) return;
        logger.error({ err: error, runId }, "could not advance the run; trying again shortly");
        await sleep(RETRY_MS, undefined, { signal }).catch(() => undefined);
      })
      .finally(() => {
        unsubscribe();
        active.delete(runId);
        wakeups.publish(DUE_TOPIC, { kind: "changed" });
      });
    active.set(runId, { interrupt, done });
  }

  const ticker = startTicker(context, DUE_TOPIC, async () => {
    const now = new Date().toISOString();
    const runs = store.db.selectFrom("runs");
    for (const { id } of await runs.select("id").where("due_at", "<=", now).execute()) {
      if (!active.has(id)) begin(id);
    }
    return (
      await runs.select("due_at").where("due_at", ">", now).orderBy("due_at").limit(1).executeTakeFirst()
    )?.due_at;
  });

  return {
    // A run that is cancelled may never come to a worker again, so its commits are let go here.
    async follow(tx, { runId, kind }) {
      const { status, created } = await context.log.read(tx, runId);
      if (kind !== "ended" || status !== "cancelled") return;
      tx.afterCommit(() => {
        context.caches
          .of(created.projectId)
          .unpin(runId)
          .catch((error: unknown) => logger.warn({ err: error, runId }, "could not unpin"));
      });
    },
    async stop() {
      await ticker.stop();
      for (const { interrupt } of active.values()) interrupt();
      await Promise.all([...active.values()].map(({ done }) => done));
    },
  };
}
