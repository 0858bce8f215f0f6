import { existsSync, readdirSync, rmSync, statSync } from "node:fs";
import { mkdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { LRUCache } from "lru-cache";
import { Problem } from "../../protocol/problem.ts";
import { CacheLost, isDamaged } from "../damage.ts";
import { clearPartialPacks, type Fetch, fetchCommit } from "../fetch.ts";
import { initBare, tryGit } from "../git.ts";
import { say } from "../messages.ts";
import { assertCommitId } from "../objects.ts";
import { createQueue } from "../queue.ts";
import type { Remote } from "../types.ts";
import { type Git, type PastCommit, readLog } from "./log.ts";

/** Not the reader's to choose: with less, a file's hidden past could be put out of sight of the filter. */
export const HISTORY_DEPTH = 1_000;
const FETCH_SECONDS = 180;
const READ_SECONDS = 60;
const LOGS_KEPT = 2;
const LOG_IDLE_MS = 10 * 60_000;

/** What led to one commit, unfiltered. It is for one question, and its deadline runs from when it was opened. */
export interface WholeHistory {
  /** Newest first, and no parent before its child. */
  commits: readonly PastCommit[];
  git: Git;
}

interface Histories {
  open(remote: Remote, commit: string, signal: AbortSignal): Promise<WholeHistory>;
  /** Empties the repository if it was made before then. The caller knows that nobody is reading it. */
  expire(madeBeforeMs: number): void;
  drained(): Promise<unknown>;
}

/** History has a repository and a queue of its own, so its long fetches hold up no run that is starting. */
export function createHistories(gitDir: string): Histories {
  const fetches = createQueue();
  const logs = new LRUCache<string, PastCommit[]>({ max: LOGS_KEPT, ttl: LOG_IDLE_MS, ttlAutopurge: true });
  const discard = (): Promise<void> => rm(gitDir, { recursive: true, force: true, maxRetries: 3 });
  /** A later fetch moves git's own list of where history ends, so each commit keeps a copy. */
  const endsOf = (commit: string): string => join(gitDir, "ends", commit);

  async function fetchHistory(request: Fetch, commit: string): Promise<void> {
    if (existsSync(endsOf(commit))) return;
    if (!existsSync(join(gitDir, "HEAD"))) await initBare(gitDir);
    const isFound = await fetchCommit(request, commit, HISTORY_DEPTH).catch(async (error: unknown) => {
      await (error instanceof CacheLost ? discard() : clearPartialPacks(gitDir));
      throw error;
    });
    if (!isFound) throw new Problem("not_found", say("history.commit_gone", { commit }));
    const shallow = join(gitDir, "shallow");
    await mkdir(join(gitDir, "ends"), { recursive: true });
    await writeFile(`${endsOf(commit)}.new`, existsSync(shallow) ? await readFile(shallow) : "");
    await rename(`${endsOf(commit)}.new`, endsOf(commit));
  }

  function gitAt(commit: string, signal: AbortSignal): Git {
    return async (args, input) => {
      const env = { GIT_SHALLOW_FILE: endsOf(commit) };
      const { code, stdout, stderr } = await tryGit(args, { gitDir, env, input, signal });
      if (code === 0) return stdout;
      await fetches.run("check", signal, async (shared, onStderr) => {
        if (await isDamaged({ gitDir, signal: shared, onStderr })) await discard();
        else await rm(endsOf(commit), { force: true });
      });
      throw new CacheLost(stderr);
    };
  }

  return {
    async open(remote, commit, signal) {
      assertCommitId(commit);
      if (!existsSync(endsOf(commit))) {
        await fetches.run(commit, within(FETCH_SECONDS, "history.slow_fetch", signal), (shared, stir) =>
          fetchHistory({ gitDir, remote, signal: shared, stir, onProgress() {} }, commit),
        );
      }
      const git = gitAt(commit, within(READ_SECONDS, "history.slow_read", signal));
      const commits =
        logs.get(commit) ?? (await readLog(git, commit, await readFile(endsOf(commit), "utf8")));
      logs.set(commit, commits);
      return { commits, git };
    },
    expire(madeBeforeMs) {
      const madeAt = statSync(join(gitDir, "HEAD"), { throwIfNoEntry: false })?.mtimeMs ?? Infinity;
      if (madeAt >= madeBeforeMs) return;
      // The folder stays, since removing it would mark the cache around it as just used.
      for (const name of readdirSync(gitDir)) rmSync(join(gitDir, name), { recursive: true, force: true });
    },
    drained: fetches.drained,
  };
}

function within(
  seconds: number,
  code: "history.slow_fetch" | "history.slow_read",
  signal: AbortSignal,
): AbortSignal {
  const deadline = new AbortController();
  setTimeout(
    () => deadline.abort(new Problem("unreachable", say(code, { seconds }))),
    seconds * 1000,
  ).unref();
  return AbortSignal.any([signal, deadline.signal]);
}
