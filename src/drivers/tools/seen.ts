import { pathsOf } from "../../protocol/run/changes.ts";
import type { Hunk } from "../../protocol/run/diff.ts";
import { type RunState, workspaceOf } from "../../protocol/run/state.ts";
import type { CallRef, Write } from "../../protocol/run/writes.ts";
import type { LineRange } from "../../workspace/page.ts";

/** Lines that a call showed the agent, or that it wrote. Sealed with the call's result, and forgotten with it. */
export interface Seen {
  path: string;
  lines: readonly LineRange[];
  /** The content that they are lines of: this commit, under this many of the run's writes. */
  commit: string;
  version: number;
  isOwn?: boolean;
}

export function seenNow(state: RunState, path: string, lines: readonly LineRange[]): Seen {
  return { path, lines, commit: workspaceOf(state).commit, version: state.writes.length };
}

/**
 * For each line of a file, whether the agent knew it when it made a call. `history` is the file's writes, which carry
 * that knowledge along. Of a deleted file, it is about the last content.
 */
export function knownLines(
  state: RunState,
  results: readonly { seq: number; seen?: Seen }[],
  { path, history, call }: { path: string; history: readonly Write[]; call: CallRef },
): boolean[] {
  const paths = new Set([path, ...history.flatMap((write) => [...pathsOf(write), write.copiedFrom])]);
  // What the same reply read came too late for the call.
  const records = results
    .flatMap(({ seq, seen }) => (seen && (seen.isOwn || seq < call.reply) ? [seen] : []))
    .filter((seen) => paths.has(seen.path) && seen.commit === workspaceOf(state).commit);

  const known = new Map<string, boolean[]>();
  let next = 0;
  for (let version = 0; version <= state.writes.length; version++) {
    const write = state.writes[version - 1];
    if (write?.after && !write.blocked && paths.has(write.path)) {
      const earlier = known.get(write.copiedFrom ?? write.from ?? write.path) ?? [];
      const isOwn = write.cause === "call" && (write.call?.reply ?? 0) > state.conversationStart;
      known.set(
        write.path,
        write.copiedFrom ? [...earlier] : carried(write.before ? earlier : [], write.hunks, isOwn),
      );
    }
    for (let seen = records[next]; seen && seen.version <= version; seen = records[++next]) {
      const marks = known.get(seen.path) ?? [];
      for (const [first, last] of seen.lines)
        for (let line = first; line <= last; line++) marks[line - 1] = true;
      known.set(seen.path, marks);
    }
  }
  return known.get(history.at(-1)?.path ?? path) ?? [];
}

/** A line that the agent changed is known only if it was before: one edit can change a word in many unread lines. */
function carried(known: readonly boolean[], hunks: readonly Hunk[], isOwn: boolean): boolean[] {
  const stretch = (start: number, length: number): boolean[] =>
    Array.from({ length }, (_, step) => known[start + step] === true);
  let next = 0;
  return hunks
    .flatMap(({ oldStart, oldLines, newLines }) => {
      const kept = stretch(next, oldStart - 1 - next);
      next = oldStart - 1 + oldLines;
      return kept.concat(Array(newLines).fill(isOwn && stretch(oldStart - 1, oldLines).every(Boolean)));
    })
    .concat(known.slice(next));
}
