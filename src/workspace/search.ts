import { setImmediate as nextTurn } from "node:timers/promises";
import { LIMITS } from "../protocol/limits.ts";
import type { Files } from "./files.ts";
import { compileLineMatcher, type LineMatcher } from "./line-matcher.ts";
import { type Scope, selectPaths } from "./list.ts";
import { prefilter } from "./literals.ts";
import { countOf, fitLines, formatSize, showPath } from "./output.ts";
import { LINK, SUBMODULE } from "./snapshot.ts";
import { decodeText, splitLines } from "./text.ts";

const MAX_MATCHES = 200;
const EXCERPT_CHARS = 300;
const TIME_LIMIT_MS = 30_000;
const TURN_MS = 8;
const READ_AHEAD = 8;

export interface Query extends Scope {
  pattern: string;
}

/**
 * One engine, RE2 on the decoded text, decides every match, so a file gives the same results before and after
 * the run writes it. `git grep` only narrows down which of the commit's files are worth reading.
 */
export async function search(files: Files, query: Query, signal: AbortSignal): Promise<string> {
  const matcher = compileLineMatcher(query.pattern);
  const { root, paths } = await selectPaths(files, query);
  const regular = paths.filter((path) => ![LINK, SUBMODULE].includes(files.stat(path)?.mode ?? LINK));
  const readable = regular.filter((path) => (files.stat(path)?.size ?? 0) <= LIMITS.fileBytes);

  const words = prefilter(query.pattern);
  const likely =
    words && readable.length > READ_AHEAD ? await files.snapshot.grep(words, root, signal) : undefined;
  const candidates = readable.filter((path) => !likely || likely.has(path) || files.overlay.has(path));
  const { matches, timedOut } = await scan(files, candidates, matcher, signal);

  const lines = fitLines(matches.slice(0, MAX_MATCHES));
  if (lines.length < matches.length) {
    lines.push(
      `[The first ${lines.length} matches; more were cut. Narrow the pattern, the path or the glob.]`,
    );
  } else if (timedOut) {
    lines.push("[The search ran out of time before the last file. Narrow it with a path or a glob.]");
  } else if (lines.length === 0) {
    lines.push(
      `No matches in ${countOf(readable.length, "file")}. Case matters unless the pattern begins with (?i).`,
    );
  }
  if (readable.length < regular.length) {
    const skipped = countOf(regular.length - readable.length, "file");
    lines.push(`[Not searched: ${skipped} over ${formatSize(LIMITS.fileBytes)}.]`);
  }
  return lines.join("\n");
}

async function scan(
  files: Files,
  paths: string[],
  matcher: LineMatcher,
  signal: AbortSignal,
): Promise<{ matches: string[]; timedOut: boolean }> {
  const matches: string[] = [];
  const deadline = performance.now() + TIME_LIMIT_MS;
  let turnEnds = performance.now() + TURN_MS;

  for (let next = 0; next < paths.length; next += READ_AHEAD) {
    signal.throwIfAborted();
    const batch = paths
      .slice(next, next + READ_AHEAD)
      .map(async (path) => ({ path, file: await files.load(path) }));
    for (const { path, file } of await Promise.all(batch)) {
      for (const match of matchFile(path, file?.bytes, matcher)) {
        if (match && matches.push(match) > MAX_MATCHES) return { matches, timedOut: false };
        if (performance.now() < turnEnds) continue;
        if (turnEnds > deadline) return { matches, timedOut: true };
        await nextTurn();
        signal.throwIfAborted();
        turnEnds = performance.now() + TURN_MS;
      }
    }
  }
  return { matches, timedOut: false };
}

/** Yields after every small piece of work: a line of the result, or undefined. */
function* matchFile(
  path: string,
  bytes: Buffer | undefined,
  matcher: LineMatcher,
): Iterable<string | undefined> {
  yield undefined;
  for (const [index, line] of splitLines((bytes && decodeText(bytes)) ?? "").entries()) {
    for (const at of matcher(line)) {
      yield at === undefined ? undefined : `${showPath(path)}:${index + 1}:${excerpt(line, at)}`;
      if (at !== undefined) break;
    }
  }
}

function excerpt(line: string, at: number): string {
  if (line.length <= EXCERPT_CHARS) return line;
  const start = Math.max(0, at - EXCERPT_CHARS / 3);
  const part = line.slice(start, start + EXCERPT_CHARS).toWellFormed();
  return `${part} [cut from a line of ${line.length} characters, from column ${start + 1}]`;
}
