import { RateLimited } from "../forges/rate-limit.ts";
import { Problem } from "../protocol/problem.ts";
import type { RunsContext } from "../runs/context.ts";
import type { Reader, Tx } from "../store/store.ts";
import { checkPullRequest } from "./check.ts";
import { listOptIns, type OptIn, optInOf } from "./settings.ts";
import { lockWatch, type OpenWatch, openWatches, updateWatch, type Watch } from "./watches.ts";

const UNEXPECTED = "Ridealong met an unexpected error, and will try again. The server's log has the details.";

/** A project's pull requests on one forge. They share a token, so they are checked in turn and limited together. */
export interface Lane {
  key: string;
  dueAt: string;
  watches: OpenWatch[];
}

export async function listLanes(reader: Reader): Promise<Lane[]> {
  const lanes = new Map<string, Lane>();
  for (const projectId of (await listOptIns(reader)).keys()) {
    for (const watch of await openWatches(reader, projectId)) {
      const key = `${projectId} ${new URL(watch.url).origin}`;
      const lane = lanes.get(key) ?? { key, dueAt: watch.dueAt, watches: [] };
      lane.watches.push(watch);
      if (watch.limitedUntil && watch.limitedUntil > lane.dueAt) lane.dueAt = watch.limitedUntil;
      lanes.set(key, lane);
    }
  }
  return [...lanes.values()];
}

export async function pollLane(context: RunsContext, { watches }: Lane, signal: AbortSignal): Promise<void> {
  const { store, logger } = context;
  for (const listed of watches) {
    const checkedAt = new Date().toISOString();
    if (listed.dueAt > checkedAt) return;
    const claimed = await store.transact((tx) => claim(tx, listed, checkedAt));
    if (!claimed) continue;

    const { watch, optIn } = claimed;
    let outcome: Pick<Watch, "lastError" | "limitedUntil"> = {
      lastError: undefined,
      limitedUntil: undefined,
    };
    try {
      await checkPullRequest(context, watch, optIn, signal);
    } catch (error) {
      if (signal.aborted) return;
      if (!(error instanceof Problem))
        logger.error({ err: error, runId: watch.runId }, "could not check a pull request");
      outcome = {
        lastError: error instanceof Problem ? error.message : UNEXPECTED,
        limitedUntil: error instanceof RateLimited ? error.until : undefined,
      };
    }
    await store.transact((tx) => updateWatch(tx, watch, { checkedAt, ...outcome }));
    if (outcome.limitedUntil || signal.aborted) return;
  }
}

/** Sets the next check before this one starts, so that a wake-up during it stands, and no other server repeats it. */
async function claim(
  tx: Tx,
  listed: Watch,
  now: string,
): Promise<{ watch: Watch; optIn: OptIn } | undefined> {
  const watch = await lockWatch(tx, listed);
  const optIn = await optInOf(tx, listed.projectId);
  if (!optIn || !watch?.dueAt || watch.dueAt > now) return undefined;

  // On the same beat for the whole project, so that it takes one round and not one for each pull request.
  const beatMs = optIn.pollSeconds * 1000;
  const nextBeat = (Math.floor(Date.parse(now) / beatMs) + 1) * beatMs;
  await updateWatch(tx, watch, { dueAt: new Date(nextBeat).toISOString() });
  return { watch, optIn };
}
