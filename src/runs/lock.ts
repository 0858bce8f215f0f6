import { lockProject } from "../projects/projects.ts";
import { locked } from "../store/locks.ts";
import type { Tx } from "../store/store.ts";
import type { Tables } from "../store/tables.ts";

/**
 * Takes a run's row until the transaction ends. A run that holds a slot takes nothing else, so the steps of
 * different runs never wait for each other. Any other run can be started, released or continued by whoever has its
 * project's lock, so that lock comes first. Undefined when there is no such run.
 */
export async function lockRun(
  tx: Tx,
  runId: string,
): Promise<Pick<Tables["runs"], "epoch" | "claimed"> | undefined> {
  const run = tx.db.selectFrom("runs").where("id", "=", runId);
  const lock = run.select(["epoch", "claimed"]).$call(locked(tx));
  const inSlot = await lock.where("status", "in", ["running", "waiting"]).executeTakeFirst();
  if (inSlot) return inSlot;

  const found = await run.select("project_id").executeTakeFirst();
  if (!found) return undefined;
  await lockProject(tx, found.project_id);
  return lock.executeTakeFirst();
}
