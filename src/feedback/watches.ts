import type { LastCheck, WatchedPullRequest } from "../protocol/api/feedback.ts";
import { lockRow } from "../store/locks.ts";
import type { Reader, Tx } from "../store/store.ts";
import type { Tables } from "../store/tables.ts";

/** Something on a forge that is checked on the project's beat. */
interface Polled extends LastCheck {
  projectId: string;
  key: string;
  runId: string;
  /** Null once it is no longer watched. */
  dueAt: string | null;
  /** The forge asked for no requests before this time. */
  limitedUntil?: string;
  /** Some process is checking it, and is taken to have died if this time passes. */
  checkingUntil?: string;
}

/** A pull request that a run opened. It is kept once it has closed, so that it is not discovered again. */
export interface Watch extends Polled, WatchedPullRequest {
  threadId: string;
  branch: string | undefined;
  /** The comments, the failed commits and the conflicts that must not be acted on again. */
  handled: string[];
  /** The answers that are still to be given: the forge's comment `to` became `commentId` in that run. */
  owed?: { runId: string; commentId: string; to: string }[];
  /** The commits of the branch and the base that were last found to have no conflict. */
  mergesCleanly?: string;
  /** The cap that the pull request was last told it had reached. */
  toldCap?: number;
}

/** A project has one watch for all of its issues. It belongs to no run, so deleting one lets no mention act again. */
export const ISSUES = { key: "issues", runId: "" } as const;

export interface IssuesWatch extends Polled {
  /** Every mention from before this time is dealt with, and so are those in `handled`. */
  readUpTo: string;
  handled: { id: string; postedAt: string }[];
  /** The threads that mentions started, latest last. `told` is what their issue's comment says. */
  threads: { number: number; url: string; threadId: string; told?: string }[];
}

export type AnyWatch = Watch | IssuesWatch;
export type OpenWatch = AnyWatch & { dueAt: string };

export function isOfIssues(watch: AnyWatch): watch is IssuesWatch {
  return watch.key === ISSUES.key;
}

/** Those due first come first. */
export async function openWatches({ db }: Reader, projectId: string): Promise<OpenWatch[]> {
  const rows = await db
    .selectFrom("watches")
    .selectAll()
    .where("project_id", "=", projectId)
    .orderBy("due_at")
    .where("due_at", "is not", null)
    .$narrowType<{ due_at: string }>()
    .execute();
  return rows.map((row) => ({ ...toWatch(row), dueAt: row.due_at }));
}

export async function addWatch({ db }: Tx, watch: AnyWatch): Promise<void> {
  await db
    .insertInto("watches")
    .values(toRow(watch))
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}

/** The watch as it is now, under its project's lock, which every change to it takes. Undefined once it is deleted. */
export async function lockWatch<Kind extends AnyWatch>(
  tx: Tx,
  { projectId, key }: Kind,
): Promise<Kind | undefined> {
  await lockRow(tx, "projects", projectId);
  const row = await tx.db
    .selectFrom("watches")
    .selectAll()
    .where("project_id", "=", projectId)
    .where("key", "=", key)
    .executeTakeFirst();
  return row && (toWatch(row) as Kind);
}

export async function updateWatch<Kind extends AnyWatch>(
  tx: Tx,
  watch: Kind,
  changes: Partial<Kind> | ((current: Kind) => Partial<Kind>),
): Promise<void> {
  const current = await lockWatch(tx, watch);
  if (!current) return;
  await tx.db
    .updateTable("watches")
    .set(toRow({ ...current, ...(typeof changes === "function" ? changes(current) : changes) }))
    .where("project_id", "=", watch.projectId)
    .where("key", "=", watch.key)
    .execute();
}

/** Has a project's open watches checked now, or only those of these runs. */
export async function makeDue(tx: Tx, projectId: string, runIds?: readonly string[]): Promise<void> {
  await lockRow(tx, "projects", projectId);
  const open = tx.db
    .updateTable("watches")
    .set({ due_at: new Date().toISOString() })
    .where("project_id", "=", projectId)
    .where("due_at", "is not", null);
  await (runIds ? open.where("run_id", "in", runIds) : open).execute();
}

function toWatch(row: Tables["watches"]): AnyWatch {
  return {
    ...JSON.parse(row.content),
    projectId: row.project_id,
    key: row.key,
    runId: row.run_id,
    dueAt: row.due_at,
  };
}

function toRow({ projectId, key, runId, dueAt, ...content }: AnyWatch): Tables["watches"] {
  return { project_id: projectId, key, run_id: runId, due_at: dueAt, content: JSON.stringify(content) };
}
