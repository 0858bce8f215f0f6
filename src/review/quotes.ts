import { partMasker } from "../guard/secrets.ts";
import { clip } from "../protocol/clip.ts";
import type { Place, WrittenComment } from "../protocol/run/comments.ts";
import { sha256 } from "../store/hash.ts";
import { decodeText, splitLines } from "../workspace/text.ts";

const QUOTED_CHARS = 500;
export const QUOTED_LINES = 20;
/** Masking shortens a line, so more of it is read than is quoted. */
const READ_CHARS = 4_000;

type Span = Pick<Place, "line" | "count">;

/** A file's text as comments need it. Hundreds of them may ask the same of it, so it remembers its answers. */
export interface Quotable {
  lines: readonly string[];
  /** Some lines, counted from 1, as they may be shown: masked, and cut short. */
  quote(first: number, count: number): string[];
  /** Whether any of some lines would show a mask. */
  isMasked(first: number, count: number): boolean;
  /** Equal for lines of equal substance: indentation does not count, and nor do blank lines among others. */
  digest(span: Span): string;
  /** Wherever a comment's own lines stand within a span. */
  find(comment: WrittenComment, within: Span): Span[];
}

/** Quotes are made in a transaction, which can neither wait for a thread nor take time to mask a whole file. */
export function quotable(text: string): Quotable {
  const lines = splitLines(text);
  const digest = memoised((line: number, count: number) => digestOf(lines, line, count));
  const index = memoised((first: number, last: number, count: number) => {
    const spans = new Map<string | undefined, Span[]>();
    for (let line = Math.max(1, first); line + count - 1 <= Math.min(last, lines.length); line++) {
      const key = digestOf(lines, line, count);
      if (!spans.get(key)?.push({ line, count })) spans.set(key, [{ line, count }]);
    }
    return spans;
  });
  let mask: ReturnType<typeof partMasker> | undefined;
  const startOf = (line: number): number =>
    lines.slice(0, line - 1).reduce((sum, { length }) => sum + length + 1, 0);
  return {
    lines,
    quote(first, count) {
      mask ??= partMasker(text);
      let start = startOf(first);
      const quoted: string[] = [];
      for (const line of lines.slice(first - 1, first - 1 + count)) {
        quoted.push(clip(mask({ start, end: start + Math.min(line.length, READ_CHARS) }), QUOTED_CHARS));
        start += line.length + 1;
      }
      return quoted;
    },
    isMasked(first, count) {
      mask ??= partMasker(text);
      const [start, end] = [startOf(first), startOf(first + count) - 1];
      return mask({ start, end }) !== text.slice(start, end);
    },
    digest: ({ line, count }) => digest(line, count),
    find: ({ digest: own, line: first = 1, endLine = first }, { line, count }) =>
      index(line, line + count - 1, endLine - first + 1).get(own) ??
      (digest(line, count) === own ? [{ line, count }] : []),
  };
}

/** A binary or absent file has no lines. */
export function quotableOf(bytes: Buffer | null | undefined): Quotable {
  return quotable((bytes && decodeText(bytes)) ?? "");
}

/** What a comment keeps of its lines. */
export function excerptOf(
  { quote, digest }: Quotable,
  line: number,
  count: number,
): Pick<WrittenComment, "lineText" | "digest"> {
  const quoted = [...quote(line, Math.min(count, QUOTED_LINES)), ...(count > QUOTED_LINES ? ["…"] : [])];
  return { lineText: quoted.join("\n"), digest: digest({ line, count }) };
}

/** A comment's own lines, if they are back within the place that had lost them. */
export function regained(text: Quotable, comment: WrittenComment, place: Place): Place | undefined {
  const [span] = place.outdated ? text.find(comment, place) : [];
  return span && { ...place, ...span, outdated: false };
}

function digestOf(lines: readonly string[], line: number, count: number): string {
  const substance = lines.slice(line - 1, line - 1 + count).flatMap((text) => text.trim() || []);
  return sha256(substance.join("\n") || " ".repeat(count)).slice(0, 16);
}

export function memoised<Args extends (string | number | undefined)[], Result>(
  make: (...args: Args) => Result,
): (...args: Args) => Result {
  const known = new Map<string, { result: Result }>();
  return (...args) => {
    const key = args.join("\0");
    const entry = known.get(key) ?? { result: make(...args) };
    known.set(key, entry);
    return entry.result;
  };
}
