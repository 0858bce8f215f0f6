import { readdir, rm, stat } from "node:fs/promises";
import { join } from "node:path";
import { EndStatus } from "../protocol/events.ts";
import type { Reader } from "../store/store.ts";
import type { WorkerContext } from "../worker/context.ts";

/** A cache without a project may be that of a repository which is being tested before it is saved. */
const ORPHAN_KEPT_MS = 3_600_000;

/** Removes this machine's unused repository caches and check set-ups. Returns how many of the former. */
export async function pruneCaches(
  { store, caches, sandbox, dataDir }: WorkerContext & { dataDir: string },
  unusedSinceMs: number,
): Promise<number> {
  const projectIds = (await store.db.selectFrom("projects").select("id").execute()).map(({ id }) => id);
  await sandbox.pruneSetups(projectIds, unusedSinceMs);

  const dir = join(dataDir, "repositories");
  let removed = 0;
  for (const name of await readdir(dir).catch(() => [])) {
    const projectId = /^([\w-]+)\.git$/.exec(name)?.[1];
    // Each run that opens a cache writes a pin by way of its folder.
    const usedAt = (await stat(join(dir, name)).catch(() => undefined))?.mtimeMs ?? Infinity;
    const cutoff = projectId && projectIds.includes(projectId) ? unusedSinceMs : Date.now() - ORPHAN_KEPT_MS;
    if (usedAt >= cutoff) continue;
    if (name.startsWith("removed-")) await rm(join(dir, name), { recursive: true, force: true });
    if (!projectId || (await hasLiveRun(store, projectId))) continue;
    await caches.remove(projectId);
    removed++;
  }
  return removed;
}

async function hasLiveRun({ db }: Reader, projectId: string): Promise<boolean> {
  const live = db
    .selectFrom("runs")
    .select("id")
    .where("project_id", "=", projectId)
    .where((where) => where("status", "not in", EndStatus.options).or("due_at", "is not", null));
  return (await live.limit(1).executeTakeFirst()) !== undefined;
}
