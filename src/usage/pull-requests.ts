import { repositoryVia } from "../connectors/repository.ts";
import { RateLimited } from "../forges/rate-limit.ts";
import { getRepository } from "../projects/projects.ts";
import { forgeOf } from "../projects/repository.ts";
import type { ProjectUsage } from "../protocol/api/usage.ts";
import type { OpenedWorkspace } from "../protocol/run/delivery.ts";
import { isOwnProblem } from "../store/failures.ts";
import type { Reader, Store } from "../store/store.ts";
import type { Tables } from "../store/tables.ts";
import type { Period } from "./period.ts";

// What became of a pull request is asked of its forge when someone wants to know, so it needs no feedback polling.

type Row = Tables["usage_pull_requests"];

/** How long an answer stands. A merge is for good. */
const STANDS_MS = { merged: Infinity, closed: 3_600_000, open: 60_000, unknown: 60_000 };
const AT_ONCE = 4;
/** No question begins later than this, and none takes longer, so that a slow forge only slows the report a little. */
const PATIENCE_MS = 2_500;

export async function tallyPullRequests(
  store: Store,
  projectId: string,
  { from, to }: Period,
): Promise<ProjectUsage["pullRequests"]> {
  const opened = store.db
    .selectFrom("usage_pull_requests")
    .where("project_id", "=", projectId)
    .where("day", ">=", from)
    .where("day", "<=", to);
  const rows = await opened.selectAll().orderBy("asked_at").execute();
  const due = rows.filter(
    ({ state, asked_at }) => !asked_at || Date.now() - Date.parse(asked_at) >= STANDS_MS[state],
  );
  const stillAsking = await askAbout(store, due);

  const { runs } = await store.db
    .selectFrom("usage_runs")
    .select(({ fn }) => fn.countAll<number>().as("runs"))
    .where("project_id", "=", projectId)
    .where("pull_request", "in", opened.select("url"))
    .executeTakeFirstOrThrow();
  const states = { merged: 0, closed: 0, open: 0, unknown: 0 };
  for (const { state } of rows) states[state] += 1;
  return { opened: rows.length, ...states, stillAsking, continuations: Math.max(0, runs - rows.length) };
}

/** Brings as many of the rows up to date as there is time for, and tells whether any are left. */
async function askAbout(store: Store, rows: readonly Row[]): Promise<boolean> {
  const deadline = performance.now() + PATIENCE_MS;
  const waiting = [...rows];
  let isLimited = false;

  async function ask(row: Row): Promise<void> {
    try {
      row.state = await stateOf(store, row);
    } catch (error) {
      if (!(isOwnProblem(error) || error instanceof DOMException)) throw error;
      isLimited ||= error instanceof RateLimited;
      if (row.state === "open") row.state = "unknown";
    }
    await store.transact(({ db }) =>
      db
        .updateTable("usage_pull_requests")
        .set({ state: row.state, asked_at: new Date().toISOString() })
        .where("project_id", "=", row.project_id)
        .where("url", "=", row.url)
        .where("state", "!=", "merged")
        .execute(),
    );
  }

  while (waiting.length > 0 && !isLimited && performance.now() < deadline)
    await Promise.all(waiting.splice(0, AT_ONCE).map(ask));
  return waiting.length > 0 && !isLimited;
}

async function stateOf(reader: Reader, row: Row): Promise<Row["state"]> {
  const { number, url, via }: Pick<OpenedWorkspace, "url" | "via"> & { number: number } = JSON.parse(
    row.place,
  );
  const repository = await (via ? repositoryVia(reader, via) : getRepository(reader, row.project_id));
  // In another repository, the same number is another pull request.
  const forge = repository?.url === url ? forgeOf(repository) : undefined;
  if (!forge) return row.state === "open" ? "unknown" : row.state;
  return (await forge.getPullRequest(number, AbortSignal.timeout(PATIENCE_MS))).state;
}
