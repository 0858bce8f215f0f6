import type { Expression, ExpressionBuilder, SelectQueryBuilder, SqlBool } from "kysely";
import type { User } from "../protocol/accounts.ts";
import type { Page, Run } from "../protocol/api/run.ts";
import type { RunStatus } from "../protocol/run/progress.ts";
import { notACursor, type PageRequest } from "../store/paging.ts";
import { keptRuns } from "../store/removals.ts";
import { notFound } from "../store/rows.ts";
import { holdingWords } from "../store/run-list.ts";
import type { Reader } from "../store/store.ts";
import type { Tables } from "../store/tables.ts";

interface RunFilter extends PageRequest {
  q?: string;
  projectId?: string;
  profileId?: string;
  status?: RunStatus;
  mine?: boolean;
  needsYou?: boolean;
  needsWork?: boolean;
}

type Place = Pick<Tables["run_list"], "id" | "created_at">;
type Where = ExpressionBuilder<Tables, "run_list">;

/** The runs of a person's projects: those that need this person, then the rest, each newest first. No log is read. */
export async function listRuns(reader: Reader, user: User, filter: RunFilter): Promise<Page<Run>> {
  const after = filter.cursor ? parseCursor(filter.cursor) : undefined;
  const found: (Place & { needsYou: boolean })[] = [];
  // One query for each part, so that both go down an index until the page is full.
  for (const needsYou of [true, false]) {
    const isPassed = needsYou && after?.needsYou === false;
    if (isPassed || filter.needsYou === !needsYou || found.length > filter.limit) continue;
    let query = matching(reader, filter, user).where(partOf(user, needsYou));
    if (after?.needsYou === needsYou) {
      query = query.where(({ eb, refTuple, tuple }) =>
        eb(refTuple("created_at", "id"), "<", tuple(after.created_at, after.id)),
      );
    }
    const places = await query.limit(filter.limit + 1 - found.length).execute();
    found.push(...places.map((place) => ({ ...place, needsYou })));
  }
  const last = found.length > filter.limit ? found[filter.limit - 1] : undefined;
  const ids = found.slice(0, filter.limit).map(({ id }) => id);
  return {
    items: await getRuns(reader, ids),
    nextCursor: last && `${Number(last.needsYou)}_${last.created_at}_${last.id}`,
  };
}

function parseCursor(cursor: string): Place & { needsYou: boolean } {
  const [, part, created_at, id] = /^([01])_(.+)_(.+)$/.exec(cursor) ?? [];
  if (!created_at || !id) throw notACursor();
  return { needsYou: part === "1", created_at, id };
}

function matching(
  { db, dialect }: Reader,
  { q = "", projectId, profileId, status, mine, needsWork }: RunFilter,
  user: User,
): SelectQueryBuilder<Tables, "run_list", Place> {
  let query = db.selectFrom("run_list").select(["id", "created_at"]);
  if (projectId) query = query.where("project_id", "=", projectId);
  if (profileId) query = query.where("profile_id", "=", profileId);
  if (status) query = query.where("status", "=", status);
  if (mine) query = query.where("person_id", "=", user.id);
  if (needsWork !== undefined) query = query.where("needs_work", "=", needsWork ? 1 : 0);
  for (const holdsWord of holdingWords(dialect, q)) query = query.where(holdsWord);
  return query.where(keptRuns).orderBy("created_at", "desc").orderBy("id", "desc");
}

/** The runs that need a person, or the others that they may see. A viewer can answer nothing, so no run needs them. */
function partOf(user: User, needsYou: boolean): (where: Where) => Expression<SqlBool> {
  return (where) => {
    const waits = where("needs_you", "=", needsYou ? 1 : 0);
    if (user.isAdmin) return waits;
    // With `in`, SQLite would sort every run of their projects, and not go down the list until a page is full.
    const membership = where
      .selectFrom("members")
      .select("role")
      .where("user_id", "=", user.id)
      .whereRef("members.project_id", "=", "run_list.project_id");
    return needsYou
      ? waits.and(where.exists(membership.where("role", "!=", "viewer")))
      : where.exists(membership.where((member) => member("role", "=", "viewer").or(waits)));
  };
}

async function getRuns(reader: Reader, ids: string[]): Promise<Run[]> {
  if (ids.length === 0) return [];
  const rows = await reader.db.selectFrom("runs").selectAll().where("id", "in", ids).execute();
  rows.sort((a, b) => ids.indexOf(a.id) - ids.indexOf(b.id));
  return Promise.all(rows.map((row) => toRun(reader, row)));
}

export async function getRun(reader: Reader, id: string): Promise<Run> {
  const row = await reader.db
    .selectFrom("runs")
    .selectAll()
    .where("id", "=", id)
    .executeTakeFirstOrThrow(() => notFound("run", id));
  return toRun(reader, row);
}

async function toRun({ db }: Reader, row: Tables["runs"]): Promise<Run> {
  const run: Run = JSON.parse(row.view);
  if (row.status !== "queued") return run;
  const { place } = await db
    .selectFrom("runs")
    .select(({ fn }) => fn.countAll().as("place"))
    .where("project_id", "=", row.project_id)
    .where("status", "=", "queued")
    .where("number", "<=", row.number)
    .executeTakeFirstOrThrow();
  return { ...run, queuePosition: Number(place) };
}
