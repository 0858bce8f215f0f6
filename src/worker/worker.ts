import { setTimeout as sleep } from "node:timers/promises";
import { type Claim, claimRun, Superseded } from "../runs/claim.ts";
import { DUE_TOPIC } from "../runs/log.ts";
import type { FollowingService } from "../runs/outbox.ts";
import type { Job, Jobs } from "../store/jobs/jobs.ts";
import { RETRY_MS, startTicker } from "../store/ticker.ts";
import { advanceRun } from "./advance.ts";
import type { WorkerContext } from "./context.ts";
import { watchForInterruptions } from "./interruptions.ts";

interface Worker extends FollowingService {
  /** Once the process is draining, resolves when every run in hand has been let go. */
  drained(): Promise<void>;
}

interface InHand {
  claim?: Claim;
  interrupt(): void;
  done: Promise<void>;
}

/** Advances the due runs that it gets jobs for. Stopping drops the work in hand: it is all in the log. */
export function startWorker(context: WorkerContext, jobs: Jobs): Worker {
  const { store, wakeups, logger, draining } = context;
  const inHand = new Map<string, InHand>();

  function begin(job: Job): void {
    const { runId } = job;
    const controller = new AbortController();
    const { signal } = controller;
    const interrupt = (): void => controller.abort(new Superseded());
    job.lost.addEventListener("abort", () => {
      logger.warn({ runId }, "lost the run's job; leaving it to the next worker");
      interrupt();
    });
    // This is what makes a cancel or a rewind take effect in the middle of a reply.
    const unsubscribe = wakeups.subscribe(runId, ({ kind }) => kind === "interrupted" && interrupt());

    const done = claimRun(context.log, store, job)
      .then((claim) => {
        logger.debug({ runId }, "claimed the run");
        held.claim = claim;
        return advanceRun(context, claim, signal);
      })
      .catch(async (error: unknown) => {
        if (signal.aborted || error instanceof Superseded) return;
        logger.error({ err: error, runId }, "could not advance the run; trying again shortly");
        if (!draining.aborted) await sleep(RETRY_MS, undefined, { signal }).catch(() => undefined);
      })
      .then(async () => {
        unsubscribe();
        await job.finish();
        inHand.delete(runId);
        wakeups.publish(DUE_TOPIC, { kind: "changed" });
      });
    const held: InHand = { interrupt, done };
    inHand.set(runId, held);
  }

  const ticker = startTicker(
    context,
    DUE_TOPIC,
    async () => {
      if (draining.aborted) return undefined;
      const now = new Date().toISOString();
      const runs = store.db.selectFrom("runs");
      const due = await runs.select("id").where("due_at", "<=", now).execute();
      for (const job of await jobs.take(due.map(({ id }) => id).filter((id) => !inHand.has(id)))) {
        // Another process may offer a run whose earlier job is still winding down here.
        if (inHand.has(job.runId)) await job.finish();
        else begin(job);
      }
      return (
        await runs.select("due_at").where("due_at", ">", now).orderBy("due_at").limit(1).executeTakeFirst()
      )?.due_at;
    },
    jobs.pollMs,
  );
  const watcher = watchForInterruptions(context, inHand);
  const allLetGo = async (): Promise<void> =>
    void (await Promise.all([...inHand.values()].map(({ done }) => done)));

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
    async drained() {
      await ticker.stop();
      await allLetGo();
    },
    async stop() {
      await Promise.all([ticker.stop(), watcher.stop()]);
      for (const { interrupt } of inHand.values()) interrupt();
      await allLetGo();
    },
  };
}
