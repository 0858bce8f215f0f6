import type { Logger } from "pino";
import { hasEnded, type RunState } from "../protocol/state.ts";
import { needOf } from "../protocol/view.ts";
import type { Store, Tx } from "../store/store.ts";
import type { Tables } from "../store/tables.ts";
import { type Service, startTicker } from "../store/ticker.ts";
import { isolated } from "../store/transaction.ts";
import type { Wakeups } from "../store/wakeups.ts";

export const OUTBOX_TOPIC = "outbox";
const BATCH = 50;

/** A moment in a run that other parts of the product act on. The run may have moved on since. */
export interface Milestone {
  runId: string;
  seq: number;
  kind: Tables["outbox"]["kind"];
}

export interface FollowingService extends Service {
  /** Hears each milestone exactly once, in the transaction that removes it. It may only use the database. */
  follow(tx: Tx, milestone: Milestone): Promise<void>;
}

/** Written with the events that cause it, so that runs need not know who follows them. */
export async function postMilestone(
  tx: Tx,
  wakeups: Wakeups,
  before: RunState,
  after: RunState,
): Promise<void> {
  const [was, is] = [needOf(before), needOf(after)];
  const isNewNeed = is && (is.since !== was?.since || is.reason !== was.reason);
  const kind = hasEnded(after) && !hasEnded(before) ? "ended" : isNewNeed ? "needs_you" : undefined;
  if (!kind) return;
  await tx.db
    .insertInto("outbox")
    .values({ run_id: after.id, seq: after.seq, kind, created_at: after.at })
    .execute();
  tx.afterCommit(() => wakeups.publish(OUTBOX_TOPIC, { kind: "changed" }));
}

export function startOutbox(
  context: { store: Store; wakeups: Wakeups; logger: Logger },
  followers: readonly FollowingService[],
): Service {
  return startTicker(context, OUTBOX_TOPIC, () =>
    context.store.transact(async (tx) => {
      const rows = await tx.db
        .selectFrom("outbox")
        .selectAll()
        .orderBy("created_at")
        .orderBy("seq")
        .limit(BATCH)
        .execute();
      for (const { run_id: runId, seq, kind } of rows) {
        await tx.db.deleteFrom("outbox").where("run_id", "=", runId).where("seq", "=", seq).execute();
        for (const follower of followers) {
          await isolated(tx, context.logger, () => follower.follow(tx, { runId, seq, kind }));
        }
      }
      return rows.length === BATCH ? new Date().toISOString() : undefined;
    }),
  );
}
