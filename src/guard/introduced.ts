import { groupBy } from "../protocol/derived.ts";
import type { Hunk } from "../protocol/run/diff.ts";
import type { Violation } from "./rules/rule-type.ts";

type Identify = (violation: Violation, side: "old" | "new") => string | undefined;

/** The violations in `after` that answer to none in `before`. Each old one excuses one new one. */
export function introduced(before: Violation[], after: Violation[], hunks: Hunk[]): Violation[] {
  if (before.length === 0) return after;
  const hunkAt = { old: hunksByLine(hunks, "old"), new: hunksByLine(hunks, "new") };
  const whole: Identify = ({ key, context = "" }) => `${key}\n${context}`;
  const untouched: Identify = (violation, side) =>
    hunkAt[side].has(violation.line) ? undefined : whole(violation, side);
  const editedInPlace: Identify = ({ key, line }, side) =>
    hunkAt[side].has(line) ? `${key}\n${hunkAt[side].get(line)}` : undefined;

  // Untouched lines pair off first, so that of two equal lines the added one is blamed.
  return [untouched, whole, editedInPlace].reduce(pairOff, { before, after }).after;
}

type Unpaired = { before: Violation[]; after: Violation[] };

function pairOff({ before, after }: Unpaired, identify: Identify): Unpaired {
  const waiting = groupBy(before, (violation) => [identify(violation, "old")]);
  const unpaired = after.filter((violation) => {
    const identity = identify(violation, "new");
    return identity === undefined || !waiting.get(identity)?.pop();
  });
  return { before: [...waiting.values()].flat(), after: unpaired };
}

function hunksByLine(hunks: Hunk[], side: "old" | "new"): Map<number | undefined, number> {
  const byLine = new Map<number | undefined, number>();
  for (const [index, hunk] of hunks.entries()) {
    for (let step = 0; step < hunk[`${side}Lines`]; step++) byLine.set(hunk[`${side}Start`] + step, index);
  }
  return byLine;
}
