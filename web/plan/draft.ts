import type { StepInput } from "../../src/protocol/api/commands.ts";
import { LIMITS } from "../../src/protocol/limits.ts";
import type { PlanStep } from "../../src/protocol/run/plan.ts";
import { pathsIn } from "../ui/typed-paths.ts";

export interface DraftStep extends StepInput {
  /** Tells the rows apart, since a new step has no id. Never sent. */
  key: number;
  /** A removed step keeps its place, so that removing it can be undone. */
  removed?: boolean;
  /** Set on a step that a reviewer removed from an earlier revision. */
  history?: "proposedAgain" | "removedEarlier";
  /** A path that is still being typed. It counts, so that nobody loses one for want of pressing Enter. */
  typedPath?: string;
}

/** A plan as a reviewer is editing it. */
export type Draft = readonly DraftStep[];

/** What was removed from earlier revisions starts as removed, whether or not it is proposed again. */
export function draftOf(steps: readonly PlanStep[], removed: readonly PlanStep[] = []): Draft {
  const has = (some: readonly PlanStep[], id: string): boolean => some.some((step) => step.id === id);
  const all = [...steps, ...removed.filter(({ id }) => !has(steps, id))];
  return all.map(({ id, title, detail, paths }, index): DraftStep => {
    const step = { key: index + 1, id, title, detail, paths };
    if (!has(removed, id)) return step;
    return { ...step, removed: true, history: has(steps, id) ? "proposedAgain" : "removedEarlier" };
  });
}

/** Reads a draft back from the browser's storage. */
export function parseDraft(stored: string): Draft | undefined {
  try {
    const draft: unknown = JSON.parse(stored);
    return Array.isArray(draft) && draft.length > 0 && draft.every(isDraftStep) ? draft : undefined;
  } catch {
    return undefined;
  }
}

function isDraftStep(step: Partial<DraftStep> | null): step is DraftStep {
  return typeof step?.key === "number" && typeof step.title === "string";
}

export function keptSteps(draft: Draft): Draft {
  return draft.filter(({ removed }) => !removed);
}

export function pathsOf({ paths = [], typedPath = "" }: DraftStep): string[] {
  return [...new Set([...paths, ...pathsIn(typedPath)])];
}

/** The steps to approve. One that was added and left wholly blank is not a step. */
export function stepsOf(draft: Draft): StepInput[] {
  return keptSteps(draft)
    .map((step) => {
      const paths = pathsOf(step);
      return {
        id: step.id,
        title: step.title.trim(),
        detail: step.detail?.trim() || undefined,
        // An empty list withdraws the paths that the step had.
        paths: paths.length > 0 || step.paths ? paths : undefined,
      };
    })
    .filter(({ title, detail, paths }) => title || detail || paths?.length);
}

export function isFull(draft: Draft): boolean {
  return keptSteps(draft).length >= LIMITS.planSteps;
}

export function nextKey(draft: Draft): number {
  return Math.max(...draft.map(({ key }) => key)) + 1;
}

export function addStep(draft: Draft): Draft {
  return isFull(draft) ? draft : [...draft, { key: nextKey(draft), title: "" }];
}

export function changeStep(draft: Draft, key: number, change: Partial<DraftStep>): Draft {
  return draft.map((step) => (step.key === key ? { ...step, ...change } : step));
}

/** Puts a step where another one is. */
export function moveStep(draft: Draft, key: number, targetKey: number): Draft {
  const moved = draft.find((step) => step.key === key);
  const target = draft.findIndex((step) => step.key === targetKey);
  return moved && target >= 0 ? draft.filter((step) => step !== moved).toSpliced(target, 0, moved) : draft;
}

/** Moves a step past its neighbour. Removed steps are not neighbours. */
export function nudgeStep(draft: Draft, key: number, direction: -1 | 1): Draft {
  const kept = keptSteps(draft);
  const neighbour = kept[kept.findIndex((step) => step.key === key) + direction];
  return neighbour ? moveStep(draft, key, neighbour.key) : draft;
}
