import type { User } from "../protocol/accounts.ts";
import { Problem } from "../protocol/problem.ts";
import type { RunsContext } from "../runs/context.ts";
import type { RunLog } from "../runs/log.ts";
import { isOutage } from "../store/failures.ts";
import type { Tx } from "../store/store.ts";
import { countFailure } from "./failures.ts";
import { hasFired, type NewFiring, recordFiring } from "./history.ts";
import { type Standing, standingOf } from "./last-run.ts";
import { launch } from "./launch.ts";
import { lockIfThere, lockSchedule, type StoredSchedule, saveSchedule, upcomingSchedules } from "./rows.ts";
import { nextSlot } from "./timing.ts";

const AT_ONCE = 20;
/** Later than this, a slot was missed, not just slow. */
const ON_TIME_MS = 60_000;

type Result = Pick<NewFiring, "outcome" | "reason" | "runId">;

/** Fires the schedules that are due at `now`. Returns when the next one is due. */
export async function fireDue(
  context: RunsContext,
  now: Date,
  signal: AbortSignal,
): Promise<string | null | undefined> {
  const firings = (await upcomingSchedules(context.store, AT_ONCE)).map(async (schedule) => {
    const slot = schedule.dueAt;
    if (slot && slot <= now.toISOString()) await fireSlot(context, schedule, slot, now, signal);
  });
  for (const firing of await Promise.allSettled(firings))
    if (firing.status === "rejected") throw firing.reason;
  return (await upcomingSchedules(context.store, 1))[0]?.dueAt;
}

/** Obeys the same rules as a slot, but the run is the person's own, and they are told why not. Returns its id. */
export async function runNow(
  log: RunLog,
  tx: Tx,
  user: User,
  id: string,
  standing: Standing,
): Promise<string> {
  const launched = await launch(log, tx, await lockSchedule(tx, id), standing, user);
  if ("reason" in launched) throw new Problem("conflict", launched.reason);
  await recordFiring(tx, id, { at: new Date().toISOString(), catchUp: false, ...launched });
  return launched.runId;
}

async function fireSlot(
  context: RunsContext,
  seen: StoredSchedule,
  slot: string,
  now: Date,
  signal: AbortSignal,
): Promise<void> {
  const { store, log, logger } = context;
  const settle = (act: (tx: Tx, schedule: StoredSchedule) => Promise<Result>): Promise<void> =>
    store.transact(async (tx) => {
      const schedule = await takeSlot(tx, seen.id, slot, now);
      if (!schedule) return;
      const catchUp = now.getTime() - Date.parse(slot) > ON_TIME_MS;
      await recordFiring(tx, schedule.id, {
        at: now.toISOString(),
        slot,
        catchUp,
        ...(await act(tx, schedule)),
      });
    });

  try {
    const standing = await standingOf(context, seen, signal);
    await settle((tx, schedule) => launch(log, tx, schedule, standing));
  } catch (error) {
    // The slot is still due after either of these.
    if (signal.aborted || isOutage(error)) throw error;
    if (!(error instanceof Problem))
      logger.error({ err: error, scheduleId: seen.id }, "a schedule could not fire");
    const reason =
      error instanceof Problem
        ? error.message
        : "Ridealong met an unexpected error. The server's log has the details.";
    await settle(async (tx, schedule) => {
      await countFailure(context, tx, schedule, reason);
      return { outcome: "failed", reason };
    });
  }
}

/**
 * Moves the schedule on to its first slot after `now`, which is why any number of missed slots fire once.
 * Undefined when the slot is not this server's to fire: it was fired already, or the schedule has changed.
 */
async function takeSlot(tx: Tx, id: string, slot: string, now: Date): Promise<StoredSchedule | undefined> {
  const schedule = await lockIfThere(tx, id);
  if (schedule?.dueAt !== slot) return undefined;
  const moved = await saveSchedule(tx, {
    ...schedule,
    dueAt: nextSlot(schedule.settings, now).toISOString(),
  });
  return (await hasFired(tx, id, slot)) ? undefined : moved;
}
