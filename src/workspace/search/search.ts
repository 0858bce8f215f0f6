import { untilAborted } from "../../net/deadline.ts";
import { LIMITS } from "../../protocol/limits.ts";
import type { Files } from "../files.ts";
import { type Scope, select } from "../list.ts";
import { countOf, formatSize } from "../output.ts";
import { type Found, showCounts, showLines } from "./results.ts";
import { assertPattern, type Hit, ripgrep } from "./ripgrep.ts";
import { inBatches, isSearchable, openTexts } from "./texts.ts";

const OTHER_ENCODINGS =
  " A file that is not UTF-8 is searched as Windows-1252, so other scripts in it are not found.";
const MATCHES_SHOWN = 200;
const MATCHES_COUNTED = 100_000;
const END_OF_FILE = Buffer.from([0]);
/** A line feed in any spelling, the flag that lets a dot match one, or the idiom for any character. */
const CROSSES_LINES = /\n|\\(n|x0[aA]|x\{0*[aA]\}|012)|\(\?[imU]*s|\\s\\S|\\S\\s/;

export interface Query extends Scope {
  pattern: string;
  /** Lines to show before and after each match. */
  context?: number;
  output?: "lines" | "files" | "count";
  /** By default, only a pattern that asks for a line end runs across lines. */
  multiline?: boolean;
}

/** Where a file begins in what ripgrep was given. */
interface Place {
  path: string;
  start: number;
}

/**
 * Ripgrep is given the decoded text of the files, end to end, and sees no path. So a file gives the same results
 * in any encoding, and before and after the run writes it, and a hidden file is never looked at.
 */
export async function search(files: Files, query: Query, signal: AbortSignal): Promise<string> {
  const { pattern, output = "lines" } = query;
  assertPattern(pattern);
  const acrossLines = query.multiline || CROSSES_LINES.test(pattern.replace(/\\\\|\[\^[^\]]*\]/g, "_"));
  const paths: string[] = [];
  let skipped = 0;
  for (const path of (await select(files, query)).paths) {
    const stat = files.stat(path);
    if (stat && isSearchable(stat)) paths.push(path);
    else if (stat && stat.size > LIMITS.fileBytes) skipped++;
  }

  const readText = await untilAborted(signal, () => openTexts(files, paths.length));
  const places: Place[] = [];
  async function* input(): AsyncIterable<Buffer> {
    let start = 0;
    for await (const batch of inBatches(files, paths, readText)) {
      const texts = batch.filter(([, text]) => text.length > 0);
      for (const [path, { length }] of texts) {
        places.push({ path, start });
        start += length + Number(acrossLines);
      }
      yield Buffer.concat(texts.flatMap(([, text]) => (acrossLines ? [text, END_OF_FILE] : [text])));
    }
  }
  const most = output === "lines" ? MATCHES_SHOWN : MATCHES_COUNTED;
  const { hits, timedOut } = await ripgrep(pattern, input(), { maxHits: most + 1, acrossLines, signal });

  const found = { files: byFile(hits.slice(0, most), places), hasMore: hits.length > most };
  const lines = output === "lines" ? await showLines(found, readText, query) : showCounts(found, query);
  if (timedOut) {
    lines.push("[The search ran out of time before the last file. Narrow it with a path or a glob.]");
  } else if (hits.length === 0) {
    const hint = acrossLines ? "" : " A match stays within one line unless multiline is set.";
    lines.unshift(
      `No matches in ${countOf(paths.length, "file")}. Case matters unless the pattern begins with (?i).${hint}${/\P{ASCII}/u.test(pattern) ? OTHER_ENCODINGS : ""}`,
    );
  }
  if (skipped > 0)
    lines.push(`[Not searched: ${countOf(skipped, "file")} over ${formatSize(LIMITS.fileBytes)}.]`);
  return lines.join("\n");
}

/** The files that have hits, each hit counted from its file's start. */
function byFile(hits: readonly Hit[], places: readonly Place[]): Found["files"] {
  let next = 0;
  return places.flatMap(({ path, start }, index) => {
    const [first, end] = [next, places[index + 1]?.start ?? Infinity];
    while ((hits[next]?.start ?? Infinity) < end) next++;
    const within = hits.slice(first, next).map((hit) => ({ ...hit, start: hit.start - start }));
    return within.length > 0 ? [{ path, hits: within }] : [];
  });
}
