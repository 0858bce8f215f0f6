import { setImmediate as letOthersIn } from "node:timers/promises";
import type { RunEvent } from "../protocol/run/events.ts";
import type { Reader } from "../store/store.ts";
import type { WorkerContext } from "../worker/context.ts";

const TELLING = ["workspace_opened", "pushed", "contents_expired"] as const;

/** Keeps each project's repository cache near the size that its runs need. */
export async function collectCaches(
  { store, caches, logger }: Pick<WorkerContext, "store" | "caches" | "logger">,
  usedSinceMs: number,
  signal: AbortSignal,
): Promise<void> {
  for (const { id } of await store.db.selectFrom("projects").select("id").execute()) {
    const needs = { usedSinceMs, commits: () => commitsOfRuns(store, id, signal) };
    await caches
      .of(id)
      .collect(needs, { signal })
      .catch((error: unknown) => {
        signal.throwIfAborted();
        logger.warn({ err: error, projectId: id }, "could not collect a repository cache; it stays as it is");
      });
  }
}

/** The remote may have lost any of them, and a run that has its contents can still be read and continued. */
async function commitsOfRuns({ db }: Reader, projectId: string, signal: AbortSignal): Promise<Set<string>> {
  const commits = new Set<string>();
  const runs = await db.selectFrom("run_list").select("id").where("project_id", "=", projectId).execute();
  for (const { id } of runs) {
    // SQLite answers without a turn of the event loop.
    await letOthersIn(undefined, { signal });
    const rows = await db
      .selectFrom("events")
      .select("data")
      .where("run_id", "=", id)
      .where(({ or, eb }) => or(TELLING.map((type) => eb("data", "like", `%"type":"${type}"%`))))
      .execute();
    const events = rows.map(({ data }): RunEvent => JSON.parse(data));
    if (events.some(({ type }) => type === "contents_expired")) continue;
    for (const commit of events.flatMap(commitsIn)) commits.add(commit);
  }
  return commits;
}

function commitsIn(event: RunEvent): string[] {
  if (event.type === "workspace_opened") return [event.commit, ...Object.values(event.merge ?? {})];
  return event.type === "pushed" ? [event.commit] : [];
}
