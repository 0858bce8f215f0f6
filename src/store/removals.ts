import {
  type Expression,
  type ExpressionBuilder,
  expressionBuilder,
  type SelectQueryBuilder,
  type SqlBool,
} from "kysely";
import { unlessTaken } from "./locks.ts";
import type { Reader, Tx } from "./store.ts";
import type { Tables } from "./tables.ts";

// What is too large to delete in one transaction is first noted in `meta`. From then on it counts as gone, and the
// note stays until the last of its rows has been deleted.

const KINDS = ["project", "thread", "contents"] as const;

export interface Removal {
  /** `contents` are a thread's files and raw conversations, without its events. */
  kind: (typeof KINDS)[number];
  /** The project's or the thread's. */
  id: string;
}

const keyOf = ({ kind, id }: Removal): string => `removing ${kind} ${id}`;

export async function noteRemoval({ db }: Tx, removal: Removal): Promise<void> {
  await db
    .insertInto("meta")
    .values({ key: keyOf(removal), value: removal.id })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}

export async function endRemoval({ db }: Tx, removal: Removal): Promise<void> {
  await db.deleteFrom("meta").where("key", "=", keyOf(removal)).execute();
}

export async function hasRemovals({ db }: Reader): Promise<boolean> {
  const notes = db.selectFrom("meta").select("key").where("key", "like", "removing %");
  return (await notes.executeTakeFirst()) !== undefined;
}

/** One that no other process is working on. */
export async function takeRemoval(tx: Tx): Promise<Removal | undefined> {
  for (const kind of KINDS) {
    const notes = tx.db.selectFrom("meta").select("value").where(notesOf(kind));
    const note = await notes.limit(1).$call(unlessTaken(tx)).executeTakeFirst();
    if (note) return { kind, id: note.value };
  }
  return undefined;
}

/** For `where`: leaves out the projects that are being deleted. */
export function keptProjects(where: ExpressionBuilder<Tables, "projects">): Expression<SqlBool> {
  return where("id", "not in", idsOf("project"));
}

/** For `where`: leaves out the runs that are being deleted. */
export function keptRuns(): Expression<SqlBool> {
  const where = expressionBuilder<Tables, "runs" | "run_list">();
  return where("project_id", "not in", idsOf("project")).and("thread_id", "not in", idsOf("thread"));
}

function idsOf(kind: Removal["kind"]): SelectQueryBuilder<Tables, "meta", { value: string }> {
  return expressionBuilder<Tables, never>().selectFrom("meta").select("value").where(notesOf(kind));
}

function notesOf(kind: Removal["kind"]): Expression<SqlBool> {
  return expressionBuilder<Tables, "meta">()("key", "like", keyOf({ kind, id: "%" }));
}
