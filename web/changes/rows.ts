import type { Comment } from "../../src/protocol/run/comments.ts";
import type { DiffLine } from "../../src/protocol/run/diff.ts";
import type { Write } from "../../src/protocol/run/writes.ts";
import { type Draft, draftKey } from "../comments/drafts.ts";
import type { Quote } from "../comments/Remark.tsx";
import {
  isAmong,
  numberOn,
  type Placed,
  type Position,
  placeOf,
  positionOf,
  type Shown,
  sightingsOf,
} from "./shown.ts";

type Remark = { kind: "comment"; comment: Comment } | { kind: "draft"; draft: Draft };

export type Row = { key: string } & (
  | { kind: "notices" }
  | { kind: "gap"; lines: number }
  | { kind: "line"; line: DiffLine; isInRange?: boolean }
  | (Remark & { place: Placed; quote?: Quote })
);

export const commentKey = (id: string): string => `comment:${id}`;

/** A diff from top to bottom, with each comment and draft under its last line, or where that would be. */
export function rowsOf(
  shown: Shown,
  writes: readonly Write[],
  comments: readonly Comment[],
  drafts: readonly Draft[],
): Row[] {
  const rows = diffRows(shown);
  const remarks: (Remark & { key: string })[] = [
    ...comments.map((comment) => ({ kind: "comment" as const, key: commentKey(comment.id), comment })),
    ...drafts.map((draft) => ({ kind: "draft" as const, key: draftKey(draft), draft })),
  ];
  const placed = remarks.flatMap((remark) => {
    const sightings =
      remark.kind === "comment" ? remark.comment.sightings : sightingsOf(remark.draft, writes);
    const place = placeOf(shown, sightings, writes);
    return place ? [{ remark, place }] : [];
  });

  const onLine = new Map<number, Row[]>();
  const afterLine = new Map<number, Row[]>();
  for (const { remark, place } of placed.sort((a, b) => a.place.endLine - b.place.endLine)) {
    const next = indexAtOrAfter(rows, { side: place.side, line: place.endLine });
    const row = rows[next];
    const isShown = row?.kind === "line" && numberOn(place.side, row.line) === place.endLine;
    const [under, index] = isShown ? [onLine, next] : [afterLine, next - 1];
    under.set(index, [...(under.get(index) ?? []), { ...remark, place, quote: quoteFor(place, isShown) }]);
  }
  const ranges = placed.map(({ place }) => place).filter(({ line, endLine }) => endLine > line);
  const marked = (row: Row): Row =>
    row.kind === "line" && ranges.some((range) => isAmong(range, row.line))
      ? { ...row, isInRange: true }
      : row;
  return rows.flatMap((row, index) => [
    marked(row),
    ...(onLine.get(index) ?? []),
    ...(afterLine.get(index) ?? []),
  ]);
}

/** The row of that line, else of the first line after it, else one past the last row. */
export function indexAtOrAfter(rows: readonly Row[], { side, line }: Position): number {
  const index = rows.findIndex((row) => row.kind === "line" && (numberOn(side, row.line) ?? 0) >= line);
  return index < 0 ? rows.length : index;
}

function quoteFor(place: Placed, isShown: boolean): Quote | undefined {
  if (place.outdated) return { reason: "outdated", place };
  if (!isShown) return { reason: "hidden", place };
  return place.endLine > place.line ? { reason: "range", place } : undefined;
}

function diffRows({ diff }: Shown): Row[] {
  const rows: Row[] = [{ kind: "notices", key: "notices" }];
  let lastOld = 0;
  for (const section of diff.sections) {
    const firstOld = section.find(({ oldLine }) => oldLine !== undefined)?.oldLine ?? 0;
    const skipped = firstOld - lastOld - 1;
    if (skipped > 0) rows.push({ kind: "gap", key: `gap:${firstOld}`, lines: skipped });
    for (const line of section) {
      // Old numbers come first because later edits leave them alone.
      const key = line.oldLine === undefined ? `new:${positionOf(line).line}` : `old:${line.oldLine}`;
      rows.push({ kind: "line", key, line });
      lastOld = line.oldLine ?? lastOld;
    }
  }
  return rows;
}
