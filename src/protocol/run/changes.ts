import type { LineCounts } from "./diff.ts";
import type { CallRef, FileRef, Write } from "./writes.ts";

/** One file's story in a run, followed through moves. */
export interface FileHistory extends LineCounts {
  path: string;
  /** Its path at the start, if it has moved. */
  from?: string;
  /** `unchanged` is a file whose writes cancel out. */
  status: "added" | "modified" | "deleted" | "renamed" | "blocked" | "unchanged";
  before: FileRef | null;
  after: FileRef | null;
  /** Oldest first, blocked ones too. */
  writes: Write[];
}

// A state keeps its array of writes until the next write, and many readers ask in between.
const histories = new WeakMap<readonly Write[], FileHistory[]>();
// By a file's last write. A new write leaves every other file the very same object, so nothing redraws it.
const summaries = new WeakMap<Write, FileHistory>();
// By a run's first write: the last that was asked of that run.
const latest = new WeakMap<Write, readonly Write[]>();

/** The files that a run wrote to, in the order that it first did. */
export function filesOf(writes: readonly Write[]): FileHistory[] {
  const files = histories.get(writes) ?? oneWriteOn(writes) ?? groupByFile(writes).map(historyOf);
  histories.set(writes, files);
  if (writes[0]) latest.set(writes[0], writes);
  return files;
}

/** Spares a long run from regrouping at each step: one more write, unless it moves or deletes, changes only its file. */
function oneWriteOn(writes: readonly Write[]): FileHistory[] | undefined {
  const [earlier, write] = [writes[0] && latest.get(writes[0]), writes.at(-1)];
  if (earlier?.length !== writes.length - 1 || !write?.after || write.from) return undefined;
  const files = earlier.every((each, index) => each === writes[index]) && histories.get(earlier);
  if (!files) return undefined;
  const known = files.find(({ path }) => path === write.path);
  const file = historyOf({ path: write.path, writes: [...(known?.writes ?? []), write] });
  return known ? files.with(files.indexOf(known), file) : files.concat(file);
}

export function fileOf(writes: readonly Write[], writeId: string): FileHistory | undefined {
  return filesOf(writes).find((file) => file.writes.some(({ id }) => id === writeId));
}

/** Those that are not as they were at the start. */
export function changedFilesOf(writes: readonly Write[]): FileHistory[] {
  return filesOf(writes).filter(({ status }) => status !== "blocked" && status !== "unchanged");
}

export function totalsOf(writes: readonly Write[]): LineCounts & { files: number } {
  const totals = { files: 0, additions: 0, deletions: 0 };
  for (const file of changedFilesOf(writes)) {
    totals.files += 1;
    totals.additions += file.additions;
    totals.deletions += file.deletions;
  }
  return totals;
}

export function isSameCall(a: CallRef | undefined, b: CallRef): boolean {
  return a?.reply === b.reply && a.index === b.index;
}

/** The paths that a write changes. */
export function pathsOf({ path, from }: Pick<Write, "path" | "from">): string[] {
  return from ? [from, path] : [path];
}

interface PathChange {
  path: string;
  before: FileRef | null;
  after: FileRef | null;
}

/** What a commit of this run must hold: every path whose content differs from the start. */
export function pathChangesOf(writes: readonly Write[]): PathChange[] {
  const changes = new Map<string, PathChange>();
  const set = (path: string, before: FileRef | null, after: FileRef | null): void => {
    changes.set(path, { ...(changes.get(path) ?? { path, before }), after });
  };
  for (const { path, from, before, after, blocked } of writes) {
    if (blocked) continue;
    if (from) set(from, before, null);
    set(path, from ? null : before, after);
  }
  return [...changes.values()].filter(({ before, after }) => !isSame(before, after));
}

export function isSame(a: FileRef | null, b: FileRef | null): boolean {
  return a?.hash === b?.hash && a?.mode === b?.mode;
}

interface Group {
  path: string;
  writes: Write[];
}

function groupByFile(writes: readonly Write[]): Group[] {
  const groups = new Set<Group>();
  const byPath = new Map<string, Group>();
  for (const write of writes) {
    const source = write.from ?? write.path;
    const group = byPath.get(source) ?? { path: source, writes: [] };
    groups.add(group);
    if (write.from && !write.blocked) {
      // Only blocked writes can be here: a move onto a deleted file is logged as two writes.
      const attempts = byPath.get(write.path);
      if (attempts) {
        groups.delete(attempts);
        const merged = new Set([...group.writes, ...attempts.writes]);
        group.writes = writes.filter((earlier) => merged.has(earlier));
      }
      byPath.delete(source);
      group.path = write.path;
    }
    group.writes.push(write);
    // A file that is moved and then deleted is, to the commit, deleted where it began.
    const origin =
      write.after || write.blocked ? undefined : group.writes.find(({ blocked }) => !blocked)?.from;
    if (origin && !byPath.has(origin)) {
      byPath.delete(group.path);
      group.path = origin;
    }
    byPath.set(group.path, group);
  }
  return [...groups];
}

function historyOf(group: Group): FileHistory {
  const { path, writes } = group;
  const last = writes.at(-1);
  const known = last && summaries.get(last);
  if (known?.path === path && writes.every((write, index) => write === known.writes[index])) return known;
  const file = summarise(group);
  if (last) summaries.set(last, file);
  return file;
}

function summarise({ path, writes }: Group): FileHistory {
  const first = writes.find((write) => !write.blocked);
  const last = writes.findLast((write) => !write.blocked);
  const before = first?.before ?? null;
  const after = last?.after ?? null;
  const origin = first?.from ?? first?.path;
  const from = before && origin !== path ? origin : undefined;
  const file = { path, from, before, after, writes, additions: 0, deletions: 0, ...last?.net };
  return { ...file, status: statusOf(file) };
}

export function statusOf({
  from,
  before,
  after,
  writes,
}: Pick<FileHistory, "from" | "before" | "after" | "writes">): FileHistory["status"] {
  if (!from && isSame(before, after)) return writes.some((write) => write.blocked) ? "blocked" : "unchanged";
  if (!before) return "added";
  if (!after) return "deleted";
  return from ? "renamed" : "modified";
}
