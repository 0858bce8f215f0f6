import { LIMITS } from "../protocol/limits.ts";
import { splitFields, tryGit } from "./git.ts";
import { countConflicts } from "./markers.ts";
import { mergeText } from "./merge-text.ts";
import { foldersAbove, joinPath } from "./paths.ts";
import { LINK, type Snapshot, SUBMODULE, type TreeEntry } from "./snapshot.ts";
import { blobId, writeSides } from "./tree.ts";
import type { FileContent, NetChange } from "./types.ts";

// "Ours" is a run's work, and "theirs" is what others have done meanwhile.

export interface Merged {
  /** Even where there is a conflict, they change no line that the original changes did not. */
  changes: NetChange[];
  conflicts: string[];
}

type Side = FileContent | null;

/**
 * The same changes, on top of another commit. Their renames are followed when `from` is given and still here. With a
 * `label`, a conflict that can be marked in its file is, and is not listed.
 */
export async function mergeChanges(
  gitDir: string,
  parent: Snapshot,
  changes: readonly NetChange[],
  from?: string,
  label?: string,
): Promise<Merged> {
  const written = new Map(changes.map(({ path, after }) => [path, after]));
  const { ourMoves, theirMoves } = await movesAround(gitDir, parent, changes, from);
  const movedTo = new Set(ourMoves.values());
  const merged: NetChange[] = [];
  const conflicts = new Set<string>();

  for (const { path, before } of changes.filter(({ path }) => !movedTo.has(path))) {
    const source = theirMoves.get(path) ?? path;
    const target = ourMoves.get(path) ?? source;
    const after = written.get(ourMoves.get(path) ?? path) ?? null;
    const entry = parent.entries.get(source);
    if (source === target && isSameFile(entry, after)) continue;

    const isMovedAndDeleted = source !== path && !after;
    const result = isMovedAndDeleted ? undefined : await mergeFile(parent, entry, before, after, label);
    const isMarked = label && countConflicts(result?.file?.bytes, label) > 0;
    if (!result?.isClean && !isMarked) conflicts.add(path);
    if (!result) continue;
    const { theirs, file } = result;
    if (source !== target) {
      merged.push({ path: source, before: theirs, after: null }, { path: target, before: null, after: file });
    } else if (!isSameFile(entry, file)) merged.push({ path: source, before: theirs, after: file });
  }

  const edits = new Map(merged.map(({ path, after }) => [path, after]));
  const blocked = merged.filter(({ path, after }) => after && isInTheWay(parent, edits, path));
  for (const { path } of blocked) conflicts.add(path);
  return { changes: merged.filter((change) => !blocked.includes(change)), conflicts: [...conflicts].sort() };
}

/** The paths in which all that `ours` has changed since `fork` conflicts with `theirs`. */
export async function conflictsBetween(
  gitDir: string,
  fork: Snapshot,
  ours: Snapshot,
  theirs: Snapshot,
): Promise<string[]> {
  const changes: NetChange[] = [];
  const unread: string[] = [];
  for (const path of new Set([...fork.entries.keys(), ...ours.entries.keys()])) {
    const [was, is, other] = [fork, ours, theirs].map(({ entries }) => entries.get(path));
    if (isSameEntry(was, is) || (is && isSameEntry(is, other))) continue;
    const [before, after] = [await load(fork, was), await load(ours, is)];
    if (before !== undefined && after !== undefined) changes.push({ path, before, after });
    else if (!isSameEntry(was, other) && !isSameEntry(is, other)) unread.push(path);
  }
  const { conflicts } = await mergeChanges(gitDir, theirs, changes, fork.commit);
  return [...conflicts, ...unread].sort();
}

/** Undefined when their file has to stay as it is: it has no lines to merge, or deleting it would lose theirs. */
async function mergeFile(
  parent: Snapshot,
  entry: TreeEntry | undefined,
  before: Side,
  after: Side,
  label: string | undefined,
): Promise<{ theirs: Side; file: Side; isClean: boolean } | undefined> {
  if (isSameFile(entry, before)) return { theirs: before, file: after, isClean: true };
  const theirs = await load(parent, entry);
  if (theirs === undefined || !after) return undefined;
  if ([theirs, before, after].some((side) => side?.mode === LINK)) return undefined;

  const text = await mergeText(before?.bytes, after.bytes, theirs?.bytes ?? Buffer.alloc(0), label);
  if (!text || (!theirs && text.bytes.length === 0)) return undefined;
  const mode = theirs && (!before || after.mode === before.mode) ? theirs.mode : after.mode;
  return { theirs, file: { bytes: text.bytes, mode }, isClean: text.isClean && Boolean(before && theirs) };
}

/** Undefined for what cannot be merged. */
async function load(snapshot: Snapshot, entry: TreeEntry | undefined): Promise<Side | undefined> {
  if (!entry) return null;
  if (entry.mode === SUBMODULE || entry.size > LIMITS.fileBytes) return undefined;
  return { mode: entry.mode, bytes: await snapshot.read(entry) };
}

/** The files that one side moved and the other changed. Git is asked only when there may be one. */
async function movesAround(
  gitDir: string,
  { entries, commit }: Snapshot,
  changes: readonly NetChange[],
  from: string | undefined,
): Promise<Record<"ourMoves" | "theirMoves", Map<string, string>>> {
  const touched = changes.filter(({ path, before }) => before && !isSameFile(entries.get(path), before));
  const removed = new Set(touched.flatMap(({ path, after }) => (!after && entries.has(path) ? path : [])));
  const missing = touched.some(({ path }) => !entries.has(path));
  const ours = removed.size > 0 ? await renames(gitDir, await writeSides(gitDir, changes)) : [];
  const theirs = from && missing ? await renames(gitDir, [from, commit]) : [];
  return {
    ourMoves: new Map(ours.filter(([source, target]) => removed.has(source) && !entries.has(target))),
    theirMoves: new Map(theirs.filter(([, target]) => !changes.some(({ path }) => path === target))),
  };
}

/** None when a commit is no longer here. */
export async function renames(
  gitDir: string,
  commits: string[],
): Promise<[source: string, target: string][]> {
  const flags = ["-r", "-z", "--find-renames", "--diff-filter=R", "--name-status"];
  const fields = splitFields((await tryGit(["diff-tree", ...flags, ...commits], { gitDir })).stdout);
  return Array.from({ length: fields.length / 3 }, (_, row) => [
    fields[row * 3 + 1] ?? "",
    fields[row * 3 + 2] ?? "",
  ]);
}

/** Whether a file stands where the path needs a folder, or a folder where it needs a file. */
function isInTheWay(parent: Snapshot, edits: ReadonlyMap<string, Side>, path: string): boolean {
  const isFile = (at: string): boolean => (edits.has(at) ? edits.get(at) !== null : parent.entries.has(at));
  const holdsFiles = (folder: string): boolean =>
    (parent.folders.get(folder) ?? [])
      .map((name) => joinPath(folder, name))
      .some((child) => isFile(child) || holdsFiles(child));
  return foldersAbove(path).some(isFile) || holdsFiles(path);
}

function isSameFile(entry: TreeEntry | undefined, file: Side): boolean {
  if (!entry || !file) return !entry && !file;
  return entry.mode === file.mode && entry.id === blobId(file.bytes);
}

function isSameEntry(a: TreeEntry | undefined, b: TreeEntry | undefined): boolean {
  return a?.id === b?.id && a?.mode === b?.mode;
}
