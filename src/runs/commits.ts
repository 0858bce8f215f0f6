import { randomUUID } from "node:crypto";
import { LRUCache } from "lru-cache";
import type { RepositoryCache, RepositoryCaches } from "../git/cache.ts";
import { markerLabel } from "../git/markers.ts";
import { SUBMODULE, type TreeEntry } from "../git/snapshot.ts";
import type { FileContent, Remote } from "../git/types.ts";
import { loadGuard } from "../guard/guard.ts";
import { remoteOf } from "../projects/repository.ts";
import { Problem } from "../protocol/problem.ts";
import type { OpenedWorkspace } from "../protocol/run/delivery.ts";
import { type RunState, workspaceOf } from "../protocol/run/state.ts";
import { loadOriginal } from "../workspace/files.ts";
import type { RunsContext } from "./context.ts";
import { say } from "./messages.ts";
import { repositoryOfRun } from "./repository.ts";
import { earlierRuns } from "./thread.ts";

// The commits behind a run, as people may read them. Any process can, also once the run has ended.

export type CommitsContext = Pick<RunsContext, "store" | "log"> & { caches: RepositoryCaches };

/** A hidden file reads as an absent one. */
export interface CommitFiles {
  commit: string;
  entries: ReadonlyMap<string, TreeEntry>;
  has(path: string): boolean;
  read(path: string): Promise<FileContent | null>;
}

const FETCH_MS = 120_000;

interface Fetching {
  cache: RepositoryCache;
  remote: Remote;
  options: { pin: string; signal: AbortSignal };
}

/** The files that the run started with. */
export async function filesAtStart(context: CommitsContext, state: RunState): Promise<CommitFiles> {
  if (!state.workspace) throw new Problem("conflict", say("run.no_files"));
  const { commit, merge } = state.workspace;
  return filesAt(context, state, "start", async ({ cache, remote, options }) => {
    const merged =
      merge && (await cache.ensureMerge(remote, merge, markerLabel(state.created.threadId), options));
    return merged?.commit ?? commit;
  });
}

/** The files where the run's branch left its base, which is what a pull request is shown against. */
export async function filesAtBase(context: CommitsContext, state: RunState): Promise<CommitFiles> {
  const start = await filesAtStart(context, state);
  const workspace = workspaceOf(state);
  if (startsAtBase(workspace)) return start;
  return filesAt(context, state, "base", async ({ cache, remote, options }) => {
    const { commit, startBranch, baseBranch, merge } = workspace;
    if (merge) return merge.base;
    const tip = await cache.fetchBranch(remote, baseBranch, options);
    const existing = await cache.branches(remote, options);
    const branches = [startBranch, baseBranch].filter((branch) => existing.has(branch));
    const fork = tip && (await cache.forkPoint(remote, [commit, tip], branches, options));
    if (fork && fork !== commit) return fork;
    // Once the branch is merged, only the thread remembers where it began.
    const earlier = await earlierRuns(context.log, context.store, state);
    const began = earlier.find(
      (run) => run.workspace && (run.workspace.merge ? run.pushed : startsAtBase(run.workspace)),
    )?.workspace;
    return began?.merge?.base ?? began?.commit ?? commit;
  });
}

export function startsAtBase({ startBranch, baseBranch }: OpenedWorkspace): boolean {
  return startBranch === baseBranch;
}

/** A page asks for many files at once, and the remote need be asked only for the first. */
const fetched = new LRUCache<string, Promise<string>>({ max: 1_000, ttl: 10 * 60_000 });

async function filesAt(
  context: CommitsContext,
  state: RunState,
  name: string,
  find: (fetching: Fetching) => Promise<string>,
): Promise<CommitFiles> {
  const { projectId } = state.created;
  const cache = context.caches.of(projectId);
  async function fetchCommit(): Promise<string> {
    const repository = await repositoryOfRun(context.store, state);
    if (!repository) throw new Problem("conflict", say("run.no_files"));
    const remote = remoteOf(repository);
    const options = { pin: `reading-${randomUUID()}`, signal: AbortSignal.timeout(FETCH_MS) };
    try {
      const commit = await find({ cache, remote, options });
      if (await cache.ensureCommit(remote, commit, options)) return commit;
      throw new Problem("conflict", say("run.commit_gone", { commit: commit.slice(0, 8) }));
    } finally {
      await cache.unpin(options.pin);
    }
  }
  const key = `${state.id} ${workspaceOf(state).commit} ${name}`;
  const fetching = fetched.get(key) ?? fetchCommit();
  fetched.set(key, fetching);
  const snapshot = await fetching.then(cache.snapshot).catch((error: unknown) => {
    fetched.delete(key);
    throw error;
  });

  const guard = await loadGuard(context.store, projectId, snapshot);
  const { commit, entries } = snapshot;
  const has = (path: string): boolean =>
    (entries.get(path)?.mode ?? SUBMODULE) !== SUBMODULE && !guard.isHidden(path);
  return { commit, entries, has, read: async (path) => (has(path) ? loadOriginal(snapshot, path) : null) };
}
