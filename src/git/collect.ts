import { existsSync, readFileSync, renameSync, rmSync, type Stats, writeFileSync } from "node:fs";
import { readdir, stat, statfs } from "node:fs/promises";
import { join } from "node:path";
import { apartFromChecks } from "./damage.ts";
import { type GitOptions, runGit } from "./git.ts";

// Either job installs a whole new pack before it removes anything, so it may be killed at any point.

/** Both jobs rewrite every object, so they wait until they can save this share of the size, and this many bytes. */
const [WORTHWHILE_SHARE, WORTHWHILE_BYTES] = [0.2, 256 * 1024];
/** A lookup goes through each pack. */
const MOST_PACKS = 50;
const TIMEOUT_MS = 30 * 60_000;
/** Nothing that is alive leaves a file half written for this long. */
const ABANDONED_MS = 3_600_000;
const MODEST = { "pack.threads": "1", "pack.windowMemory": "64m", "pack.deltaCacheSize": "32m" };

/** What a repository must keep, beside the commits that were fetched or pinned since `usedSinceMs`. */
export interface Needs {
  usedSinceMs: number;
  commits(): Promise<Iterable<string>>;
}

/** Gathers loose objects and small packs into one pack. It loses nothing, so any other work may go on beside it. */
export async function pack(gitDir: string, signal: AbortSignal): Promise<void> {
  if (!existsSync(join(gitDir, "HEAD"))) return;
  await clearAbandoned(gitDir);
  const options = optionsFor(gitDir, signal);
  const sizes = [...(await packsOf(gitDir)).values()];
  const looseKb = /(\d+) kilobytes/.exec(String(await runGit(["count-objects"], options)))?.[1];
  const total = sum(sizes) + Number(looseKb) * 1024;
  const isDue = isWorthwhile(total, Math.max(0, ...sizes)) || sizes.length > MOST_PACKS;
  if (!isDue || !(await hasRoom(gitDir, total))) return;
  const args = ["repack", "-a", "-d", "-q", "-n", "--keep-unreachable", "--no-write-bitmap-index"];
  const repack = (): Promise<Buffer> => apartFromChecks(gitDir, () => runGit(args, options));
  // Until there is a pack, git leaves unreachable objects loose.
  if (sizes.length === 0) await repack();
  await repack();
}

/**
 * Drops the packed objects that nothing needs. Whoever has just found one may be about to build on it, so this gives
 * up unless `isIdle` holds from its start to the very moment that they go.
 */
export async function prune(
  gitDir: string,
  needs: Needs,
  isIdle: () => boolean,
  signal: AbortSignal,
): Promise<void> {
  if (!existsSync(join(gitDir, "HEAD"))) return;
  const options = optionsFor(gitDir, signal);
  const list = (flags: string[], input: string): Promise<Buffer> =>
    runGit(["rev-list", ...flags, "--all", "--ignore-missing", "--stdin"], { ...options, input });
  const bytesOf = async (input: string): Promise<number> =>
    Number(await list(["--objects", "--disk-usage"], input));

  const marks = await filesIn(gitDir, ["refs", "pin-holders"]);
  if (!isIdle()) return;
  for (const [path, { mtimeMs }] of marks) if (mtimeMs < needs.usedSinceMs) rmSync(path, { force: true });

  const old = await packsOf(gitDir);
  const total = sum([...old.values()]);
  if (!isWorthwhile(total, await bytesOf(""))) return;
  const needed = [...(await needs.commits())].map((commit) => `${commit}\n`).join("");
  const keptBytes = await bytesOf(needed);
  if (!isWorthwhile(total, keptBytes) || !(await hasRoom(gitDir, keptBytes))) return;

  await apartFromChecks(gitDir, async () => {
    const [commits, input] = [await list([], needed), await list(["--objects"], needed)];
    const prefix = join(gitDir, "objects", "pack", "pack");
    const name = await runGit(["pack-objects", "-q", "--delta-base-offset", prefix], { ...options, input });
    old.delete(`${prefix}-${String(name).trim()}`);
    if (!isIdle()) return;
    keepShallowEnds(gitDir, new Set(String(commits).split("\n")));
    // Git sees no pack that has no index.
    for (const ending of [".idx", ".rev", ".pack"])
      for (const path of old.keys()) rmSync(path + ending, { force: true });
  });
}

/** Git cannot deepen a history past an end that it lists and no longer has. */
function keepShallowEnds(gitDir: string, commits: ReadonlySet<string>): void {
  const path = join(gitDir, "shallow");
  if (!existsSync(path)) return;
  const ends = readFileSync(path, "utf8").match(/\w+\n/g) ?? [];
  writeFileSync(`${path}.new`, ends.filter((end) => commits.has(end.trim())).join(""), { flush: true });
  renameSync(`${path}.new`, path);
}

/** What a git that was killed has left: a pack half written, half removed, or still marked as not to be touched. */
async function clearAbandoned(gitDir: string): Promise<void> {
  for (const [path, { mtimeMs }] of await filesIn(gitDir, ["objects/pack"])) {
    const isInUse = /\/pack-\w+\.(pack|idx|rev)$/.test(path) && existsSync(path.replace(/\w+$/, "idx"));
    if (!isInUse && mtimeMs < Date.now() - ABANDONED_MS) rmSync(path, { force: true });
  }
}

/** The size of each, by its path with no ending. */
async function packsOf(gitDir: string): Promise<Map<string, number>> {
  const files = [...(await filesIn(gitDir, ["objects/pack"]))];
  return new Map(
    files.flatMap(([path, { size }]) =>
      path.endsWith(".pack") ? [[path.replace(/\.pack$/, ""), size]] : [],
    ),
  );
}

async function filesIn(gitDir: string, folders: string[]): Promise<Map<string, Stats>> {
  const files = new Map<string, Stats>();
  for (const folder of folders) {
    for (const name of await readdir(join(gitDir, folder), { recursive: true }).catch(() => [])) {
      const path = join(gitDir, folder, name);
      const stats = await stat(path).catch(() => undefined);
      if (stats?.isFile()) files.set(path, stats);
    }
  }
  return files;
}

function isWorthwhile(total: number, kept: number): boolean {
  return total - kept > Math.max(WORTHWHILE_BYTES, total * WORTHWHILE_SHARE);
}

/** The database shares the disk, and must not be left without room. */
async function hasRoom(gitDir: string, bytes: number): Promise<boolean> {
  const { bavail, bsize } = await statfs(gitDir);
  return bavail * bsize > 2 * bytes;
}

function optionsFor(gitDir: string, signal: AbortSignal): GitOptions {
  return { gitDir, signal, config: MODEST, timeoutMs: TIMEOUT_MS };
}

function sum(numbers: number[]): number {
  return numbers.reduce((total, each) => total + each, 0);
}
