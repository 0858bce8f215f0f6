import { randomUUID } from "node:crypto";
import type { OnProgress, RepositoryCache } from "../git/cache.ts";
import { say } from "../git/messages.ts";
import { listBranches } from "../git/remote.ts";
import type { Snapshot } from "../git/snapshot.ts";
import { Problem } from "../protocol/problem.ts";
import { type Repository, remoteOf } from "./repository.ts";

export interface Tip {
  branch: string;
  commit: string;
}

/** Fetches the chosen branch, or else the project's base branch, or else the remote's default. */
export async function fetchBase(
  cache: RepositoryCache,
  repository: Repository,
  {
    branch: chosen,
    ...options
  }: { branch?: string; pin: string; signal: AbortSignal; onProgress?: OnProgress },
): Promise<Tip> {
  const remote = remoteOf(repository);
  const named = chosen ?? repository.baseBranch;
  const { branch, commit } = named
    ? { branch: named, commit: await cache.fetchBranch(remote, named, options) }
    : await cache.fetchDefault(remote, options);
  if (commit) return { branch, commit };

  const { defaultBranch } = await listBranches(remote, options.signal);
  throw new Problem("invalid", say("git.no_such_branch", { branch, defaultBranch }));
}

/** Lends the files at the tip of the base branch, which stay in the cache until `use` is done. */
export async function withBase<Result>(
  cache: RepositoryCache,
  repository: Repository,
  signal: AbortSignal,
  use: (snapshot: Snapshot) => Promise<Result>,
): Promise<Result> {
  const pin = randomUUID();
  try {
    const { commit } = await fetchBase(cache, repository, { pin, signal });
    return await use(await cache.snapshot(commit));
  } finally {
    await cache.unpin(pin);
  }
}
