import pLimit, { type LimitFunction } from "p-limit";
import { Problem } from "../protocol/problem.ts";
import { type GitOptions, tryGit } from "./git.ts";
import { say } from "./messages.ts";

const CHECK_TIMEOUT_MS = 15 * 60_000;
/** Failures that are plainly the remote's. They skip the check for damage, which reads the whole cache. */
const OF_THE_REMOTE =
  /unable to access '\w+:|Could not read from remote|RPC failed|Authentication failed|\[remote rejected\]/;

/** The cache lacks something that it had, or cannot be read. */
export class CacheLost extends Problem {
  constructor(cause?: unknown) {
    super("conflict", say("git.cache_lost"), { cause });
  }
}

const turns = new Map<string, LimitFunction>();

/** A check would take objects that are being moved for lost, and the whole cache would be thrown away. */
export function apartFromChecks<T>(gitDir: string, work: () => Promise<T>): Promise<T> {
  const inTurn = turns.get(gitDir) ?? pLimit(1);
  turns.set(gitDir, inTurn);
  return inTurn(work);
}

/** Whether an object, a pack, a ref or the list of shallow commits is missing or cannot be read. */
export async function isDamaged(
  options: Pick<GitOptions, "signal" | "onStderr"> & { gitDir: string },
): Promise<boolean> {
  const args = ["fsck", "--no-dangling", "--progress"];
  const { code, stderr } = await apartFromChecks(options.gitDir, () =>
    tryGit(args, { ...options, timeoutMs: CHECK_TIMEOUT_MS }),
  );
  // "error in commit…", with code 1, is an oddity of the repository itself, such as an author with no address.
  return ![0, 1].includes(code) || /^(error|fatal):/m.test(stderr);
}

/** Git blames the remote for much that is the cache's fault. */
export function mayBeDamage(output: string): boolean {
  return !OF_THE_REMOTE.test(output);
}
