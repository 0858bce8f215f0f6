import type { ChangedFile, Comparison, Version } from "../../src/protocol/api/changes.ts";
import { derived } from "../../src/protocol/derived.ts";
import { type FileHistory, filesOf, isSame, statusOf } from "../../src/protocol/run/changes.ts";
import type { LineCounts } from "../../src/protocol/run/diff.ts";
import { lastMarkOn, type SeenMark, seenOf } from "../../src/protocol/run/seen.ts";
import type { Write } from "../../src/protocol/run/writes.ts";

// What each scope shows. Every scope is a list of entries, and nothing that draws them knows which it was.

/** One file in a scope: two versions of it, and this run's writes between them. */
export interface Entry extends Omit<FileHistory, keyof LineCounts> {
  /** It outlasts a move, and the first write to a file that was opened unchanged. */
  key: string;
  /** How to ask for its diff. */
  comparison: Comparison;
  /** Absent where only the diff can tell. */
  counts?: LineCounts;
  /** All that this run did to the file. */
  history?: FileHistory;
  /** Set when it is this one write, which may be only an attempt. */
  edit?: Write;
  /** Its old side is from before this run, so its removed lines take no comments. */
  isOlder?: boolean;
  isGenerated: boolean;
  /** Someone asked for the file itself, so all its lines are shown. */
  isAskedFor?: boolean;
}

const GENERATED_NAMES =
  /(^|\/)(.+\.lock|.+[-.]lock\.(json|ya?ml|hcl)|.+\.lockfile|npm-shrinkwrap\.json|go(\.work)?\.sum|Package\.resolved|.+\.min\.(js|css)|.+\.(js|css)\.map|.+\.pb\.(go|cc|h)|.+_pb2(_grpc)?\.pyi?)$/;

/** The repository's own word counts first. */
function isGenerated(path: string, writes: readonly Pick<Write, "generated">[]): boolean {
  return writes.at(-1)?.generated ?? GENERATED_NAMES.test(path);
}

/** The path that the file began with. One that had none, or only attempts, goes by its first write. */
export function keyOf({ writes }: FileHistory): string {
  const first = writes.find(({ blocked }) => !blocked);
  return first?.before ? (first.from ?? first.path) : `/${writes[0]?.id}`;
}

export function acceptedIn({ writes }: Pick<Entry, "writes">): Write[] {
  return writes.filter(({ blocked }) => !blocked);
}

export function versionOf({ comparison: { writeId, path } }: Entry): Version {
  return { writeId, path };
}

export function editEntry(history: FileHistory, edit: Write): Entry {
  const file = { path: edit.path, from: edit.from, before: edit.before, after: edit.after, writes: [edit] };
  return {
    ...file,
    key: keyOf(history),
    status: edit.blocked ? "blocked" : statusOf(file),
    comparison: { writeId: edit.id, scope: "write" },
    counts: edit.blocked ? undefined : edit,
    history,
    edit,
    isGenerated: false,
  };
}

// A write leaves every other file's history the same object, and so its entry, and so its rows.
const wholeEntries = new WeakMap<FileHistory, Entry>();

/** A file that was only ever blocked has no whole change, so its latest attempt stands in. */
export function runEntry(history: FileHistory): Entry {
  const known = wholeEntries.get(history);
  if (known) return known;
  const [last, attempt] = [acceptedIn(history).at(-1), history.writes.at(-1)];
  const entry: Entry =
    !last && attempt
      ? editEntry(history, attempt)
      : {
          ...history,
          key: keyOf(history),
          comparison: { writeId: last?.id, scope: "file" },
          counts: history,
          history,
          isGenerated: isGenerated(history.path, acceptedIn(history)),
        };
  wholeEntries.set(history, entry);
  return entry;
}

