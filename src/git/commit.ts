import { Problem } from "../protocol/problem.ts";
import { runGit, splitFields } from "./git.ts";
import { mergeChanges } from "./merge.ts";
import { say } from "./messages.ts";
import { canCheckOut } from "./paths.ts";
import { LINK, type Snapshot } from "./snapshot.ts";
import { blobId, type TreeEdits, writeCommits } from "./tree.ts";
import type { CommitDetails, FileContent, NetChange } from "./types.ts";

const NO_OBJECT = "0".repeat(40);
/** With the names that macOS or Windows would take for it. */
const GITMODULES = /(^|[/\\])(\.gitmodules|gitmod~[1-4]|gi7eba~\d)[. ]*(:[^/]*)?$/i;

export type CommitResult =
  { kind: "made"; commit: string } | { kind: "unchanged" } | { kind: "conflict"; paths: string[] };

export async function makeCommit(
  gitDir: string,
  parent: Snapshot,
  changes: NetChange[],
  details: CommitDetails,
): Promise<CommitResult> {
  const merged = await mergeChanges(gitDir, parent, changes);
  if (merged.conflicts.length > 0) return { kind: "conflict", paths: merged.conflicts };
  const edits = new Map(merged.changes.map(({ path, after }) => [path, after]));
  if (edits.size === 0) return { kind: "unchanged" };

  const unfit = [...edits].find(([path, file]) => file && !canBeCheckedOut(path, file));
  if (unfit) throw notStored(unfit[0]);
  const [commit = ""] = await writeCommits(gitDir, [{ ...details, parent: parent.commit, edits }]);
  await assertExact(gitDir, parent.commit, commit, edits);
  return { kind: "made", commit };
}

/** `fast-import` stores paths that git would refuse in an index. */
function canBeCheckedOut(path: string, { mode }: FileContent): boolean {
  if (mode === LINK && GITMODULES.test(path.replace(/\p{Cf}/gu, ""))) return false;
  return canCheckOut(path);
}

/** Git replaces whatever is in the way of a path without failing, so its work is checked. */
async function assertExact(gitDir: string, parent: string, commit: string, edits: TreeEdits): Promise<void> {
  const fields = splitFields(
    await runGit(["diff-tree", "-r", "-z", "--no-renames", parent, commit], { gitDir }),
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
  if (wrong !== undefined) throw notStored(wrong);
}

function notStored(path: string): Problem {
  return new Problem("conflict", say("git.not_stored", { path }));
}
