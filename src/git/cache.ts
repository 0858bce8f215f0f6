import { randomUUID } from "node:crypto";
import { setMaxListeners } from "node:events";
import { existsSync, renameSync } from "node:fs";
import { rm } from "node:fs/promises";
import { join, resolve } from "node:path";
import { LRUCache } from "lru-cache";
import type { Merge } from "../protocol/run/delivery.ts";
import { assertBranchName } from "./address.ts";
import { type Needs, pack, prune } from "./collect.ts";
import { type CommitResult, makeCommit } from "./commit.ts";
import { CacheLost, isDamaged } from "./damage.ts";
import { createExports, type Exports } from "./exports.ts";
import { type Fetch, fetchCommit, fetchDefault, fetchForkPoint, fetchTip, hasCommit } from "./fetch.ts";
import { GitFailed, initBare } from "./git.ts";
import { createHistories, type WholeHistory } from "./history/store.ts";
import { conflictsBetween, type Merged, mergeChanges, renames } from "./merge.ts";
import { commitFiles, type MergedBranches, mergeBranches } from "./merge-branches.ts";
import { assertCommitId, createObjectReader, type ObjectReader } from "./objects.ts";
import { createPins, safeName } from "./pins.ts";
import { checkPush, type PushResult, push } from "./push.ts";
import { createQueue } from "./queue.ts";
import { askForBranches } from "./remote.ts";
import { loadSnapshot, type Snapshot, type Storage } from "./snapshot.ts";
import type { CommitDetails, NetChange, Remote } from "./types.ts";

const SNAPSHOTS_KEPT = 4;
const SNAPSHOT_IDLE_MS = 10 * 60_000;
const SOURCES_KEPT = 10_000;
const LARGE_BLOB_BYTES = 1024 * 1024;
/** A run that reads history, or holds a commit that nothing pins, is done or uses the cache again within this time. */
const IDLE_MS = 60_000;
const PRUNE_EVERY_MS = 24 * 3_600_000;

export interface Commit {
  id: string;
  message: string;
  /** The first, even if it was not fetched. */
  parent?: string;
}

interface Cancellable {
  signal: AbortSignal;
}

interface Pinned extends Cancellable {
  /** Names the ref that holds the commit: a run's id, with a suffix if the run needs several. */
  pin: string;
  onProgress?: OnProgress;
}

/** Hears the progress of the caller's fetch, or of the one ahead of it in the queue, and undefined when the wait is over. */
export type OnProgress = (percent: number | undefined) => void;