/** What some writes in a row did to a file. */
function stretchEntry(history: FileHistory, writes: Write[]): Entry {
  const accepted = acceptedIn({ writes });
  const [first, last, attempt] = [accepted[0], accepted.at(-1), writes.at(-1)];
  if (!first || !last) return attempt ? editEntry(history, attempt) : runEntry(history);
  const origin = first.from ?? first.path;
  const from = first.before && last.after && origin !== last.path ? origin : undefined;
  const file = { path: last.path, from, before: first.before, after: last.after, writes };
  const isFromStart = first === acceptedIn(history)[0];
  return {
    ...runEntry(history),
    ...file,
    status: statusOf(file),
    comparison: { writeId: last.id, scope: "file", since: first.before?.hash ?? "nothing" },
    counts: isFromStart ? last.net : first === last ? last : undefined,
  };
}

export function stepEntries(writes: readonly Write[], isInStep: (write: Write) => boolean): Entry[] {
  return filesOf(writes).flatMap((history) => {
    const [first, last] = [history.writes.findIndex(isInStep), history.writes.findLastIndex(isInStep)];
    return first < 0 ? [] : stretchEntry(history, history.writes.slice(first, last + 1));
  });
}

/** The server's list trails the run, so whatever this run wrote is taken from the run. */
export function branchEntries(writes: readonly Write[], files: readonly ChangedFile[]): Entry[] {
  const own = new Map(filesOf(writes).map((history) => [history.path, runEntry(history)]));
  return files.map(({ seen: _seen, additions, deletions, ...file }): Entry => {
    const { path, from, before } = file;
    const entry = own.get(path);
    const written = entry && !entry.edit ? entry : undefined;
    if (entry && file.status === "blocked") return entry;
    if (written && isSame(before, written.before) && from === written.from) return written;
    return {
      ...file,
      key: written?.key ?? path,
      after: written ? written.after : file.after,
      writes: entry?.writes ?? [],
      comparison: { ...(written ? versionOf(written) : { path }), scope: "branch", from },
      counts: { additions, deletions },
      history: entry?.history,
      isOlder: true,
      isGenerated: isGenerated(path, file.writes),
    };
  });
}

/** What is new to someone: each file from the form that they last saw, or whole if they never did. */
export function sinceEntries(entries: readonly Entry[], marks: readonly SeenMark[]): Entry[] {
  return entries.flatMap((entry) => {
    if (entry.status === "blocked" || seenOf(entry, marks) === "current") return [];
    const mark = lastMarkOn(entry, marks);
    if (!mark) return entry.status === "unchanged" ? [] : entry;
    const next = entry.writes.findLastIndex(
      ({ blocked, before, from, path }) =>
        !blocked && isSame(before, mark.content) && (from ?? path) === mark.path,
    );
    if (entry.history && next >= 0) return stretchEntry(entry.history, entry.writes.slice(next));
    const older = { ...entry, before: mark.content, from: mark.path === entry.path ? undefined : mark.path };
    return {
      ...older,
      status: statusOf(older),
      comparison: { ...versionOf(entry), scope: "file", since: mark.content?.hash ?? "nothing" },
      counts: undefined,
      isOlder: true,
    };
  });
}

/** A file that the run has not written. */
export function untouchedEntry(path: string, isAskedFor = true): Entry {
  return {
    key: path,
    path,
    isAskedFor,
    status: "unchanged",
    before: null,
    after: null,
    writes: [],
    comparison: { path, scope: "file" },
    isGenerated: false,
  };
}

const sortKeyOf = derived(({ path }: Entry): string =>
  path
    .split("/")
    .map((name, depth, { length }) => {
      const plain = name.toLowerCase().replace(/\d+/g, (digits) => digits.padStart(12, "0"));
      return `${depth < length - 1 ? 0 : 1}${plain}\0${name}`;
    })
    .join("\0"),
);

/** As a tree lists them: folders first, and numbers by their value. */
export function inTreeOrder(entries: readonly Entry[]): Entry[] {
  return entries.toSorted(
    (a, b) => Number(sortKeyOf(a) > sortKeyOf(b)) - Number(sortKeyOf(a) < sortKeyOf(b)),
  );
}

/** The entry of a path, which may be one that the file no longer has. */
export function entryAt(entries: readonly Entry[], path: string | undefined): Entry | undefined {
  if (path === undefined) return undefined;
  return (
    entries.find((entry) => entry.path === path) ??
    entries.find(
      ({ from, history }) =>
        from === path || history?.writes.some((write) => write.path === path || write.from === path),
    )
  );
}
