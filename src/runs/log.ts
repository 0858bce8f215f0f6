import { LRUCache } from "lru-cache";
import { needOf, viewOf } from "../protocol/api/view.ts";
import type { EventOf, NewEvent, RunEvent } from "../protocol/run/events.ts";
import { fold } from "../protocol/run/fold.ts";
import { withFlagged } from "../protocol/run/folds/work.ts";
import type { RunState } from "../protocol/run/state.ts";
import type { Write } from "../protocol/run/writes.ts";
import { putBlob } from "../store/blobs.ts";
import { sha256 } from "../store/hash.ts";
import { prepared } from "../store/prepared.ts";
import { notFound } from "../store/rows.ts";
import { listRun } from "../store/run-list.ts";
import type { Reader, Tx } from "../store/store.ts";
import type { Tables } from "../store/tables.ts";
import type { Wakeups } from "../store/wakeups.ts";
import { countEvents, countRun } from "../usage/ledger.ts";
import { insertEvent, readEvents } from "./event-rows.ts";
import { lockRun } from "./lock.ts";
import { maskEvent, removesSecret, secretsOf } from "./masking.ts";
import { postMilestone } from "./outbox.ts";

/** Woken when some run's due time changes. Each run is also a topic, under its id. */
export const DUE_TOPIC = "due";

/** An event to append, with what is stored beside it in the same transaction. */
export type Entry = NewEvent & {
  /** Its part of the raw conversation: encrypted, and never served. */
  sealed?: unknown;
  /** File contents that the event names by hash. */
  blobs?: readonly Buffer[];
};

export interface RunLog {
  read(reader: Reader, runId: string): Promise<RunState>;
  /** Reads a run in order to append to it. Nobody else can until the transaction ends. */
  lock(tx: Tx, runId: string): Promise<RunState>;
  create(tx: Tx, created: Omit<EventOf<"created">, "seq" | "at">): Promise<RunState>;
  /** Masks the entries and appends them right after `state`. If anything else got there first, the key `(run, seq)` refuses it. */
  append(tx: Tx, state: RunState, entries: readonly Entry[]): Promise<RunState>;
}

export function createRunLog(wakeups: Wakeups): RunLog {
  // Only ever a head start: each read catches up from the database.
  const recent = new LRUCache<string, RunState>({
    max: 500,
    maxSize: 200_000,
    sizeCalculation: (state) => state.seq,
  });

  function remember(state: RunState): void {
    if (state.seq > (recent.peek(state.id)?.seq ?? 0)) recent.set(state.id, state);
  }

  function announce(tx: Tx, before: RunState | undefined, after: RunState): void {
    tx.afterCommit(() => {
      remember(after);
      wakeups.publish(after.id, {
        kind: before && isInterruption(before, after) ? "interrupted" : "changed",
      });
      if (before && dueAt(before) !== dueAt(after)) wakeups.publish(DUE_TOPIC, { kind: "changed" });
    });
  }

  async function read(reader: Reader, runId: string): Promise<RunState> {
    const known = recent.get(runId);
    // The last known event is read again: the run may be deleted, or the database back at an earlier state.
    const events = await readEvents(reader, runId, { after: (known?.seq ?? 1) - 1 });
    if (known && events[0]?.at !== known.at) {
      recent.delete(runId);
      return read(reader, runId);
    }
    if (events.length === 0) throw notFound("run", runId);
    const state = fold(known, known ? events.slice(1) : events);
    reader.afterCommit(() => remember(state));
    return state;
  }

  return {
    read,

    async lock(tx, runId) {
      await lockRun(tx, runId);
      return read(tx, runId);
    },

    async create(tx, created) {
      const secrets = await secretsOf(tx, { flagged: created.flagged ?? [] });
      const event = { seq: 1, at: new Date().toISOString(), ...maskEvent(created, secrets) };
      const state = fold(undefined, [event]);
      const project = await tx.db
        .updateTable("projects")
        .set((column) => ({ runs_created: column("runs_created", "+", 1) }))
        .where("id", "=", created.projectId)
        .returning("runs_created")
        .executeTakeFirstOrThrow(() => notFound("project", created.projectId));
      const place = {
        project_id: created.projectId,
        thread_id: created.threadId,
        number: project.runs_created,
      };
      const run = viewOf(state);
      await tx.db
        .insertInto("runs")
        .values({
          id: state.id,
          created_at: event.at,
          ...place,
          epoch: 0,
          claimed: 0,
          ...indexOf(state),
          view: JSON.stringify(run),
        })
        .execute();
      await listRun(tx, created.threadId, run);
      await insertEvent(tx, state.id, event);
      await countRun(tx, state);
      announce(tx, undefined, state);
      return state;
    },

    async append(tx, before, given) {
      if (given.length === 0) return before;
      const entries = given.map(markingSecrets);
      const at = new Date().toISOString();
      for (const blob of entries.flatMap(({ blobs = [] }) => blobs)) await putUnlessWritten(tx, before, blob);
      // What a write gives away is masked in the events beside it too.
      const secrets = await secretsOf(tx, { flagged: withFlagged(before, entries.flatMap(writesIn)) });
      let state = before;
      const events: RunEvent[] = [];
      for (const { sealed, blobs: _stored, ...entry } of entries) {
        const event = { seq: state.seq + 1, at, ...maskEvent(entry, secrets) };
        await insertEvent(tx, state.id, event, sealed);
        state = fold(state, [event]);
        events.push(event);
      }
      await updateRow(tx, before, state);
      await countEvents(tx, wakeups, [before, state], events);
      await postMilestone(tx, wakeups, before, state);
      announce(tx, before, state);
      return state;
    },
  };
}

