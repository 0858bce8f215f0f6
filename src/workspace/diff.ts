import { LIMITS } from "../protocol/limits.ts";
import type { DiffLine, FileDiff, Hunk, LineCounts, Trace } from "../protocol/run/diff.ts";
import { findHunks } from "./hunks.ts";
import { imageTypeOf } from "./images.ts";
import { clipWithCount } from "./output.ts";
import { openText, splitLines } from "./text.ts";
import { traceLines } from "./trace.ts";

const CONTEXT = 3;
const NEWLINE = 10;

/** A binary file has no lines, so it has no hunks. */
export function diffContents(
  before: Buffer | null,
  after: Buffer | null,
): LineCounts & { hunks: Hunk[]; trace?: Trace } {
  const [oldText, newText] = [rawText(before), rawText(after)];
  const hunks = oldText === undefined || newText === undefined ? [] : hunksBetween(oldText, newText);
  return {
    hunks,
    trace:
      oldText && newText && hunks.length > 0
        ? traceLines(splitLines(oldText), splitLines(newText), hunks)
        : undefined,
    additions: hunks.reduce((sum, hunk) => sum + hunk.newLines, 0),
    deletions: hunks.reduce((sum, hunk) => sum + hunk.oldLines, 0),
  };
}

interface DiffOptions {
  full: boolean;
  context?: boolean;
  ignoreWhitespace?: boolean;
}

export function renderDiff(
  before: Buffer | null,
  after: Buffer | null,
  { full, context, ignoreWhitespace }: DiffOptions,
): FileDiff {
  if (!context && before && after?.equals(before)) return { sections: [] };
  const [oldText, newText] = [rawText(before), rawText(after)];
  if (oldText === undefined || newText === undefined) {
    const images = (["old", "new"] as const).filter((side) => imageTypeOf(side === "old" ? before : after));
    return { sections: [], omitted: "binary", ...(images.length > 0 && { images }) };
  }
  if (!full && Math.max(before?.length ?? 0, after?.length ?? 0) > LIMITS.diffFileBytes) {
    return { sections: [], omitted: "large_file" };
  }
  const [oldLines, newLines] = [linesOf(oldText), linesOf(newText)];
  const squeezed = (lines: string[]): string[] => lines.map((line) => line.replace(/\s+/g, ""));
  const hunks = ignoreWhitespace
    ? findHunks(squeezed(oldLines), squeezed(newLines))
    : hunksBetween(oldText, newText);
  const sections = toSections(oldLines, newLines, hunks);
  const unseen = oldText && newText ? unseenChanges(oldText, newText) : [];
  return {
    ...(full ? { sections } : shorten(sections)),
    ...(unseen.length > 0 && { unseen }),
    ...(context && { lines: newLines.map(shown) }),
  };
}

function unseenChanges(before: string, after: string): NonNullable<FileDiff["unseen"]> {
  const unseen: FileDiff["unseen"] = [];
  const [ends, isCrlf] = [after.endsWith("\n"), after.includes("\r\n")];
  if (before.endsWith("\n") !== ends) unseen.push(ends ? "newline_added" : "newline_removed");
  if (before.includes("\r\n") !== isCrlf && before.includes("\n") && after.includes("\n"))
    unseen.push(isCrlf ? "to_crlf" : "to_lf");
  return unseen;
}

function shown(line = ""): string {
  return line.replace(/\r?\n$/, "").toWellFormed();
}

function rawText(bytes: Buffer | null): string | undefined {
  return bytes ? openText(bytes)?.raw : "";
}

/** Each line keeps its end, so that adding the final newline counts as a change, as it does in git. */
function linesOf(text: string): string[] {
  return text.match(/[^\n]*\n|[^\n]+/g) ?? [];
}

/** Splits only the stretch that differs into lines, so a small edit to a huge file stays cheap. */
function hunksBetween(before: string, after: string): Hunk[] {
  const shortest = Math.min(before.length, after.length);
  let [head, skipped, tail] = [0, 0, 0];
  for (let at = 0; at < shortest && before.charCodeAt(at) === after.charCodeAt(at); at++) {
    if (before.charCodeAt(at) !== NEWLINE) continue;
    head = at + 1;
    skipped++;
  }
  for (let back = 1; back <= shortest - head; back++) {
    const code = before.charCodeAt(before.length - back);
    if (code !== after.charCodeAt(after.length - back)) break;
    if (code === NEWLINE) tail = back - 1;
  }
  const middle = (text: string): string[] => linesOf(text.slice(head, text.length - tail));
  return findHunks(middle(before), middle(after)).map((hunk) => ({
    ...hunk,
    oldStart: hunk.oldStart + skipped,
    newStart: hunk.newStart + skipped,
  }));
}

function toSections(before: string[], after: string[], hunks: Hunk[]): DiffLine[][] {
  const sections: DiffLine[][] = [];
  let section: DiffLine[] = [];
  const addContext = (oldStart: number, newStart: number, count: number): void => {
    for (let step = 0; step < count; step++) {
      const [oldLine, newLine] = [oldStart + step, newStart + step];
      section.push({ kind: "context", oldLine, newLine, text: shown(after[newLine - 1]) });
    }
  };

  for (const [index, { oldStart, oldLines, newStart, newLines }] of hunks.entries()) {
    if (section.length === 0) {
      const lead = Math.min(CONTEXT, oldStart - 1);
      addContext(oldStart - lead, newStart - lead, lead);
    }
    const [oldEnd, newEnd] = [oldStart + oldLines, newStart + newLines];
    for (let oldLine = oldStart; oldLine < oldEnd; oldLine++) {
      section.push({ kind: "removed", oldLine, text: shown(before[oldLine - 1]) });
    }
    for (let newLine = newStart; newLine < newEnd; newLine++) {
      section.push({ kind: "added", newLine, text: shown(after[newLine - 1]) });
    }
    const next = hunks[index + 1];
    const gap = (next?.oldStart ?? before.length + 1) - oldEnd;
    const joinsNext = next !== undefined && gap <= 2 * CONTEXT;
    addContext(oldEnd, newEnd, joinsNext ? gap : Math.min(CONTEXT, gap));
    if (!joinsNext) {
      sections.push(section);
      section = [];
    }
  }
  return sections;
}

function shorten(whole: DiffLine[][]): FileDiff {
  const sections: DiffLine[][] = [];
  let room: number = LIMITS.diffLines;
  for (const section of whole) {
    if (room > 0)
      sections.push(section.slice(0, room).map((line) => ({ ...line, text: clipWithCount(line.text) })));
    room -= section.length;
  }
  const hasLongLine = whole.flat().some(({ text }) => text.length > LIMITS.toolResultLineChars);
  return room < 0 || hasLongLine ? { sections, omitted: "long_diff" } : { sections };
}
