import { readdir, rm, stat } from "node:fs/promises";
import { join } from "node:path";
import { createInstalls } from "../agents/installs.ts";
import { removeUnusedInstalls } from "../agents/status.ts";
import { createSandbox } from "../checks/create-sandbox.ts";
import { createRepositoryCaches } from "../git/cache.ts";
import { idleFolders } from "../store/own-folder.ts";
import type { WorkerContext } from "../worker/context.ts";
import { hasLiveRun } from "./still-needed.ts";

/** A cache without a project may be that of a repository which is being tested before it is saved. */
const ORPHAN_KEPT_MS = 3_600_000;

export interface Folders {
  dataDir: string;
  ownDir: string;
}

type CacheContext = Pick<WorkerContext, "store" | "caches" | "sandbox"> & Folders;

/**
 * Removes unused repository caches, check set-ups and agents: this process's, and those that a process which has
 * gone left in the data folder. Returns how many repository caches went.
 */
export async function pruneCaches(
  context: CacheContext & Pick<WorkerContext, "agents">,
  unusedSinceMs: number,
): Promise<number> {
  const { store, dataDir } = context;
  await removeUnusedInstalls(store, context.agents.installs);
  let removed = await pruneFolder(context, unusedSinceMs);
  for (const ownDir of idleFolders(dataDir, context.ownDir)) {
    await removeUnusedInstalls(store, createInstalls(ownDir, {}));
    const caches = createRepositoryCaches(join(ownDir, "repositories"));
    const sandbox = createSandbox({ dataDir, ownDir, env: {} });
    removed += await pruneFolder({ store, caches, sandbox, dataDir, ownDir }, unusedSinceMs);
  }
  return removed;
}

async function pruneFolder(
  { store, caches, sandbox, ownDir }: CacheContext,
  unusedSinceMs: number,
): Promise<number> {
  const projectIds = (await store.db.selectFrom("projects").select("id").execute()).map(({ id }) => id);
  await sandbox.pruneSetups(projectIds, unusedSinceMs);

  const dir = join(ownDir, "repositories");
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
