import type { Place, Sighting, WrittenComment } from "./comments.ts";
import type { Hunk, Trace } from "./diff.ts";
import type { Write } from "./writes.ts";

// The one mapper: the page, the evidence, the prompts and continuations all place a comment with it.

/** One step from a version of a file to another. */
interface Step {
  path: string;
  hash?: string;
  trace: Trace;
}

/** Takes a place across one step. It grows to hold whatever replaced any part of it. */
export function cross(place: Place, { path, hash, trace }: Step): { place: Place; changed: boolean } {
  const to = (line: number, count: number, changed: boolean): ReturnType<typeof cross> => ({
    place: { path, hash, line, count, outdated: place.outdated || changed },
    changed,
  });
  const { line, count } = place;
  const holdsIt = ({ oldStart, oldLines }: Hunk): boolean =>
    count > 0 && oldStart <= line && line + count <= oldStart + oldLines;

  const swap = trace.swaps.find(holdsIt);
  if (swap) return to(swap.newStart, swap.newLines, true);

  let [start, end, changed] = [line, line + count, false];
  for (const { oldStart, oldLines, newStart, newLines } of trace.hunks) {
    if (oldStart > line + count) break;
    const [oldEnd, growth] = [oldStart + oldLines, newLines - oldLines];
    const touches = oldLines + count === 0 ? oldStart === line : oldStart < line + count && line < oldEnd;
    changed ||= touches;
    if (!touches && oldEnd <= line) [start, end] = [start + growth, end + growth];
    else if (touches && growth !== 0) {
      if (oldStart <= line) start = newStart;
      end = oldEnd >= line + count ? newStart + newLines : end + growth;
    }
  }
  // Where similar blocks change places, a diff pairs the lines that they share, and so leads into the other block.
  const move = trace.moves.find(holdsIt);
  const leadsInto = (other: Hunk): boolean =>
    other !== move && other.newStart <= start && start < other.newStart + other.newLines;
  if (move && (changed || trace.moves.some(leadsInto)))
    return to(line - move.oldStart + move.newStart, count, false);
  return to(start, end - start, changed);
}

/** The same across a write, which may be to another file. */
export function crossWrite(place: Place, write: Write): ReturnType<typeof cross> {
  if (write.blocked || sourceOf(write) !== place.path) return { place, changed: false };
  return cross(place, { path: write.path, hash: write.after?.hash, trace: traceOf(write) });
}

function crossBack(place: Place, write: Write): Place {
  if (write.blocked || write.path !== place.path) return place;
  const { hunks, moves, swaps } = traceOf(write);
  const trace = { hunks: hunks.map(reversed), moves: moves.map(reversed), swaps: swaps.map(reversed) };
  const hash = (write.copiedFrom ? write.after : write.before)?.hash;
  return cross(place, { path: sourceOf(write), hash, trace }).place;
}

export function sourceOf({ from, copiedFrom, path }: Write): string {
  return from ?? copiedFrom ?? path;
}

/** When a write deletes a file, the one that made an exact copy of it. Together they are a rename. */
export function copyOf({ path, before, after }: Write, writes: readonly Write[]): Write | undefined {
  if (after || !before) return undefined;
  return writes.findLast(
    (write) => !write.blocked && !write.before && write.after?.hash === before.hash && write.path !== path,
  );
}

export function traceOf({ hunks, trace }: { hunks: Hunk[]; trace?: Trace }): Trace {
  return trace ?? { hunks, moves: [], swaps: [] };
}

function reversed({ oldStart, oldLines, newStart, newLines }: Hunk): Hunk {
  return { oldStart: newStart, oldLines: newLines, newStart: oldStart, newLines: oldLines };
}

/** Where a comment is once the run's first `version` writes are made. */
export function placeAt(
  sightings: readonly Sighting[],
  writes: readonly Write[],
  version = writes.length,
): Place | undefined {
  const nearest = sightings.findLast((each) => each.version <= version) ?? sightings[0];
  if (!nearest) return undefined;
  const { version: seenAt, ...place } = nearest;
  return seenAt <= version
    ? writes.slice(seenAt, version).reduce((at, write) => crossWrite(at, write).place, place)
    : writes.slice(version, seenAt).reduceRight(crossBack, place);
}

/** Lines that no comment is on yet, in the form that the mapper follows. A path names them as the run found them. */
export function sightingsOf(
  {
    writeId,
    path,
    side,
    line,
    endLine = line,
  }: Pick<WrittenComment, "writeId" | "path" | "side" | "endLine"> & { line: number },
  writes: readonly Write[],
): Sighting[] {
  const lines = { line, count: endLine - line + 1, outdated: false };
  const index = writes.findIndex(({ id }) => id === writeId);
  const write = writes[index];
  if (!write) return path && !writeId ? [{ path, version: 0, ...lines }] : [];
  return [
    side === "old"
      ? { path: sourceOf(write), version: index, ...lines }
      : { path: write.path, version: index + 1, ...lines },
  ];
}

/** Where a comment shows in a diff. */
export interface Shown {
  side: "new" | "old";
  line: number;
  endLine: number;
  /** Its lines are on neither side, and this is where they were. */
  outdated: boolean;
}

/** Places a comment in a diff that ends with the write `shown`. Its old side is version `start`, or from before the run. */
export function placeInDiff(
  sightings: readonly Sighting[],
  writes: readonly Write[],
  shown: Write,
  start: number | undefined,
): Shown | undefined {
  const index = writes.indexOf(shown);
  const now = placeAt(sightings, writes, index + 1);
  if (shown.blocked || index < 0 || now?.path !== shown.path) return undefined;
  const then = now.outdated && start !== undefined ? placeAt(sightings, writes, start) : undefined;
  if (then && !then.outdated) return { side: "old", ...linesOf(then), outdated: false };
  const isStillToCome =
    now.outdated &&
    writes.slice(index + 1, sightings[0]?.version).some((write) => sourceOf(write) === shown.path);
  return isStillToCome ? undefined : { side: "new", ...linesOf(now), outdated: now.outdated };
}

/** A gap goes by the line above it, and a replacement by its first line. */
export function linesOf({ line, count, outdated }: Place): { line: number; endLine: number } {
  const first = count === 0 ? Math.max(1, line - 1) : line;
  return { line: first, endLine: outdated ? first : line + count - 1 };
}

/** Names a line of a file's whole change by a write, as a new comment must. Undefined when every write was blocked. */
export function anchorInWholeChange(
  fileWrites: readonly Write[],
  side: "new" | "old",
  line: number,
): { writeId: string; side: "new" | "old"; line: number } | undefined {
  const writes = fileWrites.filter((write) => !write.blocked);
  let at = line;
  for (const write of side === "old" ? writes : []) {
    const next = crossWrite({ path: sourceOf(write), line: at, count: 1, outdated: false }, write);
    if (next.changed) return { writeId: write.id, side: "old", line: at };
    at = next.place.line;
  }
  const last = writes.at(-1);
  return last && { writeId: last.id, side: "new", line: at };
}
