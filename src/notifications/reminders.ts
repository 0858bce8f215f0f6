import type { RunsContext } from "../runs/context.ts";
import { DUE_TOPIC } from "../runs/log.ts";
import { maskState } from "../runs/masking.ts";
import { type Service, startTicker } from "../store/ticker.ts";
import { isolated } from "../store/transaction.ts";
import { reminderNews } from "./compose.ts";
import { notify } from "./deliveries.ts";

const LONGEST_NOTICE_MS = 10 * 60_000;
const SHORTEST_NOTICE_MS = 1_000;

/** When the last third of a wait begins, or its last ten minutes. Undefined for a wait too short to act in. */
export function reminderTime(until: string, waitLimitSeconds: number): number | undefined {
  const notice = Math.min(LONGEST_NOTICE_MS, Math.floor((waitLimitSeconds * 1_000) / 3));
  return notice < SHORTEST_NOTICE_MS ? undefined : Date.parse(until) - notice;
}

/** Reminders are read off the waiting runs and never planned ahead, so Extend and decisions have nothing to undo. */
export function startReminders(context: RunsContext): Service {
  return startTicker(context, DUE_TOPIC, async () => {
    const waiting = await context.store.db
      .selectFrom("runs")
      .select("id")
      .where("project_id", "in", (query) => query.selectFrom("channels").select("project_id"))
      .where("status", "=", "waiting")
      .execute();
    let next = Infinity;
    for (const { id } of waiting) next = Math.min(next, (await remind(context, id)) ?? Infinity);
    return next === Infinity ? undefined : new Date(next).toISOString();
  });
}

/** Returns the time of the run's reminder, if that is still to come. */
async function remind(context: RunsContext, runId: string): Promise<number | undefined> {
  const { store, log, logger } = context;
  const state = await log.read(store, runId);
  const { wait, created } = state;
  const time = wait && reminderTime(wait.until, created.profile.waitLimitSeconds);
  if (!wait || time === undefined) return undefined;
  if (time > Date.now()) return time;

  const leftMs = Date.parse(wait.until) - Date.now();
  if (leftMs <= 0) return undefined;
  const news = reminderNews(await maskState(store, state), wait.for, leftMs);
  await store.transact((tx) =>
    isolated(tx, logger, () => notify(context, tx, `reminder ${runId} ${wait.until}`, news)),
  );
  return undefined;
}
