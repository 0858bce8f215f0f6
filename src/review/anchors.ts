import type { Anchor } from "../protocol/api/commands.ts";
import { LIMITS } from "../protocol/limits.ts";
import { Problem } from "../protocol/problem.ts";
import type { Sighting, WrittenComment } from "../protocol/run/comments.ts";
import { crossWrite, sourceOf } from "../protocol/run/placement.ts";
import type { RunState } from "../protocol/run/state.ts";
import { type CommitsContext, filesAtStart } from "../runs/commits.ts";
import { assertContentsKept, storedText, writeOf } from "../runs/contents.ts";
import { sha256 } from "../store/hash.ts";
import type { Reader } from "../store/store.ts";
import { say } from "./messages.ts";
import { type Quotable, quotable, quotableOf } from "./quotes.ts";

/** The lines that an anchor names. They are `count` lines from `line` of `text`. */
export interface Anchored {
  text: Quotable;
  line: number;
  count: number;
  /** How a comment names them, and where it starts out. */
  named: Pick<WrittenComment, "writeId" | "side"> & { path: string; line: number; endLine: number };
  sighting: Sighting;
  /** Content that the log does not have yet. */
  blobs: Buffer[];
}

/** What `findLines` needs of the repository. That may take a fetch, which no transaction can wait for. */
export async function originalFor(
  context: CommitsContext,
  state: RunState,
  { writeId, path }: Anchor,
): Promise<Buffer | undefined> {
  assertContentsKept(state);
  if (writeId !== undefined || path === undefined) return undefined;
  return (await (await filesAtStart(context, state)).read(path))?.bytes;
}

export async function findLines(
  reader: Reader,
  state: RunState,
  anchor: Anchor,
  original: Buffer | undefined,
): Promise<Anchored> {
  assertContentsKept(state);
  const { writeId, path, side, line, endLine = line } = anchor;
  const count = endLine - line + 1;
  if (count < 1 || count > LIMITS.commentLines)
    throw new Problem("invalid", say("comment.bad_range", { limit: LIMITS.commentLines }));
  if (writeId !== undefined) return inWrite(reader, state, writeId, side, line, count);
  if (path === undefined) throw new Problem("invalid", say("comment.no_file_named"));

  const last =
    side === "new"
      ? state.writes.findLast((write) => !write.blocked && (write.path === path || write.from === path))
      : undefined;
  if (last?.path === path) return inWrite(reader, state, last.id, side, line, count);
  if (last || !original) throw new Problem("invalid", say("comment.no_such_file", { path }));
  const text = quotableOf(original);
  if (endLine > text.lineCount)
    throw new Problem("invalid", say("comment.no_line", { line: endLine, path, lines: text.lineCount }));
  const sighting = { path, hash: sha256(original), line, count, outdated: false, version: 0 };
  return { text, line, count, named: { path, side: "new", line, endLine }, sighting, blobs: [original] };
}

async function inWrite(
  reader: Reader,
  state: RunState,
  writeId: string,
  givenSide: Anchor["side"],
  line: number,
  count: number,
): Promise<Anchored> {
  const write = writeOf(state, writeId);
  const index = state.writes.indexOf(write);
  if (write.blocked || index < 0) throw new Problem("invalid", say("comment.on_attempt"));
  const isOld = givenSide === "old";
  const hash = (isOld ? write.before : write.after)?.hash;
  const text = quotable(await storedText(reader, state.id, hash));
  if (line + count - 1 > text.lineCount) {
    const values = { line: line + count - 1, path: write.path, lines: text.lineCount };
    throw new Problem("invalid", say(isOld ? "comment.no_line_before" : "comment.no_line_after", values));
  }
  const given = { path: isOld ? sourceOf(write) : write.path, hash, line, count, outdated: false };
  // Lines that the write left alone are named by their new numbers, so that nobody takes them for removed ones.
  const after = isOld ? crossWrite(given, write).place : given;
  const [side, place, version] = after.outdated
    ? (["old", given, index] as const)
    : (["new", after, index + 1] as const);
  const named = { path: write.path, writeId, side, line: place.line, endLine: place.line + count - 1 };
  return { text, line, count, named, sighting: { ...place, version }, blobs: [] };
}
