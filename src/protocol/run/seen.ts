import { isSame } from "./changes.ts";
import type { FileRef } from "./writes.ts";

/** Someone has read the file at this path with this content. With none, they saw that it was deleted. */
export interface SeenMark {
  path: string;
  content: FileRef | null;
  at: string;
}

export type Seen = "never" | "earlier" | "current";

interface SeenFile {
  path: string;
  from?: string;
  after: FileRef | null;
  writes: readonly { from?: string }[];
}

export function isMarkOf({ path, after }: Pick<SeenFile, "path" | "after">, mark: SeenMark): boolean {
  return mark.path === path && isSame(mark.content, after);
}

/** The form in which they last saw a file, under any of its names. `marks` are oldest first. */
export function lastMarkOn(
  { path, from, writes }: SeenFile,
  marks: readonly SeenMark[],
): SeenMark | undefined {
  const names = new Set([path, from, ...writes.map((write) => write.from)]);
  return marks.findLast((mark) => names.has(mark.path));
}

export function seenOf(file: SeenFile, marks: readonly SeenMark[]): Seen {
  if (marks.some((mark) => isMarkOf(file, mark))) return "current";
  return lastMarkOn(file, marks) ? "earlier" : "never";
}
