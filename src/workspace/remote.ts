import { Problem } from "../protocol/problem.ts";
import { remoteProblem } from "./remote-problems.ts";
import { tryRemote } from "./transport.ts";
import type { Remote } from "./types.ts";

export { assertBranchName, isBranchName, parseRepositoryUrl } from "./address.ts";

const LIST_TIMEOUT_MS = 30_000;

export interface Branches {
  defaultBranch: string;
  branches: string[];
}

export async function listBranches(remote: Remote, signal: AbortSignal): Promise<Branches> {
  const { code, stdout, stderr } = await tryRemote(
    remote,
    (url) => ["ls-remote", "--symref", "--", url, "HEAD", "refs/heads/*"],
    { signal, timeoutMs: LIST_TIMEOUT_MS },
  );
  if (code !== 0) throw remoteProblem("read", remote, stderr);

  const branches = stdout.match(/(?<=^[\da-f]+\trefs\/heads\/).+/gm) ?? [];
  const head = stdout.match(/^ref: refs\/heads\/(.+)\tHEAD$/m)?.[1];
  // HEAD may be detached, or name a branch that was never pushed.
  const defaultBranch =
    [head, "main", "master"].find((name) => branches.some((b) => b === name)) ?? branches[0];
  if (defaultBranch === undefined) {
    throw new Problem("invalid", `${remote.url} is empty. Push a first commit to it, then try again.`);
  }
  return { defaultBranch, branches };
}
