import { diffWordsWithSpace } from "diff";
import type { DiffLine, FileDiff } from "../../src/protocol/run/diff.ts";
import type { Highlighter, Token } from "./grammars.ts";
import { sideBySide } from "./pairs.ts";

export interface Span extends Token {
  /** Part of the words that differ from the line's counterpart. */
  changed: boolean;
}

export type Painter = (line: DiffLine) => Span[];

// Grammars and word diffs take more than linear time, so neither is ever given much at once.
const LINE_CHARS = 1_000;
const BLOCK_CHARS = { least: 1_000, most: 6_000 };
const WORD_EDITS = 60;
/** Lines with less than this in common were replaced, not edited, and emphasis would be noise. */
const SHARED_PART = 0.4;

type Range = readonly [start: number, end: number];

/** Colours a diff on demand, a block of lines at a time, so that lines nobody scrolls to cost nothing. */
export function painterOf({ sections }: FileDiff, highlight?: Highlighter | null): Painter {
  const counterparts = new Map<DiffLine, DiffLine>();
  for (const [old, now] of sections.flatMap(sideBySide))
    if (old && now && old !== now) counterparts.set(old, now).set(now, old);
  const blocks = new Map<DiffLine, DiffLine[]>();
  for (const section of sections) {
    // Each side is read as the code that it is. Unchanged lines end up with the new one.
    for (const otherSide of ["added", "removed"]) {
      for (const block of blocksOf(section.filter(({ kind }) => kind !== otherSide))) {
        for (const line of block) blocks.set(line, block);
      }
    }
  }

  const highlighted = new Map<DiffLine[], Token[][]>();
  const tokensOf = (line: DiffLine): Token[] | undefined => {
    const block = blocks.get(line);
    if (!block || !highlight) return undefined;
    const tokens = highlighted.get(block) ?? highlight(block.map(({ text }) => text));
    highlighted.set(block, tokens);
    return tokens[block.indexOf(line)];
  };
  return (line) =>
    emphasise(tokensOf(line) ?? [{ text: line.text }], changedWords(line, counterparts.get(line)));
}

/** Where it can, a block ends at a blank line before one with no indent, which is seldom inside a string or a comment. */
function blocksOf(lines: readonly DiffLine[]): DiffLine[][] {
  const blocks: DiffLine[][] = [];
  let size = Infinity;
  for (const line of lines.filter(isShort)) {
    const isBreak = blocks.at(-1)?.at(-1)?.text === "" && /^\S/.test(line.text);
    if (size >= (isBreak ? BLOCK_CHARS.least : BLOCK_CHARS.most)) {
      blocks.push([]);
      size = 0;
    }
    blocks.at(-1)?.push(line);
    size += line.text.length + 1;
  }
  return blocks;
}

function isShort({ text }: DiffLine): boolean {
  return text.length <= LINE_CHARS;
}

function changedWords(line: DiffLine, counterpart: DiffLine | undefined): Range[] {
  if (!counterpart || !isShort(line) || !isShort(counterpart)) return [];
  const [before, after] = line.kind === "added" ? [counterpart, line] : [line, counterpart];
  const parts = diffWordsWithSpace(before.text, after.text, { maxEditLength: WORD_EDITS }) ?? [];
  const ranges: Range[] = [];
  let offset = 0;
  let shared = 0;
  for (const { value, added, removed } of parts) {
    if (line.kind === "added" ? removed : added) continue;
    if (added || removed) ranges.push([offset, offset + value.length]);
    else shared += value.trim().length;
    offset += value.length;
  }
  const shorter = Math.min(before.text.trim().length, after.text.trim().length);
  return shared > shorter * SHARED_PART ? ranges : [];
}

/** Cuts tokens where the changed words begin and end. */
function emphasise(tokens: readonly Token[], changed: readonly Range[]): Span[] {
  const edges = changed.flat();
  const spans: Span[] = [];
  let start = 0;
  for (const { text, kind } of tokens) {
    const end = start + text.length;
    let from = start;
    for (const to of [...edges.filter((edge) => edge > start && edge < end), end]) {
      const isChanged = changed.some(([first, last]) => first <= from && from < last);
      spans.push({ text: text.slice(from - start, to - start), kind, changed: isChanged });
      from = to;
    }
    start = end;
  }
  return spans;
}
