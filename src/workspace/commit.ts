import { Problem } from "../protocol/problem.ts";
import { runGit, splitFields } from "./git.ts";
import { isSameFile, mergeChange } from "./merge.ts";
import { foldersAbove, joinPath } from "./paths.ts";
import type { Snapshot } from "./snapshot.ts";
import { blobId, NO_OBJECT, type TreeEdits, writeTree } from "./tree.ts";
import type { CommitDetails, FileContent, NetChange } from "./types.ts";

export type CommitResult =
  { kind: "made"; commit: string } | { kind: "unchanged" } | { kind: "conflict"; paths: string[] };

export interface CommitOptions {
  /** A clash between a file and a folder stops either way: it would remove files that the run never saw. */
  onConflict: "stop" | "overwrite";
}

export async function makeCommit(
  gitDir: string,
  parent: Snapshot,
  changes: NetChange[],
  details: CommitDetails,
  { onConflict }: CommitOptions,
): Promise<CommitResult> {
  const edits = new Map<string, FileContent | null>();
  const conflicts = new Set<string>();
  for (const change of changes) {
    const merged = await mergeChange(parent, change);
    if (merged === "conflict" && onConflict === "stop") conflicts.add(change.path);
    const file = merged === "conflict" ? change.after : merged;
    if (!isSameFile(parent.entries.get(change.path), file)) edits.set(change.path, file);
  }
  for (const [path, file] of edits) {
    if (file && clashes(parent, edits, path)) conflicts.add(path);
  }
  if (conflicts.size > 0) return { kind: "conflict", paths: [...conflicts].sort() };
  if (edits.size === 0) return { kind: "unchanged" };

  const tree = await writeTree(gitDir, parent.commit, edits);
  await assertExact(gitDir, parent.commit, tree, edits);
  const commit = await runGit(["commit-tree", tree, "-p", parent.commit], {
    gitDir,
    env: identity(details),
    input: `${details.message.replaceAll("\0", "").trimEnd()}\n`,
  });
  return { kind: "made", commit: commit.toString().trim() };
}

function clashes(parent: Snapshot, edits: TreeEdits, path: string): boolean {
  const isFile = (at: string): boolean => (edits.has(at) ? edits.get(at) !== null : parent.entries.has(at));
  const holdsFiles = (folder: string): boolean =>
    (parent.folders.get(folder) ?? [])
      .map((name) => joinPath(folder, name))
      .some((child) => isFile(child) || holdsFiles(child));
  return foldersAbove(path).some(isFile) || holdsFiles(path);
}

/** `update-index` drops some paths and replaces others without failing, so its work is checked. */
async function assertExact(gitDir: string, parent: string, tree: string, edits: TreeEdits): Promise<void> {
  const fields = splitFields(
    await runGit(["diff-tree", "-r", "-z", "--no-renames", parent, tree], { gitDir }),
  );
  const actual = new Map<string, string>();
  for (let index = 0; index < fields.length; index += 2) {
    const [, mode, , id] = (fields[index] ?? "").split(" ");
    actual.set(fields[index + 1] ?? "", `${mode} ${id}`);
  }
  const expected = new Map(
    [...edits].map(([path, file]) => [
      path,
      file ? `${file.mode} ${blobId(file.bytes)}` : `000000 ${NO_OBJECT}`,
    ]),
  );
  const wrong = [...expected.keys(), ...actual.keys()].find(
    (path) => expected.get(path) !== actual.get(path),
  );
  if (wrong === undefined) return;
  throw new Problem(
    "conflict",
    `Git would not store ${JSON.stringify(wrong)} as the run left it, so nothing was committed. Continue the run and have that path renamed.`,
  );
}

function identity({ author, date }: CommitDetails): Record<string, string> {
  const when = `@${Math.floor(Date.parse(date) / 1000)} +0000`;
  return {
    GIT_AUTHOR_NAME: author.name,
    GIT_AUTHOR_EMAIL: author.email,
    GIT_AUTHOR_DATE: when,
    GIT_COMMITTER_NAME: author.name,
    GIT_COMMITTER_EMAIL: author.email,
    GIT_COMMITTER_DATE: when,
  };
}