/** A write's first blob is the content that it replaced, if there was any. */
function markingSecrets(entry: Entry): Entry {
  const isMarked = entry.type === "wrote" && entry.before && removesSecret(entry, entry.blobs?.[0]);
  return isMarked ? { ...entry, removedSecret: true } : entry;
}

function writesIn(entry: Entry): readonly Write[] {
  return entry.type === "wrote" ? [entry] : entry.type === "write_held" ? entry.writes : [];
}

/** An edit starts from what an earlier write left, and a large file is slow to encrypt and send again. */
async function putUnlessWritten(tx: Tx, { id, writes }: RunState, content: Buffer): Promise<void> {
  const hash = sha256(content);
  if (!writes.some(({ after }) => after?.hash === hash)) await putBlob(tx, id, hash, content);
}

const updateView = prepared<{ id: string; view: string }>()(({ db }, value) =>
  db
    .updateTable("runs")
    .set({ view: value("view") })
    .where("id", "=", value("id")),
);

async function updateRow(tx: Tx, before: RunState, after: RunState): Promise<void> {
  const run = viewOf(after);
  await listRun(tx, after.created.threadId, run, viewOf(before));
  const view = JSON.stringify(run);
  const columns = changedColumns(indexOf(before), indexOf(after));
  if (Object.keys(columns).length === 0) await updateView(tx, { id: after.id, view });
  else
    await tx.db
      .updateTable("runs")
      .set({ ...columns, view })
      .where("id", "=", after.id)
      .execute();
}

type Index = Pick<Tables["runs"], "status" | "needs_you" | "due_at" | "leases">;

function indexOf(state: RunState): Index {
  return {
    status: state.status,
    needs_you: needOf(state) ? 1 : 0,
    due_at: dueAt(state),
    leases: state.leases.length > 0 ? JSON.stringify(state.leases) : null,
  };
}

/** Setting a column rewrites its indexes even when the value is the same, and each page has to be synced. */
function changedColumns(before: Index, after: Index): Partial<Index> {
  return Object.fromEntries(
    Object.entries(after).filter(([column, value]) => before[column as keyof Index] !== value),
  );
}

/** The run's row is its own outbox: work that is due is recorded with the event that makes it due. */
function dueAt(state: RunState): string | null {
  const hasWork = state.status === "running" || state.publication?.status === "publishing";
  return hasWork ? state.created.at : (state.wait?.until ?? null);
}

export function isInterruption(before: RunState, after: RunState): boolean {
  return after.rewinds !== before.rewinds || (after.finish?.status === "cancelled" && !before.finish);
}
