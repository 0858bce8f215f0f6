import { LIMITS } from "../../src/protocol/limits.ts";
import type { Sighting } from "../../src/protocol/run/comments.ts";
import type { DiffLine, FileDiff } from "../../src/protocol/run/diff.ts";
import {
  anchorInWholeChange,
  linesOf,
  type Shown as Placed,
  placeAt,
  placeInDiff,
} from "../../src/protocol/run/placement.ts";
import type { Write } from "../../src/protocol/run/writes.ts";
import type { Draft } from "../comments/drafts.ts";
import { acceptedIn, type Entry } from "./entries.ts";
import type { Highlighter } from "./grammars.ts";
import { type Painter, painterOf } from "./paint.ts";

/**
 * A diff, with the entry that it was made from. It trails the run while the next one loads,
 * so its lines are those that this entry's writes left, and not the run's latest.
 */
export interface Shown {
  entry: Entry;
  diff: FileDiff;
  /** The diff's lines, and the unchanged ones between them. */
  lines: readonly DiffLine[];
  paint: Painter;
}

export type { Placed };
export type Lines = Omit<Placed, "outdated">;
type Position = Pick<Placed, "side" | "line">;
type Anchor = Omit<Draft, "lineText">;

export function shownOf(entry: Entry, diff: FileDiff, highlighter?: Highlighter | null): Shown {
  const lines: DiffLine[] = [];
  let [oldLine, newLine] = [1, 1];
  const fillTo = (end: number): void => {
    for (const text of diff.lines?.slice(newLine - 1, end - 1) ?? [])
      lines.push({ kind: "context", oldLine: oldLine++, newLine: newLine++, text });
  };
  for (const section of diff.sections) {
    fillTo(section[0]?.newLine ?? newLine);
    for (const line of section) {
      lines.push(line);
      [oldLine, newLine] = [(line.oldLine ?? oldLine - 1) + 1, (line.newLine ?? newLine - 1) + 1];
    }
  }
  if (cutOf(diff) !== "long_diff") fillTo(Infinity);
  return { entry, diff, lines, paint: painterOf({ sections: [lines] }, highlighter) };
}

export type Cut = "large_file" | "long_diff" | "long_lines";

/** What loading the full diff would bring. */
export function cutOf({ omitted, sections }: FileDiff): Cut | undefined {
  if (omitted === "long_diff") return sections.flat().length < LIMITS.diffLines ? "long_lines" : omitted;
  return omitted === "large_file" ? omitted : undefined;
}

export function positionOf({ newLine, oldLine = 1 }: DiffLine): Position {
  return newLine === undefined ? { side: "old", line: oldLine } : { side: "new", line: newLine };
}

export function numberOn(side: Position["side"], line: DiffLine): number | undefined {
  return side === "new" ? line.newLine : line.oldLine;
}

export function isAmong({ side, line, endLine }: Lines, diffLine: DiffLine): boolean {
  const number = numberOn(side, diffLine) ?? 0;
  return line <= number && number <= endLine;
}

export function takesComments({ entry }: Shown, line: DiffLine): boolean {
  return entry.status !== "blocked" && !(entry.isOlder && line.kind === "removed");
}

/** From one line to another. A range keeps to one side of the diff, which is the new one unless it has only old ends. */
export function linesBetween({ lines, entry }: Shown, from: DiffLine, to: DiffLine): Lines | undefined {
  const kinds = [from.kind, to.kind];
  const side = kinds.includes("removed") && !kinds.includes("added") && !entry.isOlder ? "old" : "new";
  const ends = [lines.indexOf(from), lines.indexOf(to)];
  const numbers = lines
    .slice(Math.min(...ends), Math.max(...ends) + 1)
    .flatMap((line) => numberOn(side, line) ?? []);
  const [line, endLine] = [numbers[0], numbers.at(-1)];
  return line && endLine ? { side, line, endLine } : undefined;
}

/** What a comment on these lines is attached to. Those that different edits removed are together only before the first. */
export function anchorOf({ entry }: Shown, { side, line, endLine }: Lines): Anchor {
  const [first, last] = [line, endLine].map((each) => anchorInWholeChange(entry.writes, side, each));
  if (!first || !last) return { path: entry.path, side, line, endLine };
  if (first.writeId === last.writeId && first.side === last.side) return { ...first, endLine: last.line };
  return { writeId: acceptedIn(entry)[0]?.id, side, line, endLine };
}

/** `writes` are all the run's, which the sightings' versions count. */
export function placeOf(
  { entry }: Shown,
  sightings: readonly Sighting[],
  writes: readonly Write[],
): Placed | undefined {
  if (entry.status === "blocked" && entry.edit) return undefined;
  // After a rewind, and until the next diff arrives, the latest write that is left stands in.
  const covered = new Set(acceptedIn(entry).map(({ id }) => id));
  const isCovered = ({ id }: Write): boolean => covered.has(id);
  const last = writes.findLast(isCovered);
  if (last)
    return placeInDiff(sightings, writes, last, entry.isOlder ? undefined : writes.findIndex(isCovered));
  const place = placeAt(sightings, writes, 0);
  return place && { side: "new", ...linesOf(place), outdated: place.outdated };
}
