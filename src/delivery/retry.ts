import { setTimeout as sleep } from "node:timers/promises";
import type { Forge } from "../forges/forge.ts";
import { RateLimited } from "../forges/rate-limit.ts";
import { BranchNotSeen } from "../forges/refusal.ts";
import { Problem } from "../protocol/problem.ts";

const WAITS_MS = [500, 1_000, 2_000, 4_000, 8_000];
/** GitLab has been seen to take 40 seconds. */
const WAITS_FOR_BRANCH_MS = [...WAITS_MS, 15_000, 15_000, 15_000];
/** For attempts that fail by running out of time. */
const GIVE_UP_MS = 5 * 60_000;

/** Repeats `work` while the git host or the forge is out of reach. A rate limit has been waited for already. */
export async function retrying<T>(signal: AbortSignal, work: () => Promise<T>): Promise<T> {
  const deadline = Date.now() + GIVE_UP_MS;
  for (let attempt = 0; ; attempt++) {
    try {
      return await work();
    } catch (error) {
      const mayPass =
        error instanceof Problem && error.kind === "unreachable" && !(error instanceof RateLimited);
      const waitMs = (error instanceof BranchNotSeen ? WAITS_FOR_BRANCH_MS : WAITS_MS)[attempt];
      if (!mayPass || waitMs === undefined || Date.now() > deadline) throw error;
      await sleep(waitMs, undefined, { signal });
    }
  }
}

/** Each of these looks before it acts, or does the same again. */
export function retryingForge(forge: Forge, signal: AbortSignal): Forge {
  return {
    ...forge,
    getPullRequest: (...args) => retrying(signal, () => forge.getPullRequest(...args)),
    listReviewComments: (...args) => retrying(signal, () => forge.listReviewComments(...args)),
    openPullRequest: (...args) => retrying(signal, () => forge.openPullRequest(...args)),
    setBody: (...args) => retrying(signal, () => forge.setBody(...args)),
    setDraft: (...args) => retrying(signal, () => forge.setDraft(...args)),
    commentOnce: (...args) => retrying(signal, () => forge.commentOnce(...args)),
  };
}