/** A project's shallow, bare copy of its repository. What it loses of the remote's, it fetches anew. */
export interface RepositoryCache {
  /** The branch's tip. Undefined only when the remote says that the branch is absent. */
  fetchBranch(
    remote: Remote,
    branch: string,
    options: Pinned & { depth?: number },
  ): Promise<string | undefined>;
  /** The remote's default branch, and its tip unless it was deleted meanwhile. */
  fetchDefault(remote: Remote, options: Pinned): Promise<{ branch: string; commit: string | undefined }>;
  /** The names of the remote's branches. Runs that ask together share one answer. */
  branches(remote: Remote, options: Pinned): Promise<ReadonlySet<string>>;
  /** Fetches the commit unless it is here. False when the remote no longer has it. */
  ensureCommit(remote: Remote, commit: string, options: Pinned): Promise<boolean>;
  /** Removes every pin that starts with `pin`. */
  unpin(pin: string): Promise<void>;
  /** Newest first, along first parents, as far as they were fetched. */
  history(commit: string, count: number): Promise<Commit[]>;
  /** Fetches what led to the commit, unless that is here. */
  wholeHistory(remote: Remote, commit: string, options: Cancellable): Promise<WholeHistory>;
  snapshot(commit: string): Promise<Snapshot>;
  /** Where two commits part. It fetches as much of `branches` as that takes. Undefined when they share no history. */
  forkPoint(
    remote: Remote,
    commits: readonly [string, string],
    branches: readonly string[],
    options: Pinned,
  ): Promise<string | undefined>;
  /** Changes that were made on `from`, as they read on top of `parent`. With a `label`, conflicts get markers. */
  merge(parent: string, changes: NetChange[], from: string, label?: string): Promise<Merged>;
  /** Merges two whole commits, which must be here, as `fork` must. */
  mergeBranches(merge: Merge, label: string): Promise<MergedBranches>;
  /** The same, after fetching those. Undefined when the remote no longer has one. */
  ensureMerge(
    remote: Remote,
    merge: Merge,
    label: string,
    options: Pinned,
  ): Promise<MergedBranches | undefined>;
  /** The files of `content`, as a commit on one parent or a merge of two. */
  commitFiles(content: string, parents: readonly [string, string?], details: CommitDetails): Promise<string>;
  /** The new path of each file that was renamed between two commits. */
  renames(from: string, to: string): Promise<Map<string, string>>;
  /** The paths in which two commits that parted at `fork` conflict. */
  conflicts(fork: string, ours: string, theirs: string): Promise<string[]>;
  /** The same input makes the same commit. Files that `parent` has changed meanwhile are merged, and a conflict stops it. */
  commit(parent: string, changes: NetChange[], details: CommitDetails): Promise<CommitResult>;
  /** Never forces, and never touches a working tree. After `CacheLost`, the commit has to be made again. */
  push(remote: Remote, commit: string, branch: string, options: Cancellable): Promise<PushResult>;
  /** Proves the right to push without changing the remote. */
  checkPush(remote: Remote, commit: string, branch: string, options: Cancellable): Promise<void>;
  /** Packs what has gathered and, once a day when nothing uses the cache, drops the unneeded. Cheap to call often. */
  collect(needs: Needs, options: Cancellable): Promise<void>;
}

export interface RepositoryCaches {
  of(projectId: string): RepositoryCache;
  remove(projectId: string): Promise<void>;
  close(): Promise<void>;
}

interface OpenCache extends RepositoryCache {
  close(): Promise<void>;
}

/** `dir` belongs to one process. */
export function createRepositoryCaches(dir: string): RepositoryCaches {
  const caches = new Map<string, OpenCache>();
  const exports = createExports();
  const gitDirOf = (projectId: string): string => resolve(dir, `${safeName(projectId)}.git`);
  const close = async (projectId: string): Promise<void> => {
    const cache = caches.get(projectId);
    caches.delete(projectId);
    await cache?.close();
  };
  return {
    of(projectId) {
      const cache = caches.get(projectId) ?? openCache(gitDirOf(projectId), exports);
      caches.set(projectId, cache);
      return cache;
    },
    async remove(projectId) {
      // Out of the way at once, so that a run which starts meanwhile gets a new cache and keeps it.
      const aside = resolve(dir, `removed-${randomUUID()}`);
      if (existsSync(gitDirOf(projectId))) renameSync(gitDirOf(projectId), aside);
      await close(projectId);
      await rm(aside, { recursive: true, force: true });
    },
    async close() {
      await Promise.all([...caches.keys()].map(close));
    },
  };
}

