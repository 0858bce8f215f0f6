import { matchTask } from "../architecture/match.ts";
import { readArchitecture } from "../architecture/store.ts";
import { lockProject } from "../projects/projects.ts";
import type { EventOf } from "../protocol/run/events.ts";
import { subjectOf } from "../protocol/run/sources.ts";
import type { RunState } from "../protocol/run/state.ts";
import { runsInSlots } from "../store/run-filters.ts";
import type { Reader, Tx } from "../store/store.ts";
import type { Entry, RunLog } from "./log.ts";
import { earlierRuns } from "./thread.ts";

// Who may start: the start gate, leases and slots. These span runs, so all is decided under the project's lock.

/** Takes a new run to the start gate at once, so that a hold shows without waiting for a slot. */
export async function admitRun(log: RunLog, tx: Tx, state: RunState): Promise<void> {
  await lockProject(tx, state.created.projectId);
  const next = await nextFor(log, tx, state);
  if (next.type === "held") await log.append(tx, state, [next]);
  else await fillSlots(log, tx, state.created.projectId);
}

/** Starts queued runs, oldest first, until the project's slots are taken. A waiting run keeps its slot. */
export async function fillSlots(log: RunLog, tx: Tx, projectId: string): Promise<void> {
  const { maxConcurrentRuns } = await lockProject(tx, projectId);
  const runs = tx.db.selectFrom("runs").where("project_id", "=", projectId);
  const { taken } = await runs
    .select(({ fn }) => fn.countAll().as("taken"))
    .where(runsInSlots)
    .executeTakeFirstOrThrow();

  for (let free = maxConcurrentRuns - Number(taken); free > 0; ) {
    const first = await runs
      .select("id")
      .where("status", "=", "queued")
      .orderBy("number")
      .limit(1)
      .executeTakeFirst();
    if (!first) return;
    const state = await log.read(tx, first.id);
    const next = await nextFor(log, tx, state);
    await log.append(tx, state, [next]);
    if (next.type === "started") free -= 1;
  }
}

/** Puts back in line each run whose overlap has gone. */
export async function liftHolds(log: RunLog, tx: Tx, projectId: string): Promise<void> {
  await lockProject(tx, projectId);
  const held = await tx.db
    .selectFrom("runs")
    .select("id")
    .where("project_id", "=", projectId)
    .where("status", "=", "awaiting_approval")
    .execute();
  for (const { id } of held) {
    const state = await log.read(tx, id);
    if ((await nextFor(log, tx, state)).type === "started")
      await log.append(tx, state, [{ type: "released" }]);
  }
}

/** What would happen to this run if a slot were free. */
async function nextFor(log: RunLog, reader: Reader, state: RunState): Promise<Entry> {
  const { projectId, profile } = state.created;
  const gate = state.startApproved ? "never" : profile.startGate;
  if (gate === "always") return { type: "held", overlaps: [] };

  // A follow-up may name nothing, so the earlier tasks are matched with it.
  const tasks = [state, ...(await earlierRuns(log, reader, state))]
    .map(({ created }) => subjectOf(created))
    .reverse();
  const { elementIds, leases } = matchTask(await readArchitecture(reader, projectId), tasks.join("\n\n"));
  const overlaps = gate === "on_overlap" ? await overlapsWith(reader, projectId, leases) : [];
  return overlaps.length > 0 ? { type: "held", overlaps } : { type: "started", elements: elementIds, leases };
}

async function overlapsWith(
  { db }: Reader,
  projectId: string,
  wanted: readonly string[],
): Promise<EventOf<"held">["overlaps"]> {
  if (wanted.length === 0) return [];
  const holders = await db
    .selectFrom("runs")
    .select(["id", "leases"])
    .where("project_id", "=", projectId)
    .where(runsInSlots)
    .where("leases", "is not", null)
    .execute();
  return holders.flatMap(({ id, leases }) => {
    const theirs: string[] = JSON.parse(leases ?? "[]");
    return theirs.filter((element) => wanted.includes(element)).map((element) => ({ runId: id, element }));
  });
}
