import { RateLimited } from "../forges/rate-limit.ts";
import { Problem } from "../protocol/problem.ts";
import type { RunsContext } from "../runs/context.ts";
import { isOutage } from "../store/failures.ts";
import type { Reader, Tx } from "../store/store.ts";
import { checkPullRequest } from "./check.ts";
import type { FeedbackContext } from "./conflict.ts";
import { checkIssues } from "./issues.ts";
import { say } from "./messages.ts";
import { listOptIns, type OptIn, optInOf } from "./settings.ts";
import { type AnyWatch, isOfIssues, lockWatch, type OpenWatch, openWatches, updateWatch } from "./watches.ts";

const CHECK_MS = 60_000;

/** A project's pull requests on one forge, or its issues. They share a token, so they are checked in turn and limited together. */
export interface Lane {
  key: string;
  dueAt: string;
  watches: OpenWatch[];
}

export async function listLanes(reader: Reader): Promise<Lane[]> {
  const lanes = new Map<string, Lane>();
  for (const projectId of (await listOptIns(reader)).keys()) {
    for (const watch of await openWatches(reader, projectId)) {
      const key = laneOf(watch);
      const lane = lanes.get(key) ?? { key, dueAt: watch.dueAt, watches: [] };
      lane.watches.push(watch);
      if (holdsLaneUntil(watch) > lane.dueAt) lane.dueAt = holdsLaneUntil(watch);
      lanes.set(key, lane);
    }
  }
  return [...lanes.values()];
}

export async function pollLane(context: FeedbackContext, lane: Lane, signal: AbortSignal): Promise<void> {
  const { store } = context;
  for (const listed of lane.watches) {
    const checkedAt = new Date().toISOString();
    if (listed.dueAt > checkedAt || signal.aborted) return;
    const claimed = await store.transact((tx) => claim(tx, listed, checkedAt));
    if (!claimed) return;

    const { watch, optIn } = claimed;
    let outcome: Partial<AnyWatch> = {
      checkedAt,
      lastError: undefined,
      code: undefined,
      params: undefined,
      limitedUntil: undefined,
    };
    try {
      await (isOfIssues(watch)
        ? checkIssues(context, watch, signal)
        : checkPullRequest(context, watch, optIn, signal));
    } catch (error) {
      outcome = signal.aborted || isOutage(error) ? {} : { checkedAt, ...failureOf(context, watch, error) };
    }
    await store.transact((tx) => updateWatch(tx, watch, { ...outcome, checkingUntil: undefined }));
  }
}

/**
 * Takes the lane for one check. Undefined when the lane is not as it was listed, so that it is listed again. The next
 * check is set before this one starts, so that a wake-up during it stands.
 */
async function claim(
  tx: Tx,
  listed: AnyWatch,
  now: string,
): Promise<{ watch: AnyWatch; optIn: OptIn } | undefined> {
  const watch = await lockWatch(tx, listed);
  const optIn = await optInOf(tx, listed.projectId);
  if (!optIn || !watch?.dueAt || watch.dueAt > now) return undefined;
  const others = await openWatches(tx, watch.projectId);
  if (others.some((other) => holdsLaneUntil(other) > now && laneOf(other) === laneOf(watch)))
    return undefined;

  // On the same beat for the whole project, so that it takes one round and not one for each pull request.
  const beatMs = optIn.pollSeconds * 1000;
  const nextBeat = (Math.floor(Date.parse(now) / beatMs) + 1) * beatMs;
  await updateWatch(tx, watch, {
    dueAt: new Date(nextBeat).toISOString(),
    checkingUntil: new Date(Date.parse(now) + CHECK_MS).toISOString(),
  });
  return { watch, optIn };
}

function failureOf(
  { logger }: RunsContext,
  { runId }: AnyWatch,
  error: unknown,
): Pick<AnyWatch, "lastError" | "code" | "params" | "limitedUntil"> {
  if (!(error instanceof Problem)) logger.error({ err: error, runId }, "could not check for feedback");
  const { text, code, params } = error instanceof Problem ? error.said : say("feedback.unexpected_error");
  return {
    lastError: text,
    code,
    params,
    limitedUntil: error instanceof RateLimited ? error.until : undefined,
  };
}

function laneOf(watch: AnyWatch): string {
  return `${watch.projectId} ${isOfIssues(watch) ? watch.key : new URL(watch.url).origin}`;
}

function holdsLaneUntil({ limitedUntil = "", checkingUntil = "" }: AnyWatch): string {
  return limitedUntil > checkingUntil ? limitedUntil : checkingUntil;
}
