import type { DiffLine } from "../../src/protocol/run/diff.ts";

type Pair = readonly [old: DiffLine | undefined, now: DiffLine | undefined];

/** How far ahead a line's counterpart is looked for. */
const REACH = 20;

/** Each removed line beside the added one that it most likely became, and an unchanged line beside itself. */
export function sideBySide(lines: readonly DiffLine[]): Pair[] {
  const pairs: Pair[] = [];
  let change: Record<"removed" | "added", DiffLine[]> = { removed: [], added: [] };
  for (const line of [...lines, undefined]) {
    if (line && line.kind !== "context") {
      change[line.kind].push(line);
      continue;
    }
    for (const pair of align(change.removed, change.added)) pairs.push(pair);
    change = { removed: [], added: [] };
    if (line) pairs.push([line, line]);
  }
  return pairs;
}

/** Every line of the shorter side gets a counterpart, in order. */
function align(removed: readonly DiffLine[], added: readonly DiffLine[]): Pair[] {
  if (removed.length > added.length) return align(added, removed).map(([a, b]) => [b, a]);
  const counterparts = new Map<DiffLine | undefined, DiffLine>();
  let next = 0;
  for (const [index, line] of removed.entries()) {
    const spare = added.length - next - (removed.length - index);
    const scores = added
      .slice(next, next + Math.min(spare, REACH) + 1)
      .map(({ text }) => likeness(line.text, text));
    next += scores.indexOf(Math.max(...scores));
    counterparts.set(added[next++], line);
  }
  return added.map((line) => [counterparts.get(line), line]);
}

/** The characters that two lines share at their ends, or none where that is too little to go by. */
function likeness(first: string, second: string): number {
  const [a, b] = [first.trim(), second.trim()];
  const shorter = Math.min(a.length, b.length);
  let [head, tail] = [0, 0];
  while (head < shorter && a[head] === b[head]) head++;
  while (head + tail < shorter && a.at(-1 - tail) === b.at(-1 - tail)) tail++;
  return head + tail > shorter / 3 ? head + tail : 0;
}
