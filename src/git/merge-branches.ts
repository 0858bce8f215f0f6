import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { LIMITS } from "../protocol/limits.ts";
import { Problem } from "../protocol/problem.ts";
import type { Conflict, Merge } from "../protocol/run/delivery.ts";
import { GitFailed, initBare, runGit, splitFields, tryGit, withScratch } from "./git.ts";
import { BASE_LABEL, countConflicts, markedWhole } from "./markers.ts";
import { say } from "./messages.ts";
import { LINK, loadSnapshot, type Storage, SUBMODULE, type TreeEntry } from "./snapshot.ts";
import { NAMELESS, writeCommits } from "./tree.ts";
import type { CommitDetails, FileContent } from "./types.ts";

const UNKNOWN_USAGE = 129;

export interface MergedBranches {
  /** Holds the merged files, markers and all. It has no parent, so no branch can be moved to it. */
  commit: string;
  conflicts: Conflict[];
  /** Conflicts that have no lines to mark: binary and huge files, links and submodules. */
  unmarked: string[];
}

/** What each commit holds at a path that is in conflict. */
type Sides = Partial<Record<keyof Merge, TreeEntry>>;

/** Git's own merge, and so the one that a forge would make. The same input gives the same commit. */
export async function mergeBranches(storage: Storage, merge: Merge, label: string): Promise<MergedBranches> {
  const { gitDir, readBlob } = storage;
  const { tree, clashes } = await mergeTrees(gitDir, merge, label);
  const [commit = ""] = await writeCommits(gitDir, [{ ...NAMELESS, tree }]);
  if (clashes.size === 0) return { commit, conflicts: [], unmarked: [] };

  const { entries } = await loadSnapshot(storage, commit);
  async function textOf(entry: TreeEntry): Promise<FileContent | undefined> {
    if (entry.mode === LINK || entry.mode === SUBMODULE || entry.size > LIMITS.fileBytes) return undefined;
    const bytes = await readBlob(entry, merge.base);
    return bytes.includes(0) ? undefined : { bytes, mode: entry.mode };
  }

  const edits = new Map<string, FileContent>();
  const conflicts: Conflict[] = [];
  const unmarked: string[] = [];
  for (const [path, sides] of clashes) {
    // A file that each side renamed is also listed where it used to be.
    const entry = entries.get(path);
    if (!entry) continue;
    const file = await textOf(entry);
    // A name that is not UTF-8 cannot be written to.
    if (
      !file ||
      path.includes("\ufffd") ||
      !(await Promise.all(Object.values(sides).map(textOf))).every(Boolean)
    )
      unmarked.push(path);
    else if (countConflicts(file.bytes, label) > 0) conflicts.push({ path, kind: "lines" });
    else {
      edits.set(path, { ...file, bytes: markedWhole(file.bytes, sides.head ? "branch" : "base", label) });
      conflicts.push({ path, kind: kindOf(sides) });
    }
  }
  const [marked = ""] = await writeCommits(gitDir, [{ ...NAMELESS, tree, edits }]);
  return { commit: marked, conflicts, unmarked };
}

function kindOf({ fork, head, base }: Sides): Conflict["kind"] {
  if (!fork || (head && base)) return "misplaced";
  return head ? "deleted_on_base" : "deleted_on_branch";
}

/** Git is given stand-ins for the commits, so that it needs no history and takes `fork` as given. */
async function mergeTrees(
  gitDir: string,
  merge: Merge,
  label: string,
): Promise<{ tree: string; clashes: Map<string, Sides> }> {
  const [fork, ...trees] = await treesOf(gitDir, [merge.fork, merge.head, merge.base]);
  const [parent] = await writeCommits(gitDir, [{ ...NAMELESS, tree: fork }]);
  const tips = await writeCommits(
    gitDir,
    trees.map((tree, side) => ({ ...NAMELESS, message: String(side), parent, tree })),
  );
  const names = [label, BASE_LABEL];
  // Markers are labelled with the names of refs, which get a repository of their own.
  const { code, stdout, stderr } = await withScratch(async (scratch) => {
    await initBare(scratch);
    await Promise.all(names.map((name, side) => writeFile(join(scratch, "refs", name), `${tips[side]}\n`)));
    return tryGit(["merge-tree", "--write-tree", "--no-messages", "-z", ...names], {
      gitDir: scratch,
      env: { GIT_OBJECT_DIRECTORY: join(gitDir, "objects") },
    });
  });
  const [tree, ...staged] = splitFields(stdout);
  if (code === UNKNOWN_USAGE) throw new Problem("conflict", say("git.too_old_to_merge"));
  if (!tree) throw new GitFailed(`git merge-tree failed with code ${code}: ${stderr.trim()}`);

  const clashes = new Map<string, Sides>();
  for (const line of staged) {
    const [, mode, id, stage, path = ""] = line.match(/^(\d+) (\w+) (\d)\t(.*)$/s) ?? [];
    const side = ["fork", "head", "base"][Number(stage) - 1];
    if (side) clashes.set(path, { ...clashes.get(path), [side]: { mode, id, size: 0 } });
  }
  return { tree, clashes };
}

/** A commit with the files of `content`. With one parent that has those already, it is that parent. */
export async function commitFiles(
  gitDir: string,
  content: string,
  [parent, merged]: readonly [string, string?],
  details: CommitDetails,
): Promise<string> {
  const [tree, before] = await treesOf(gitDir, [content, parent]);
  if (!merged && tree === before) return parent;
  const [commit = ""] = await writeCommits(gitDir, [{ ...details, parent, merged, tree }]);
  return commit;
}

async function treesOf(gitDir: string, commits: readonly string[]): Promise<string[]> {
  const trees = await runGit(["rev-parse", ...commits.map((commit) => `${commit}^{tree}`)], { gitDir });
  return trees.toString().trim().split("\n");
}
