import { shrink } from "../store/sqlite/shrink.ts";
import type { Tx } from "../store/store.ts";
import { type Service, startTicker } from "../store/ticker.ts";
import { pruneUpgradeBackups } from "../store/upgrade-backups.ts";
import type { WorkerContext } from "../worker/context.ts";
import { type Folders, pruneCaches } from "./caches.ts";
import { collectCaches } from "./collect.ts";
import { finishRemovals } from "./remove.ts";
import { keepReserve, withReserve } from "./reserve.ts";
import { retireThreads } from "./threads.ts";

const TOPIC = "retention";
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
  const { store, dataDir, logger } = context;
  const before = (days: number | undefined): number => (days ? Date.now() - days * DAY_MS : 0);
  let nextSweep = 0;

  async function sweep(signal: AbortSignal): Promise<void> {
    const now = Date.now();
    pruneUpgradeBackups(dataDir);
    const caches = await pruneCaches(context, before(keepDays.caches));
    const cutoffs = { runs: before(keepDays.runs), contents: before(keepDays.contents) };
    const { deletedRuns, expiredRuns } = await retireThreads(context, cutoffs, signal);
    if (caches + deletedRuns + expiredRuns > 0)
      logger.info({ deletedRuns, expiredRuns, caches }, "retention removed old data");
    nextSweep = now + SWEEP_EVERY_MS;
  }

  return startTicker(context, TOPIC, async (signal) => {
    await withReserve(dataDir, async () => {
      if (Date.now() >= nextSweep) await sweep(signal);
      await finishRemovals(store, signal);
      await shrink(store, signal);
    });
    if (store.dialect === "sqlite") await keepReserve(dataDir);
    await collectCaches(context, before(keepDays.caches), signal);
    return undefined;
  });
}

/** A transaction that deletes something. It works on a full disk, and what it leaves is cleared up at once. */
export async function transactRemoval<Result>(
  { store, wakeups, dataDir }: Pick<WorkerContext & Folders, "store" | "wakeups" | "dataDir">,
  remove: (tx: Tx) => Promise<Result>,
): Promise<Result> {
  const result = await withReserve(dataDir, () => store.transact(remove));
  wakeups.publish(TOPIC, { kind: "changed" });
  return result;
}
