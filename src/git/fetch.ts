import { readdir, readFile, rm } from "node:fs/promises";
import { join } from "node:path";
import { Problem } from "../protocol/problem.ts";
import { sha256 } from "../store/hash.ts";
import { assertBranchName } from "./address.ts";
import { CacheLost, isDamaged, mayBeDamage } from "./damage.ts";
import { tryGit } from "./git.ts";
import { askForTip, listTips } from "./remote.ts";
import { remoteProblem } from "./remote-problems.ts";
import { type RemoteResult, tryRemote } from "./transport.ts";
import type { Remote } from "./types.ts";

/** The last is git's number for the whole history. */
const SEARCH_DEPTHS = [100, 2_000, 2 ** 31 - 1];
const FLAGS = ["--progress", "--no-tags", "--no-recurse-submodules", "--no-write-fetch-head", "--no-auto-gc"];
const REFUSED_BY_ID = /not our ref|unadvertised object/;
const NO_SUCH_BRANCH = /^fatal: couldn't find remote ref /m;
const RECEIVED = /Receiving objects: +(\d+)%/g;
const PROGRESS_LINE = /^(remote: )?(\w+ (objects|deltas): +\d|Total \d+ \(delta).*/gm;

/** Fetches take turns in a repository. */
export interface Fetch {
  gitDir: string;
  remote: Remote;
  signal: AbortSignal;
  onProgress(percent: number): void;
  /** Called at each sign of life. */
  stir(): void;
}

/**
 * The branch's tip, or undefined when the remote answers that it has no such branch. A shallow fetch goes through
 * every file even when it brings nothing, so the remote is first asked whether the branch has moved.
 */
export async function fetchTip(request: Fetch, branch: string, depth: number): Promise<string | undefined> {
  const held = depth === 1 && (await heldTip(request, branch));
  if (held && held === (await askForTip(request.remote, branch, request.signal))) return held;
  return fetchBranch(request, branch, depth);
}

/** The remote's default branch. One question tells both its name and whether it has moved. */
export async function fetchDefault(request: Fetch): Promise<{ branch: string; commit: string | undefined }> {
  const { defaultBranch: branch, tips } = await listTips(request.remote, request.signal);
  assertBranchName(branch);
  const held = await heldTip(request, branch);
  return { branch, commit: held === tips.get(branch) ? held : await fetchBranch(request, branch, 1) };
}

/** Hashed, because "a" and "a/b" cannot both be refs, nor "a" and "A" on some disks. */
function refOf(branch: string): string {
  return `refs/tips/${sha256(branch)}`;
}

/** What the last fetch of the branch brought. Git writes the ref only once the commit is whole. */
async function heldTip({ gitDir }: Fetch, branch: string): Promise<string | undefined> {
  return (await readFile(join(gitDir, refOf(branch)), "utf8").catch(() => undefined))?.trim();
}

async function fetchBranch(request: Fetch, branch: string, depth: number): Promise<string | undefined> {
  const ref = refOf(branch);
  const { code, stderr } = await fetchRefs(request, `+refs/heads/${branch}:${ref}`, [`--depth=${depth}`]);
  if (code === 0) return (await readFile(join(request.gitDir, ref), "utf8")).trim();
  if (NO_SUCH_BRANCH.test(stderr)) return undefined;
  throw remoteProblem("read", request.remote, stderr);
}

/** Asks for the commit by its id and, where the remote does not allow that, looks down every branch. */
export async function fetchCommit(request: Fetch, commit: string, depth = 1): Promise<boolean> {
  const byId = await fetchRefs(request, `+${commit}:refs/wanted`, [`--depth=${depth}`]);
  if (byId.code === 0) return true;
  if (!REFUSED_BY_ID.test(byId.stderr)) throw remoteProblem("read", request.remote, byId.stderr);

  for (const each of SEARCH_DEPTHS.filter((searched) => searched >= depth)) {
    const all = await fetchRefs(request, "+refs/heads/*:refs/searched/*", ["--prune", `--depth=${each}`]);
    if (all.code !== 0) throw remoteProblem("read", request.remote, all.stderr);
    if (await hasCommit(request.gitDir, commit)) return true;
  }
  return false;
}

/** Where two commits part, however far down their branches that is. Undefined when they share no history. */
export async function fetchForkPoint(
  request: Fetch,
  commits: readonly [string, string],
  branches: readonly string[],
): Promise<string | undefined> {
  const { gitDir } = request;
  const look = async (): Promise<string | undefined> =>
    (await tryGit(["merge-base", ...commits], { gitDir })).stdout.toString().trim() || undefined;
  let found = await look();
  for (const depth of SEARCH_DEPTHS) {
    if (found && (commits.includes(found) || !(await isCutOffSince(gitDir, found, commits)))) break;
    for (const branch of branches) await fetchBranch(request, branch, depth);
    found = await look();
  }
  return found;
}

/** Where history is cut off, a merged side branch can lead to an ancestor that is shared but not the latest. */
async function isCutOffSince(gitDir: string, ancestor: string, commits: readonly string[]): Promise<boolean> {
  const ends = await readFile(join(gitDir, "shallow"), "utf8").catch(() => "");
  const { stdout } = await tryGit(["rev-list", "--max-parents=0", ...commits, `^${ancestor}`], { gitDir });
  return stdout
    .toString()
    .split("\n")
    .some((root) => root && ends.includes(root));
}

/** True only when the commit is whole: a fetch that was cut off can leave one without its files. */
export async function hasCommit(gitDir: string, commit: string): Promise<boolean> {
  const { code } = await tryGit(["rev-list", "--objects", "--quiet", commit, "--not", "--all"], { gitDir });
  return code === 0;
}

async function fetchRefs(request: Fetch, refspec: string, flags: string[]): Promise<RemoteResult> {
  const { gitDir, remote, signal, onProgress, stir } = request;
  const onStderr = (chunk: string): void => {
    stir();
    const percent = [...chunk.matchAll(RECEIVED)].at(-1)?.[1];
    if (percent) onProgress(Number(percent));
  };
  const options = { gitDir, signal, onStderr };
  const run = (): Promise<RemoteResult> =>
    tryRemote(remote, (url) => ["fetch", ...FLAGS, ...flags, "--", url, refspec], options).catch(
      async (error: unknown) => {
        if (error instanceof Problem && error.kind === "storage_full") await clearPartialPacks(gitDir);
        throw error;
      },
    );
  const first = await run();
  const result = first.code !== 0 && (await clearLocks(gitDir)) ? await run() : first;
  const isUnexplained =
    result.code !== 0 && !NO_SUCH_BRANCH.test(result.stderr) && mayBeDamage(result.stderr);
  if (isUnexplained && (await isDamaged(options))) throw new CacheLost(result.stderr);
  // Progress would crowd the reason for a failure out of its message.
  return { ...result, stderr: result.stderr.replace(PROGRESS_LINE, "") };
}

/** Git leaves a pack that did not fit where it is, and with it no room for the database. */
export async function clearPartialPacks(gitDir: string): Promise<void> {
  const packs = join(gitDir, "objects", "pack");
  const names = (await readdir(packs).catch(() => [])).filter((name) => name.startsWith("tmp_"));
  await Promise.all(names.map((name) => rm(join(packs, name), { force: true })));
}

/** A lock was left by a fetch that was killed, or is held by one that hangs, which then fails. */
async function clearLocks(gitDir: string): Promise<boolean> {
  const refs = await readdir(join(gitDir, "refs"), { recursive: true }).catch(() => []);
  const names = [...(await readdir(gitDir).catch(() => [])), ...refs.map((name) => join("refs", name))];
  const locks = names.filter((name) => name.endsWith(".lock"));
  await Promise.all(locks.map((name) => rm(join(gitDir, name), { force: true })));
  return locks.length > 0;
}
