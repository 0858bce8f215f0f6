import type { Person } from "../protocol/accounts.ts";
import { changedFilesOf } from "../protocol/run/changes.ts";
import { isMarkOf, type SeenMark } from "../protocol/run/seen.ts";
import type { RunState } from "../protocol/run/state.ts";
import type { FileRef } from "../protocol/run/writes.ts";
import type { CommitsContext } from "../runs/commits.ts";
import { putBlob } from "../store/blobs.ts";
import { isOwnProblem } from "../store/failures.ts";
import { sha256 } from "../store/hash.ts";
import type { Reader, Tx } from "../store/store.ts";
import { branchFilesOf } from "./branch.ts";

// Who has read what. It belongs to the thread and not to a run's log: the agent never hears of it, and no rewind undoes it.

type Mark = SeenMark & { runId: string; by: Person };

/** One version of a file. It brings its bytes when no write has stored them. */
export interface FileVersion {
  path: string;
  content: FileRef | null;
  bytes?: Buffer;
}

/** Oldest first. Without `userId`, everybody's. */
export async function marksOf({ db }: Reader, { created }: RunState, userId?: string): Promise<Mark[]> {
  const all = db
    .selectFrom("seen")
    .innerJoin("runs", "runs.id", "seen.run_id")
    .innerJoin("users", "users.id", "seen.user_id")
    .select(["seen.run_id", "seen.user_id", "users.name", "seen.path", "seen.content", "seen.created_at"])
    .where("runs.thread_id", "=", created.threadId)
    .orderBy("seen.created_at");
  const rows = await (userId ? all.where("seen.user_id", "=", userId) : all).execute();
  return rows.map((row) => ({
    path: row.path,
    content: JSON.parse(row.content),
    at: row.created_at,
    runId: row.run_id,
    by: { id: row.user_id, name: row.name },
  }));
}

export async function setSeen(
  tx: Tx,
  { id: runId, created }: RunState,
  userId: string,
  { path, content, bytes }: FileVersion,
  isSeen: boolean,
): Promise<void> {
  const id = sha256(JSON.stringify([created.threadId, userId, path, content?.hash, content?.mode]));
  if (!isSeen) return void (await tx.db.deleteFrom("seen").where("id", "=", id).execute());
  if (content && bytes) await putBlob(tx, runId, content.hash, bytes);
  const latest = { run_id: runId, created_at: new Date().toISOString() };
  await tx.db
    .insertInto("seen")
    .values({ id, user_id: userId, path, content: JSON.stringify(content), ...latest })
    .onConflict((conflict) => conflict.column("id").doUpdateSet(latest))
    .execute();
}

/** For each changed file, the names of those who have seen it as it now is. */
export type Readers = ReadonlyMap<string, readonly string[]>;

/** People mostly read a run once it has ended, so a continuation speaks of the whole branch, if that can still be read. */
export async function readersOf(context: CommitsContext, state: RunState): Promise<Readers> {
  const marks = await marksOf(context.store, state);
  const own = changedFilesOf(state.writes);
  const files =
    marks.length === 0
      ? own
      : await branchFilesOf(context, state).catch((error: unknown) => {
          if (isOwnProblem(error)) return own;
          throw error;
        });
  return new Map(
    files
      .filter(({ status }) => status !== "blocked" && status !== "unchanged")
      .map((file) => [file.path, marks.filter((mark) => isMarkOf(file, mark)).map(({ by }) => by.name)]),
  );
}
