import { forEachInTurns } from "../git/turns.ts";
import { partMasker } from "../guard/secrets.ts";
import { clip } from "../protocol/clip.ts";
import { memoised } from "../protocol/derived.ts";
import type { Place, WrittenComment } from "../protocol/run/comments.ts";
import { sha256 } from "../store/hash.ts";
import { decodeText, splitLines } from "../workspace/text.ts";

const QUOTED_CHARS = 500;
const QUOTED_LINES = 20;
/** Masking shortens a line, so more of it is read than is quoted. */
const READ_CHARS = 4_000;

type Span = Pick<Place, "line" | "count">;

/** A file's text as comments need it. Hundreds of them may ask the same of it, so it remembers its answers. */
export interface Quotable {
  lineCount: number;
  /** Some lines, counted from 1. */
  lines(first: number, count: number): string[];
  /** The same as they may be shown: masked, and cut short in width and in number. */
  quote(first: number, count: number): string[];
  /** Whether any of some lines would show a mask. */
  isMasked(first: number, count: number): boolean;
  /** Equal for lines of equal substance: indentation does not count, and nor do blank lines among others. */
  digest(span: Span): string;
  /** Wherever a comment's own lines stand within a span. */
  find(comment: WrittenComment, within: Span): Promise<Span[]>;
}

/** Quotes are made in a transaction, which can neither wait for a thread nor take time to mask a whole file. */
export function quotable(text: string): Quotable {
  const starts = lineStartsOf(text);
  const lineCount = starts.length;
  const startOf = (line: number): number => starts[line - 1] ?? text.length;
  const lines = (first: number, count: number): string[] =>
    splitLines(text.slice(startOf(first), startOf(first + count)));
  const digestAt = (line: number, count: number): string => digestOf(lines(line, count), count);
  const digest = memoised(digestAt);
  const index = memoised(async (first: number, last: number, count: number) => {
    const spans = new Map<string | undefined, Span[]>();
    await forEachInTurns(range(Math.max(1, first), Math.min(last, lineCount) - count + 1), (line) => {
      const key = digestAt(line, count);
      if (!spans.get(key)?.push({ line, count })) spans.set(key, [{ line, count }]);
    });
    return spans;
  });
  const masker = memoised(() => partMasker(text));
  return {
    lineCount,
    lines,
    quote(first, count) {
      const mask = masker();
      let start = startOf(first);
      const quoted: string[] = [];
      for (const line of lines(first, Math.min(count, QUOTED_LINES))) {
        quoted.push(clip(mask({ start, end: start + Math.min(line.length, READ_CHARS) }), QUOTED_CHARS));
        start += line.length + 1;
      }
      return quoted;
    },
    isMasked(first, count) {
      const [start, exact] = [startOf(first), lines(first, count).join("\n")];
      return masker()({ start, end: start + exact.length }) !== exact;
    },
    digest: ({ line, count }) => digest(line, count),
    find: async ({ digest: own, line: first = 1, endLine = first }, { line, count }) =>
      (await index(line, line + count - 1, endLine - first + 1)).get(own) ??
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
  const quoted = [...quote(line, count), ...(count > QUOTED_LINES ? ["…"] : [])];
  return { lineText: quoted.join("\n"), digest: digest({ line, count }) };
}

/** A comment's own lines, if they are back within the place that had lost them. */
export async function regained(
  text: Quotable,
  comment: WrittenComment,
  place: Place,
): Promise<Place | undefined> {
  const [span] = place.outdated ? await text.find(comment, place) : [];
  return span && { ...place, ...span, outdated: false };
}

/** Splitting a huge file into its lines takes ten times as long. */
function lineStartsOf(text: string): number[] {
  const starts: number[] = [];
  for (let at = 0; at < text.length; at = text.indexOf("\n", at) + 1 || text.length) starts.push(at);
  return starts;
}

function* range(first: number, last: number): Generator<number> {
  for (let each = first; each <= last; each++) yield each;
}

function digestOf(lines: readonly string[], count: number): string {
  const substance = lines.flatMap((text) => text.trim() || []);
  return sha256(substance.join("\n") || " ".repeat(count)).slice(0, 16);
}
