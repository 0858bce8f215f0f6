import type { DiffLine, FileDiff, Hunk, LineCounts } from "../protocol/diff.ts";
import { LIMITS } from "../protocol/limits.ts";
import { findHunks } from "./hunks.ts";
import { clip } from "./output.ts";
import { openText } from "./text.ts";

const CONTEXT = 3;

/** A binary file has no lines, so it has no hunks. */
export function diffContents(before: Buffer | null, after: Buffer | null): LineCounts & { hunks: Hunk[] } {
  const [oldLines, newLines] = [linesOf(before), linesOf(after)];
  const hunks = oldLines && newLines ? findHunks(oldLines, newLines) : [];
  return {
    hunks,
    additions: hunks.reduce((sum, hunk) => sum + hunk.newLines, 0),
    deletions: hunks.reduce((sum, hunk) => sum + hunk.oldLines, 0),
  };
}

export function renderDiff(
  before: Buffer | null,
  after: Buffer | null,
  { full }: { full: boolean },
): FileDiff {
  if (before && after?.equals(before)) return { sections: [] };
  if ([before, after].some((bytes) => bytes && !openText(bytes))) return { sections: [], omitted: "binary" };
  if (!full && Math.max(before?.length ?? 0, after?.length ?? 0) > LIMITS.diffFileBytes) {
    return { sections: [], omitted: "large_file" };
  }
  const sections = toSections(linesOf(before) ?? [], linesOf(after) ?? []);
  return full ? { sections } : shorten(sections);
}

/** Each line keeps its end, so that adding the final newline counts as a change, as it does in git. */
function linesOf(bytes: Buffer | null): string[] | undefined {
  const raw = bytes ? openText(bytes)?.raw : "";
  return raw === undefined ? undefined : (raw.match(/[^\n]*\n|[^\n]+/g) ?? []);
}

function toSections(before: string[], after: string[]): DiffLine[][] {
  const sections: DiffLine[][] = [];
  let section: DiffLine[] = [];
  const shown = (line = ""): string => line.replace(/\r?\n$/, "").toWellFormed();
  const addContext = (oldStart: number, newStart: number, count: number): void => {
    for (let step = 0; step < count; step++) {
      const [oldLine, newLine] = [oldStart + step, newStart + step];
      section.push({ kind: "context", oldLine, newLine, text: shown(after[newLine - 1]) });
    }
  };

  const hunks = findHunks(before, after);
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
    if (room > 0) sections.push(section.slice(0, room).map((line) => ({ ...line, text: clip(line.text) })));
    room -= section.length;
  }
  const hasLongLine = whole.flat().some(({ text }) => text.length > LIMITS.toolResultLineChars);
  return room < 0 || hasLongLine ? { sections, omitted: "long_diff" } : { sections };
}
