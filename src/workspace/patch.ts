import { initBare, runGit, withScratch } from "./git.ts";
import { writeTree } from "./tree.ts";
import type { NetChange } from "./types.ts";

/** A patch for `git apply`, written by git in a throwaway repository, so it needs no cache or remote. */
export function formatPatch(changes: NetChange[]): Promise<Buffer> {
  return withScratch(async (gitDir) => {
    await initBare(gitDir);
    const treeOf = (side: "before" | "after"): Promise<string> =>
      writeTree(gitDir, undefined, new Map(changes.map((change) => [change.path, change[side]])));
    const trees = [await treeOf("before"), await treeOf("after")];
    return runGit(["diff-tree", "-r", "--patch", "--binary", "--find-renames", ...trees], { gitDir });
  });
}
