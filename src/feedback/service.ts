import { setTimeout as sleep } from "node:timers/promises";
import type { FollowingService } from "../runs/outbox.ts";
import { runsOfThread } from "../runs/thread.ts";
import { RETRY_MS, startTicker } from "../store/ticker.ts";
import type { FeedbackContext } from "./conflict.ts";
import { watchPullRequests } from "./discover.ts";
import { type Lane, listLanes, pollLane } from "./poll.ts";
import { DISCOVERY_TOPIC, listOptIns, optInOf } from "./settings.ts";
import { ISSUES, makeDue } from "./watches.ts";

const POLL_TOPIC = "feedback-poll";

/** Polls the pull requests and issues of projects that opted in, and turns their feedback into runs. */
export function startFeedback(context: FeedbackContext): FollowingService {
  const { store, log, wakeups, logger } = context;
  const polling = new Map<string, Promise<void>>();
  const wake = (topic: string): void => wakeups.publish(topic, { kind: "changed" });

  // It does not only wait to be woken: a pull request that is opened after its run ended has no milestone.
  const discovery = startTicker(context, DISCOVERY_TOPIC, async () => {
    const optIns = await listOptIns(store);
    if (optIns.size === 0) return undefined;
    for (const projectId of optIns.keys()) await store.transact((tx) => watchPullRequests(tx, projectId));
    wake(POLL_TOPIC);
    const seconds = Math.min(...[...optIns.values()].map(({ pollSeconds }) => pollSeconds));
    return new Date(Date.now() + seconds * 1000).toISOString();
  });

  async function poll(lane: Lane, signal: AbortSignal): Promise<void> {
    await pollLane(context, lane, signal).catch((error: unknown) => {
      logger.error({ err: error }, "could not poll for feedback; trying again shortly");
      return sleep(RETRY_MS, undefined, { signal }).catch(() => undefined);
    });
    polling.delete(lane.key);
    wake(POLL_TOPIC);
  }

  // Lanes are started and never awaited, so a forge that hangs holds up only its own.
  const poller = startTicker(context, POLL_TOPIC, async (signal) => {
    // Noted first, because a lane that ends during the read may have met a rate limit that the read missed.
    const busy = new Set(polling.keys());
    const idle = (await listLanes(store)).filter(({ key }) => !busy.has(key));
    const now = new Date().toISOString();
    for (const lane of idle) if (lane.dueAt <= now) polling.set(lane.key, poll(lane, signal));
    return idle
      .map(({ dueAt }) => dueAt)
      .filter((dueAt) => dueAt > now)
      .sort()[0];
  });

  return {
    async follow(tx, { runId, kind }) {
      const run = await log.read(tx, runId);
      const { projectId, issue } = run.created;
      if ((kind !== "ended" && !issue) || !(await optInOf(tx, projectId))) return;
      const thread = (await runsOfThread(log, tx, run)).map(({ id }) => id);
      await makeDue(tx, projectId, issue ? [...thread, ISSUES.runId] : thread);
      tx.afterCommit(() => wake(DISCOVERY_TOPIC));
    },
    async stop() {
      await Promise.all([discovery.stop(), poller.stop()]);
      await Promise.all(polling.values());
    },
  };
}
