import type { RunLog } from "../runs/log.ts";
import { RESTORED_ROW } from "../store/rows.ts";
import { liveRuns } from "../store/run-filters.ts";
import type { Tx } from "../store/store.ts";

const RESTORE = { id: "restore", name: "ridealong restore" };

/**
 * At the first start on restored data, leaves the runs that have a connector to a person. What they wrote through
 * it after the backup is not in their logs, so they would write it again.
 */
export async function pauseRestoredRuns(log: RunLog, tx: Tx): Promise<void> {
  const { numDeletedRows } = await tx.db
    .deleteFrom("meta")
    .where("key", "=", RESTORED_ROW)
    .executeTakeFirstOrThrow();
  if (numDeletedRows === 0n) return;
  for (const { id } of await tx.db.selectFrom("runs").select("id").where(liveRuns).execute()) {
    const state = await log.lock(tx, id);
    if (state.created.connectorIds.length > 0 && !state.finish && !state.pausedBy)
      await log.append(tx, state, [{ type: "pause_requested", by: RESTORE }]);
  }
}