function openCache(gitDir: string, exports: Exports): OpenCache {
  const objects = createObjectReader(gitDir);
  // A reader answers in order, so large files have their own, and nobody's small read waits behind one.
  const largeObjects = createObjectReader(gitDir);
  const storage: Storage = {
    gitDir,
    exports,
    readBlob: ({ id, size }, commit) =>
      mending([commit], async () => {
        const bytes = await (size > LARGE_BLOB_BYTES ? largeObjects : objects).read(id);
        if (!bytes) throw new CacheLost();
        return bytes;
      }),
  };
  const stopReaders = (): Promise<unknown> => Promise.all([objects.stop(), largeObjects.stop()]);
  /** How to get each commit back. Through connectors, a project's runs can be on several repositories. */
  const sources = new LRUCache<string, () => Promise<unknown>>({ max: SOURCES_KEPT });
  const pins = createPins(gitDir);
  const fetches = createQueue();
  const historyDir = join(gitDir, "history");
  const histories = createHistories(historyDir);
  let historiesOpening = 0;
  const closing = new AbortController();
  setMaxListeners(0, closing.signal);
  const snapshots = new LRUCache<string, Promise<Snapshot>>({
    max: SNAPSHOTS_KEPT,
    ttl: SNAPSHOT_IDLE_MS,
    ttlAutopurge: true,
    updateAgeOnGet: true,
  });

  const orClosing = (signal: AbortSignal): AbortSignal => AbortSignal.any([signal, closing.signal]);

  let [usedAt, packedAt, prunedAt] = [0, 0, 0];
  const touch = (): void => {
    usedAt = Date.now();
  };

  const watchers = new Set<(percent: number) => void>();
  const tellWatchers = (percent: number): void => {
    for (const watch of watchers) watch(percent);
  };

  function inTurn<T>(
    remote: Remote,
    key: unknown[],
    { signal, onProgress }: Omit<Pinned, "pin">,
    work: (request: Fetch) => Promise<T>,
  ): Promise<T> {
    let told: number | undefined;
    const watch = (percent: number | undefined): void => {
      if (percent !== told) onProgress?.(percent);
      told = percent;
    };
    watchers.add(watch);
    const result = fetches.run(JSON.stringify([remote, key]), orClosing(signal), async (shared, stir) => {
      const request = { gitDir, remote, signal: shared, onProgress: tellWatchers, stir };
      if (!["HEAD", "objects", "refs"].every((name) => existsSync(join(gitDir, name)))) await startAfresh();
      return work(request).catch(async (error: unknown) => {
        if (!(error instanceof CacheLost)) throw error;
        await startAfresh();
        return work(request);
      });
    });
    return result.finally(() => {
      touch();
      watchers.delete(watch);
      watch(undefined);
    });
  }

  async function startAfresh(): Promise<void> {
    await rm(gitDir, { recursive: true, force: true, maxRetries: 3 });
    await initBare(gitDir);
    await stopReaders();
  }

  /** Work on `commits` that fails is done once more, when the cache is sound and has them again. */
  async function mending<T>(commits: string[], work: () => Promise<T>): Promise<T> {
    try {
      return await work();
    } catch (error) {
      if (!(error instanceof CacheLost || error instanceof GitFailed) || closing.signal.aborted) throw error;
      await fetches.run("check", closing.signal, async (signal, onStderr) => {
        await ((await isDamaged({ gitDir, signal, onStderr })) ? startAfresh() : stopReaders());
      });
      for (const commit of commits) await sources.get(commit)?.();
      return work();
    }
  }

  async function obtain(remote: Remote, commit: string, options: Omit<Pinned, "pin">): Promise<boolean> {
    touch();
    if (await hasCommit(gitDir, commit)) return true;
    return inTurn(remote, [commit], options, (request) => fetchCommit(request, commit));
  }

  function hold(remote: Remote, commit: string, { pin }: Pinned): Promise<void> {
    sources.set(commit, () => obtain(remote, commit, closing));
    return pins.add(pin, commit);
  }

  async function ensureCommit(remote: Remote, commit: string, options: Pinned): Promise<boolean> {
    assertCommitId(commit);
    touch();
    // Only a whole commit is ever pinned, so a run that comes back from a wait needs no process to look.
    const found =
      (pins.holds(commit) && (await objects.read(commit).catch(() => undefined)) !== undefined) ||
      (await obtain(remote, commit, options));
    if (found) await hold(remote, commit, options);
    return found;
  }

  async function mergeWhole(merge: Merge, label: string): Promise<MergedBranches> {
    const merged = await mending(Object.values(merge), () => mergeBranches(storage, merge, label));
    sources.set(merged.commit, () => mergeWhole(merge, label));
    return merged;
  }

  function snapshot(commit: string): Promise<Snapshot> {
    const known = snapshots.get(commit);
    if (known) return known;
    const loading = mending([commit], () => loadSnapshot(storage, commit));
    snapshots.set(commit, loading);
    loading.catch(() => snapshots.delete(commit));
    return loading;
  }

  return {
    async fetchBranch(remote, branch, { depth = 1, ...options }) {
      assertBranchName(branch);
      const tip = await inTurn(remote, [branch, depth], options, (request) =>
        fetchTip(request, branch, depth),
      );
      if (tip) await hold(remote, tip, options);
      return tip;
    },
    async fetchDefault(remote, options) {
      const tip = await inTurn(remote, [], options, fetchDefault);
      if (tip.commit) await hold(remote, tip.commit, options);
      return tip;
    },
    branches: (remote, options) =>
      inTurn(remote, ["branches"], options, ({ signal }) => askForBranches(remote, signal)),
    ensureCommit,
    async ensureMerge(remote, merge, label, options) {
      for (const commit of Object.values(merge))
        if (!(await ensureCommit(remote, commit, options))) return undefined;
      return mergeWhole(merge, label);
    },
    unpin(pin) {
      touch();
      return pins.remove(pin);
    },
    history: (commit, count) => mending([commit], () => history(objects, commit, count)),
    wholeHistory(remote, commit, { signal }) {
      historiesOpening++;
      return histories.open(remote, commit, orClosing(signal)).finally(() => {
        historiesOpening--;
        touch();
      });
    },
    snapshot,
    async forkPoint(remote, commits, branches, options) {
      for (const commit of commits) assertCommitId(commit);
      for (const branch of branches) assertBranchName(branch);
      const fork = await inTurn(remote, [commits, branches], options, (request) =>
        fetchForkPoint(request, commits, branches),
      );
      if (fork) sources.set(fork, () => obtain(remote, fork, closing));
      return fork;
    },
    async merge(parent, changes, from, label) {
      const files = await snapshot(parent);
      return mending([parent, from], () => mergeChanges(gitDir, files, changes, from, label));
    },
    mergeBranches: mergeWhole,
    commitFiles: (content, parents, details) => commitFiles(gitDir, content, parents, details),
    renames: async (from, to) => new Map(await renames(gitDir, [from, to])),
    conflicts: async (fork, ours, theirs) =>
      conflictsBetween(gitDir, await snapshot(fork), await snapshot(ours), await snapshot(theirs)),
    async commit(parent, changes, details) {
      const files = await snapshot(parent);
      return mending([parent], () => makeCommit(gitDir, files, changes, details));
    },
    push: (remote, commit, branch, { signal }) =>
      mending([], () => push({ gitDir, remote, commit, branch, signal: orClosing(signal) })),
    checkPush: (remote, commit, branch, { signal }) =>
      mending([commit], () => checkPush({ gitDir, remote, commit, branch, signal: orClosing(signal) })),
    async collect(needs, { signal }) {
      const began = Date.now();
      const isIdle = (): boolean => watchers.size + historiesOpening === 0 && usedAt < began - IDLE_MS;
      if (usedAt >= packedAt) {
        packedAt = began;
        for (const dir of [gitDir, historyDir]) await pack(dir, orClosing(signal));
      }
      if (began < prunedAt + PRUNE_EVERY_MS || !isIdle()) return;
      prunedAt = began;
      histories.expire(needs.usedSinceMs);
      await prune(gitDir, needs, isIdle, orClosing(signal));
    },
    async close() {
      closing.abort();
      snapshots.clear();
      await Promise.all([fetches.drained(), histories.drained(), stopReaders(), exports.drop(gitDir)]);
    },
  };
}

/** Follows parents by hand: `git log` would stop wherever another run's shallower fetch has cut history. */
async function history(objects: ObjectReader, commit: string, count: number): Promise<Commit[]> {
  assertCommitId(commit);
  const commits: Commit[] = [];
  let next: string | undefined = commit;
  while (next !== undefined && commits.length < count) {
    const text: string | undefined = (await objects.read(next))?.toString();
    if (text === undefined && next === commit) throw new CacheLost();
    if (text === undefined) break;
    const headerEnd = text.indexOf("\n\n");
    const parent: string | undefined = text.slice(0, headerEnd).match(/^parent (\w+)$/m)?.[1];
    commits.push({ id: next, message: text.slice(headerEnd).trim(), parent });
    next = parent;
  }
  return commits;
}
