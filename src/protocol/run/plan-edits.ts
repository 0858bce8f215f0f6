import type { Plan, PlanStep } from "./plan.ts";

/** A step that has no id yet is a new one. */
type Step = Omit<PlanStep, "id"> & { id?: string };

export interface PlanEdits {
  /** Whether anything differs, order included. */
  edited: boolean;
  added: Step[];
  removed: Step[];
  /** Steps that stayed but were reworded, as they now read. */
  changed: Step[];
}

export function comparePlans(before: readonly Step[], after: readonly Step[]): PlanEdits {
  const find = (steps: readonly Step[], { id }: Step): Step | undefined =>
    steps.find((step) => id !== undefined && step.id === id);
  return {
    edited: before.length !== after.length || before.some((old, index) => !isSameStep(old, after[index])),
    added: after.filter((step) => !find(before, step)),
    removed: before.filter((step) => !find(after, step)),
    changed: after.filter((step) => find(before, step) && !isSameStep(step, find(before, step))),
  };
}

function isSameStep(a: Step, b: Step | undefined): boolean {
  return (
    a.title === b?.title &&
    (a.detail ?? "") === (b.detail ?? "") &&
    (a.paths ?? []).join("\n") === (b.paths ?? []).join("\n")
  );
}

export function finishedSteps({ steps }: Plan): number {
  return steps.filter(({ status }) => status === "done" || status === "skipped").length;
}

/** The plan as people are shown it once its run has ended: whatever the agent last said, nothing is in progress. */
export function atRest(plan: Plan): Plan {
  const steps = plan.steps.map((step) =>
    step.status === "in_progress" ? { ...step, status: "pending" as const } : step,
  );
  return { ...plan, steps };
}

/** The steps that approving a plan as it stands would approve. */
export function stepsOnOffer({ steps, removed = [] }: Plan): Plan["steps"] {
  return steps.filter((step) => !removed.some(({ id }) => id === step.id));
}

/** What is withdrawn once a plan is approved with these steps. */
export function withdrawnAfter(plan: Plan, steps: readonly Step[]): NonNullable<Plan["withdrawn"]> {
  const pathsIn = (some: readonly Step[]): string[] => [...new Set(some.flatMap(({ paths = [] }) => paths))];
  const listed = pathsIn(steps);
  const proposed = pathsIn(plan.steps);
  const restored = steps.filter((step) => plan.removed?.some(({ id }) => id === step.id));
  const earlier = giveBack(plan.withdrawn, [
    ...pathsIn(restored),
    ...listed.filter((path) => !proposed.includes(path)),
  ]);
  // A client that names a step and leaves out its paths has taken nothing away.
  const unstated = plan.steps.filter(({ id }) => steps.some((step) => step.id === id && !step.paths));
  const except = [...listed, ...pathsIn(unstated)];
  const taken = proposed.filter(
    (path) => !except.includes(path) && !earlier.some((each) => each.path === path),
  );
  return [...earlier, ...taken.map((path) => ({ path, except }))];
}

export function giveBack(
  withdrawn: Plan["withdrawn"],
  paths: readonly string[],
): NonNullable<Plan["withdrawn"]> {
  return (withdrawn ?? [])
    .filter(({ path }) => !paths.includes(path))
    .map(({ path, except }) => ({ path, except: [...new Set([...except, ...paths])] }));
}
