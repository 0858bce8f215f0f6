import type { Comment } from "../../src/protocol/run/comments.ts";
import type { DiffLine } from "../../src/protocol/run/diff.ts";
import { sightingsOf } from "../../src/protocol/run/placement.ts";
import type { Seen } from "../../src/protocol/run/seen.ts";
import type { Write } from "../../src/protocol/run/writes.ts";
import { type Draft, draftKey } from "../comments/drafts.ts";
import type { Quote } from "../comments/Remark.tsx";
import type { Talk } from "./discussion.ts";
import type { Entry } from "./entries.ts";
import { sideBySide } from "./pairs.ts";
import {
  type Cut,
  cutOf,
  isAmong,
  type Lines,
  numberOn,
  type Placed,
  placeOf,
  type Shown,
  shownOf,
} from "./shown.ts";

const CONTEXT = 3;
/** A line with no indent that others may be part of: a declaration, a key or a heading. */
const OPENER = /^[\p{L}_$#].*[^;]$/u;

/** Unchanged lines by their old numbers, which later edits leave alone. */
export type Stretch = readonly [first: number, last: number];
export const WHOLE_FILE: Stretch = [1, Infinity];

/** One file in the scroll, and how the reader has arranged it. */
export interface FileView extends Talk {
  entry: Entry;
  /** Of the diff that it should show. */
  url: string;
  shown?: Shown;
  /** What is shown, or the error, is the answer to `url`. */
  isCurrent: boolean;
  error?: Error;
  seen?: Seen;
  isFolded: boolean;
  isSplit: boolean;
  opened: readonly Stretch[];
}

type Remark = { kind: "comment"; comment: Comment } | { kind: "draft"; draft: Draft };
type PlacedRemark = Remark & { key: string; place: Placed };

export type Row = { key: string; file: FileView } & (
  | { kind: "header" | "loading" | "error" }
  | { kind: "notices" | "images"; shown: Shown }
  | { kind: "cut"; cut: Cut }
  | Gap
  | LineRow
  | (PlacedRemark & { quote?: Quote })
);

export interface Gap {
  kind: "gap";
  stretch: Stretch;
  /** The line that opens what the code below is part of. */
  within?: string;
  at?: "start" | "end";
}

interface LineRow {
  kind: "line";
  shown: Shown;
  /** One line, or in a split diff the old and the new. */
  lines: readonly (DiffLine | undefined)[];
  /** The ranges of the comments that it is part of. */
  ranges?: readonly Lines[];
  /** Its key may name another line after an edit. */
  isRepeated?: boolean;
}

export const headerKey = (fileKey: string): string => `${fileKey}\0`;
export const commentKey = (id: string): string => `comment:${id}`;

/** A file from top to bottom, with each comment and draft under its last line, or where that would be. */
export function rowsOf(file: FileView, writes: readonly Write[]): Row[] {
  const named = <Kind>(kind: Kind): { kind: Kind; key: string; file: FileView } => ({
    kind,
    key: headerKey(file.entry.key) + (kind === "header" ? "" : kind),
    file,
  });
  if (file.isFolded) return [named("header" as const)];
  if (!file.shown && !file.error) return [named("header" as const), named("loading" as const)];
  // Comments stay in sight when their file cannot be read.
  const shown = file.shown ?? shownOf(file.entry, { sections: [] });
  const remarks = remarksOn(file, shown, writes);
  const cut = cutOf(shown.diff);
  return [
    named("header" as const),
    ...(file.shown ? [{ ...named("notices" as const), shown }] : []),
    ...(shown.diff.images ? [{ ...named("images" as const), shown }] : []),
    ...(file.error ? [named("error" as const)] : []),
    ...withRemarks(file, lineRows(file, shown, remarks), remarks),
    ...(cut ? [{ ...named("cut" as const), cut }] : []),
  ];
}

function remarksOn({ comments, drafts }: Talk, shown: Shown, writes: readonly Write[]): PlacedRemark[] {
  const remarks: (Remark & { key: string })[] = [
    ...comments.map((comment) => ({ kind: "comment" as const, key: commentKey(comment.id), comment })),
    ...drafts.map((draft) => ({ kind: "draft" as const, key: draftKey(draft), draft })),
  ];
  return remarks
    .flatMap((remark) => {
      const sightings =
        remark.kind === "comment" ? remark.comment.sightings : sightingsOf(remark.draft, writes);
      const place = placeOf(shown, sightings, writes);
      return place ? [{ ...remark, place }] : [];
    })
    .sort((a, b) => a.place.endLine - b.place.endLine);
}

/** The changes with their context, what the reader opened, and whatever a comment is on. */
function visibleIn(
  { lines, diff }: Shown,
  opened: readonly Stretch[],
  places: readonly Lines[],
): Set<DiffLine> {
  const visible = new Set(diff.sections.flat());
  for (const line of opened.length > 0 ? lines : []) {
    const { oldLine = 0 } = line;
    if (opened.some(([first, last]) => first <= oldLine && oldLine <= last)) visible.add(line);
  }
  const hidden = places.filter((place) => lines.some((line) => isAmong(place, line) && !visible.has(line)));
  for (const { side, line, endLine } of hidden) {
    const around = { side, line: Math.max(1, line - CONTEXT), endLine: endLine + CONTEXT };
    for (const each of lines) if (isAmong(around, each)) visible.add(each);
  }
  return visible;
}

function lineRows(file: FileView, shown: Shown, remarks: readonly PlacedRemark[]): Row[] {
  const places = remarks.map(({ place }) => place);
  const visible = visibleIn(shown, file.opened, places);
  const allRanges = places.filter(({ line, endLine }) => endLine > line);
  const prefix = headerKey(file.entry.key);
  // An added line goes by its text, so that it is the same row after lines are written above it.
  const added = new Map<string, (Row & LineRow)[]>();
  const rows: Row[] = [];
  let gap: (Row & Gap) | undefined;

  for (const lines of file.isSplit ? sideBySide(shown.lines) : shown.lines.map((line) => [line])) {
    const line = lines.findLast(Boolean);
    if (!line) continue;
    const { oldLine, text } = line;
    if (!visible.has(line) && oldLine) {
      if (!gap) {
        const at = rows.length === 0 ? "start" : undefined;
        gap = { kind: "gap", key: `${prefix}gap:${oldLine}`, file, stretch: [oldLine, oldLine], at };
        rows.push(gap);
      }
      gap.stretch = [gap.stretch[0], oldLine];
      if (/^\S/.test(text)) gap.within = OPENER.test(text) ? text : undefined;
      continue;
    }
    if (gap && /^\p{L}/u.test(text)) gap.within = undefined;
    gap = undefined;
    const twins = oldLine ? [] : (added.get(text) ?? []);
    const key = prefix + (oldLine ? `old:${oldLine}` : `new:${twins.length}:${text}`);
    const ranges = allRanges.filter((range) => lines.some((each) => each && isAmong(range, each)));
    const row: Row & LineRow = { kind: "line", key, file, shown, lines, ranges: ranges[0] && ranges };
    if (twins[0]) twins[0].isRepeated = row.isRepeated = true;
    if (twins.push(row) === 1 && !oldLine) added.set(text, twins);
    rows.push(row);
  }
  if (gap) Object.assign(gap, { at: gap.at ?? "end", within: undefined });
  return rows;
}

function withRemarks(file: FileView, rows: Row[], remarks: readonly PlacedRemark[]): Row[] {
  if (remarks.length === 0) return rows;
  const under = new Map<number, Row[]>();
  for (const remark of remarks) {
    const { side, endLine } = remark.place;
    const next = rows.findIndex((row) => numberIn(row, side) >= endLine);
    const isShown = numberIn(rows[next], side) === endLine;
    const index = isShown ? next : (next < 0 ? rows.length : next) - 1;
    under.set(index, [
      ...(under.get(index) ?? []),
      { ...remark, file, quote: quoteFor(remark.place, isShown) },
    ]);
  }
  return [...(under.get(-1) ?? []), ...rows.flatMap((row, index) => [row, ...(under.get(index) ?? [])])];
}

/** The number of a row's line on one side, or 0. */
export function numberIn(row: Row | undefined, side: Lines["side"]): number {
  const line = row?.kind === "line" ? row.lines.at(side === "old" ? 0 : -1) : undefined;
  return (line && numberOn(side, line)) ?? 0;
}

function quoteFor(place: Placed, isShown: boolean): Quote | undefined {
  if (place.outdated) return { reason: "outdated", place };
  if (!isShown) return { reason: "hidden", place };
  return place.endLine > place.line ? { reason: "range", place } : undefined;
}
