import type { PlanStep } from "./commands.ts";

export interface PlanEdits {
  /** Whether anything differs, order included. */
  edited: boolean;
  added: PlanStep[];
  removed: PlanStep[];
  /** Steps that stayed but were reworded, as they now read. */
  changed: PlanStep[];
}

/** Compares two versions of a plan. Steps have no ids, so one is known by its title, or else by its wording. */
export function comparePlans(before: readonly PlanStep[], after: readonly PlanStep[]): PlanEdits {
  const removed = [...before];
  const changed: PlanStep[] = [];
  let added = [...after];
  for (const isMatch of [isSameStep, (a: PlanStep, b: PlanStep) => a.title === b.title, isRewording]) {
    added = added.filter((step) => {
      const index = removed.findIndex((old) => isMatch(old, step));
      if (index < 0) return true;
      removed.splice(index, 1);
      if (isMatch !== isSameStep) changed.push(step);
      return false;
    });
  }
  const edited =
    before.length !== after.length || before.some((old, index) => !isSameStep(old, after[index]));
  return { edited, added, removed, changed };
}

function isSameStep(a: PlanStep, b: PlanStep | undefined): boolean {
  return (
    a.title === b?.title &&
    (a.detail ?? "") === (b.detail ?? "") &&
    (a.paths ?? []).join("\n") === (b.paths ?? []).join("\n")
  );
}

/** A renamed step must not be reported to the agent as one that it may not do. */
function isRewording(a: PlanStep, b: PlanStep): boolean {
  if (a.detail && a.detail === b.detail) return true;
  const [old, current] = [wordsOf(a.title), wordsOf(b.title)];
  const shared = [...old].filter((word) => current.has(word)).length;
  return shared * 2 > old.size;
}

function wordsOf(title: string): Set<string> {
  return new Set(title.toLowerCase().match(/[\p{L}\p{N}]{4,}/gu));
}
