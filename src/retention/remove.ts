import { sql } from "kysely";
import { forgetSources } from "../memory/memories.ts";
import type { RunState } from "../protocol/run/state.ts";
import type { RunLog } from "../runs/log.ts";
import { endRemoval, hasRemovals, noteRemoval, type Removal, takeRemoval } from "../store/removals.ts";
import type { Store, Tx } from "../store/store.ts";

// One transaction makes a thing gone for everyone. Its rows follow in steps, each a short transaction that needs
// little room. The first step is taken at once, and for most things it is also the last.

const STEP_RUNS = 25;
const STEP_ROWS = 500;
const STEP_BYTES = 2 * 1024 * 1024;

/** Leaves the runs' events: their plans, feeds, comments, outcomes and the lists of what they changed. */
export async function expireContents(
  log: RunLog,
  tx: Tx,
  threadId: string,
  runs: readonly RunState[],
): Promise<void> {
  for (const run of runs) await log.append(tx, run, [{ type: "contents_expired" }]);
  await begin(tx, { kind: "contents", id: threadId });
}

/** What the runs taught the project stays in its memory. */
export async function removeThread(
  tx: Tx,
  { projectId, threadId }: { projectId: string; threadId: string },
  runIds: string[],
): Promise<void> {
  await forgetSources(tx, projectId, runIds);
  for (const table of ["watches", "firings", "deliveries", "outbox"] as const)
    await tx.db.deleteFrom(table).where("run_id", "in", runIds).execute();
  await begin(tx, { kind: "thread", id: threadId });
}

/** Whatever could start a run, send a message or let someone in goes first. */
export async function removeProject(tx: Tx, id: string): Promise<void> {
  for (const table of ["members", "schedules", "channels", "watches", "documents"] as const)
    await tx.db.deleteFrom(table).where("project_id", "=", id).execute();
  const runIds = tx.db.selectFrom("runs").select("id").where("project_id", "=", id);
  await tx.db.deleteFrom("outbox").where("run_id", "in", runIds).execute();
  await begin(tx, { kind: "project", id });
}

/** Takes the steps that are left, whichever process began the work. */
export async function finishRemovals(store: Store, signal: AbortSignal): Promise<void> {
  for (let isMore = await hasRemovals(store); isMore; ) {
    signal.throwIfAborted();
    isMore = await store.transact(async (tx) => {
      const removal = await takeRemoval(tx);
      if (removal) await step(tx, removal);
      return removal !== undefined;
    });
  }
}

async function begin(tx: Tx, removal: Removal): Promise<void> {
  await noteRemoval(tx, removal);
  await step(tx, removal);
}

/** What a step may still delete. */
interface Budget {
  rows: number;
  bytes: number;
}

async function step(tx: Tx, removal: Removal): Promise<void> {
  const { kind, id } = removal;
  const budget = { rows: STEP_ROWS, bytes: STEP_BYTES };
  const all = tx.db
    .selectFrom("runs")
    .select("id")
    .where(kind === "project" ? "project_id" : "thread_id", "=", id);
  // Runs that only lose their contents stay, so a limit would find the same ones again.
  const runs = await (kind === "contents" ? all : all.limit(STEP_RUNS)).execute();
  for (const run of runs) {
    if (!(await deleteBlobs(tx, run.id, budget)) || !(await clearEvents(tx, run.id, kind, budget))) return;
    if (kind !== "contents") await tx.db.deleteFrom("runs").where("id", "=", run.id).execute();
  }
  if (kind !== "contents" && runs.length === STEP_RUNS) return;
  if (kind === "project") await tx.db.deleteFrom("projects").where("id", "=", id).execute();
  await endRemoval(tx, removal);
}

/** Like `clearEvents`, it tells whether the budget outlasted the run's rows. */
async function deleteBlobs({ db }: Tx, runId: string, budget: Budget): Promise<boolean> {
  const rows = await db
    .selectFrom("blobs")
    .select(["hash as key", sql<number>`octet_length(content)`.as("bytes")])
    .where("run_id", "=", runId)
    .limit(budget.rows)
    .execute();
  return spend(budget, rows, (hashes) =>
    db.deleteFrom("blobs").where("run_id", "=", runId).where("hash", "in", hashes).execute(),
  );
}

async function clearEvents(
  { db }: Tx,
  runId: string,
  kind: Removal["kind"],
  budget: Budget,
): Promise<boolean> {
  const rows = await db
    .selectFrom("events")
    .select(["seq as key", sql<number>`octet_length(data) + coalesce(octet_length(sealed), 0)`.as("bytes")])
    .where("run_id", "=", runId)
    .$if(kind === "contents", (events) => events.where("sealed", "is not", null))
    .limit(budget.rows)
    .execute();
  return spend(budget, rows, (seqs) =>
    kind === "contents"
      ? db
          .updateTable("events")
          .set({ sealed: null })
          .where("run_id", "=", runId)
          .where("seq", "in", seqs)
          .execute()
      : db.deleteFrom("events").where("run_id", "=", runId).where("seq", "in", seqs).execute(),
  );
}

async function spend<Key>(
  budget: Budget,
  rows: readonly { key: Key; bytes: number }[],
  clear: (keys: Key[]) => Promise<unknown>,
): Promise<boolean> {
  const keys: Key[] = [];
  for (const { key, bytes } of rows) {
    if (budget.bytes <= 0) break;
    keys.push(key);
    budget.rows--;
    budget.bytes -= bytes;
  }
  if (keys.length > 0) await clear(keys);
  return budget.rows > 0 && budget.bytes > 0;
}
