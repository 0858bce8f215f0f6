import { type Service, startTicker } from "../store/ticker.ts";
import type { WorkerContext } from "../worker/context.ts";
import { type Folders, pruneCaches } from "./caches.ts";
import { retireThreads } from "./threads.ts";

const DAY_MS = 24 * 3_600_000;
const SWEEP_EVERY_MS = 3_600_000;

/** Left out, a thing is kept for ever. */
export interface KeepDays {
  runs?: number;
  contents?: number;
  caches: number;
}

/** Sweeps at the start and then hourly. Every process does, since each has caches of its own. */
export function startRetention(context: WorkerContext & Folders, keepDays: KeepDays): Service {
  let nextSweep = 0;
  return startTicker(context, "retention", async (signal) => {
    const now = Date.now();
    if (now < nextSweep) return undefined;
    const before = (days: number | undefined): number => (days ? now - days * DAY_MS : 0);

    // Caches come first: on a full disk they make the room that deleting rows needs.
    const caches = await pruneCaches(context, before(keepDays.caches));
    const cutoffs = { runs: before(keepDays.runs), contents: before(keepDays.contents) };
    const { deletedRuns, expiredRuns } = await retireThreads(context, cutoffs, signal);
    if (caches + deletedRuns + expiredRuns > 0)
      context.logger.info({ deletedRuns, expiredRuns, caches }, "retention removed old data");
    nextSweep = now + SWEEP_EVERY_MS;
    return undefined;
  });
}
