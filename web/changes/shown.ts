import type { Anchor, NewComment } from "../../src/protocol/api/commands.ts";
import type { Sighting } from "../../src/protocol/run/comments.ts";
import type { DiffLine, FileDiff } from "../../src/protocol/run/diff.ts";
import {
  anchorInWholeChange,
  type Shown as Placed,
  placeInDiff,
  sourceOf,
} from "../../src/protocol/run/placement.ts";
import type { Write } from "../../src/protocol/run/writes.ts";

/**
 * A diff, with the writes that it was made from. It trails the run while the next one loads,
 * so its lines are those that these writes left, and not the run's latest.
 */
export interface Shown {
  diff: FileDiff;
  /** The file's writes, up to the last one that the diff covers. */
  writes: readonly Write[];
  /** Absent for the whole change. */
  write?: Write;
}

export type { Placed };
export type Position = Pick<Placed, "side" | "line">;

export type Lines = Omit<Placed, "outdated">;
export type Range = Anchor & Pick<NewComment, "endLine">;

export function positionOf({ newLine, oldLine = 1 }: DiffLine): Position {
  return newLine === undefined ? { side: "old", line: oldLine } : { side: "new", line: newLine };
}

/** What a comment on this line is attached to. */
export function anchorOf({ writes, write }: Shown, { side, line }: Position): Anchor | undefined {
  if (!write) return anchorInWholeChange(writes, side, line);
  return write.blocked ? undefined : { writeId: write.id, side, line };
}

/** The same for several lines. Those that different edits removed are together only before the first. */
export function rangeOf(shown: Shown, { side, line, endLine }: Lines): Range | undefined {
  const [first, last] = [anchorOf(shown, { side, line }), anchorOf(shown, { side, line: endLine })];
  if (first && last && first.writeId === last.writeId && first.side === last.side)
    return { ...first, endLine: last.line };
  const write = shown.write ?? shown.writes.find(({ blocked }) => !blocked);
  return write && { writeId: write.id, side, line, endLine };
}

export function isAmong({ side, line, endLine }: Lines, diffLine: DiffLine): boolean {
  const number = numberOn(side, diffLine) ?? 0;
  return line <= number && number <= endLine;
}

/** Lines that no comment is on yet, in the form that the mapper follows. */
export function sightingsOf(
  { writeId, side, line, endLine = line }: Range,
  writes: readonly Write[],
): Sighting[] {
  const index = writes.findIndex(({ id }) => id === writeId);
  const write = writes[index];
  if (!write) return [];
  const [path, version] = side === "old" ? [sourceOf(write), index] : [write.path, index + 1];
  return [{ path, version, line, count: endLine - line + 1, outdated: false }];
}

/** `writes` are those that the sightings' versions count. */
export function placeOf(
  shown: Shown,
  sightings: readonly Sighting[],
  writes: readonly Write[],
): Placed | undefined {
  // After a rewind, and until the next diff arrives, the latest write that is left stands in.
  const covered = new Set(shown.writes.map(({ id }) => id));
  const last = writes.findLast(({ id }) => covered.has(id));
  return last && placeInDiff(sightings, writes, last, shown.write ? "write" : "file");
}

export function numberOn(side: Position["side"], line: DiffLine): number | undefined {
  return side === "new" ? line.newLine : line.oldLine;
}
