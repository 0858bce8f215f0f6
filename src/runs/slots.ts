import { lockProject } from "../projects/projects.ts";
import { hasEnded, type RunState } from "../protocol/state.ts";
import type { Tx } from "../store/store.ts";
import type { Entry, RunLog } from "./log.ts";

/** Starts queued runs, oldest first, until the project's slots are taken. A waiting run keeps its slot. */
export async function fillSlots(log: RunLog, tx: Tx, projectId: string): Promise<void> {
  const { maxConcurrentRuns } = await lockProject(tx, projectId);
  const runs = tx.db.selectFrom("runs").where("project_id", "=", projectId);
  const { taken } = await runs
    .select(({ fn }) => fn.countAll().as("taken"))
    .where("status", "in", ["running", "waiting"])
    .executeTakeFirstOrThrow();
  const free = maxConcurrentRuns - Number(taken);
  if (free <= 0) return;

  const next = await runs.select("id").where("status", "=", "queued").orderBy("number").limit(free).execute();
  for (const { id } of next) await log.append(tx, await log.read(tx, id), [{ type: "started" }]);
}

export type Decide = (state: RunState) => readonly Entry[];

/** Reads a run, decides and appends. A run that ends hands its slot on in the same transaction. */
export async function changeRun(log: RunLog, tx: Tx, runId: string, decide: Decide): Promise<RunState> {
  const before = await log.read(tx, runId);
  const after = await log.append(tx, before, decide(before));
  if (hasEnded(after) && !hasEnded(before)) await fillSlots(log, tx, after.created.projectId);
  return after;
}
