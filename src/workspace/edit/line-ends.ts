import { findHunks } from "../hunks.ts";
import { toLf } from "../text.ts";

/**
 * Gives `text`, whose lines end in \n, the line ends of the `raw` text that it replaces. Where those are
 * mixed, a line that stays keeps its own, and a new line takes that of the line it replaces or follows.
 */
export function withLineEndsOf(raw: string, text: string, fallback: string): string {
  const ends = raw.match(/\r?\n/g) ?? [];
  if (new Set(ends).size <= 1) return text.replaceAll("\n", ends[0] ?? fallback);

  const lines = text.split("\n");
  const hunks = findHunks(toLf(raw).split("\n"), lines);
  let [next, shift] = [0, 0];
  const oldIndexOf = (index: number): number => {
    let hunk = hunks[next];
    while (hunk && index + 1 >= hunk.newStart + hunk.newLines) {
      shift += hunk.oldLines - hunk.newLines;
      hunk = hunks[++next];
    }
    if (!hunk || index + 1 < hunk.newStart) return index + shift;
    return Math.max(0, Math.min(index + shift, hunk.oldStart + hunk.oldLines - 2));
  };
  return lines
    .map((line, index) => (index < lines.length - 1 ? line + (ends[oldIndexOf(index)] ?? ends.at(-1)) : line))
    .join("");
}
