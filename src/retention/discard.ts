import { withdrawConnectorsFrom } from "../connectors/store.ts";
import { lockProject } from "../projects/projects.ts";
import { Problem } from "../protocol/problem.ts";
import { isLive } from "../protocol/run/state.ts";
import type { RunLog } from "../runs/log.ts";
import { notFound } from "../store/rows.ts";
import type { Tx } from "../store/store.ts";
import { assertUnneeded } from "./dependents.ts";
import { say } from "./messages.ts";
import { removeProject, removeThread } from "./remove.ts";
import { isLatestOfSchedule } from "./still-needed.ts";
import { lockRuns } from "./threads.ts";

/** Deletes a run and its continuations because a person asks, even with work that retention would keep. */
export async function discardThread(log: RunLog, tx: Tx, runId: string): Promise<void> {
  const { projectId, threadId } = (await log.read(tx, runId)).created;
  if (threadId !== runId) {
    throw new Problem("conflict", say("deletion.continuation", { threadId }));
  }
  await lockProject(tx, projectId);
  const runs = await lockRuns(log, tx, threadId);
  if (runs.length === 0) throw notFound("run", runId);
  const live = runs.find(isLive);
  if (live) throw new Problem("conflict", say("deletion.still_live", { runId: live.id }));
  const runIds = runs.map(({ id }) => id);
  if (await isLatestOfSchedule(tx, projectId, runIds)) {
    throw new Problem("conflict", say("deletion.latest_of_schedule"));
  }
  await removeThread(tx, { projectId, threadId }, runIds);
}

export async function discardProject(tx: Tx, id: string): Promise<void> {
  await assertUnneeded(tx, "project", id);
  await withdrawConnectorsFrom(tx, id);
  await removeProject(tx, id);
}

export async function discardSetting(
  tx: Tx,
  noun: "provider" | "agent" | "profile" | "connector",
  id: string,
): Promise<void> {
  await assertUnneeded(tx, noun, id);
  await tx.db.deleteFrom(`${noun}s`).where("id", "=", id).execute();
}
