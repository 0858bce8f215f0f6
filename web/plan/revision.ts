import type { RunEvent } from "../../src/protocol/run/events.ts";
import type { PlanStep } from "../../src/protocol/run/plan.ts";

type Steps = readonly PlanStep[];

/** What a revision did to one of its steps. It is empty when the step is as it was. */
export interface StepMarks {
  added?: true;
  /** The earlier words, of those that changed. */
  reworded?: { title?: string; detail?: string };
  movedFrom?: number;
  repathed?: { gained: string[]; lost: string[] };
}

export interface Revision {
  /** By the step's id. */
  marks: Map<string, StepMarks>;
  removed: Steps;
}

/** The plan's steps once an event has happened. */
export function stepsAfter(steps: Steps, event: RunEvent): Steps {
  if (event.type === "plan_proposed" || event.type === "plan_approved") return event.steps;
  return event.type === "rewound" ? (event.kept.plan?.steps ?? []) : steps;
}

export function revisionOf(earlier: Steps, steps: Steps): Revision {
  const before = followRewordings(earlier, steps);
  const places = steps.map(({ id }) => before.findIndex((step) => step.id === id));
  const unmoved = longestRise(places.filter((place) => place >= 0));
  const marks = steps.map((step, index): [string, StepMarks] => {
    const place = places[index] ?? -1;
    const was = before[place];
    if (!was) return [step.id, { added: true }];
    return [
      step.id,
      { ...differences(was, step), ...(!unmoved.includes(place) && { movedFrom: place + 1 }) },
    ];
  });
  return { marks: new Map(marks), removed: before.filter((_step, place) => !places.includes(place)) };
}

function differences(was: PlanStep, step: PlanStep): StepMarks {
  const title = was.title === step.title ? undefined : was.title;
  const detail = (was.detail ?? "") === (step.detail ?? "") ? undefined : (was.detail ?? "");
  const [gained, lost] = [pathsOnlyIn(step, was), pathsOnlyIn(was, step)];
  return {
    ...((title ?? detail) !== undefined && { reworded: { title, detail } }),
    ...(gained.length + lost.length > 0 && { repathed: { gained, lost } }),
  };
}

function pathsOnlyIn(step: PlanStep, other: PlanStep): string[] {
  return [...new Set(step.paths)].filter((path) => !other.paths?.includes(path));
}

/** The most places that are still in their order, so that one step moving marks no other. */
function longestRise(places: readonly number[]): number[] {
  const longest = (rises: number[][]): number[] => rises.reduce((a, b) => (b.length >= a.length ? b : a), []);
  const rises: number[][] = [];
  for (const place of places)
    rises.push([...longest(rises.filter((rise) => Math.max(...rise) < place)), place]);
  return longest(rises);
}

/**
 * A step that the agent gives a new title gets a new id. This hands each such id to the vanished step that is most
 * like it, as git finds a renamed file. It is only for showing: the earlier words and paths are always shown too.
 */
export function followRewordings(before: Steps, after: Steps): Steps {
  const lacking = (some: Steps, others: Steps): Steps =>
    some.filter(({ id }) => !others.some((step) => step.id === id));
  const pairs = lacking(before, after)
    .flatMap((was) =>
      lacking(after, before).map((step) => ({ was, id: step.id, score: likeness(was, step) })),
    )
    .filter(({ score }) => score >= 0.5)
    .toSorted((a, b) => b.score - a.score);
  const ids = new Map<PlanStep, string>();
  for (const { was, id } of pairs) if (!ids.has(was) && ![...ids.values()].includes(id)) ids.set(was, id);
  return before.map((was) => ({ ...was, id: ids.get(was) ?? was.id }));
}

/** Up to 1 each for the title, the detail and the paths. */
function likeness(a: PlanStep, b: PlanStep): number {
  const triples = (text = ""): string[] =>
    [...text].map((_letter, at) => text.slice(at, at + 3).toLowerCase());
  return (
    shared(triples(a.title), triples(b.title)) +
    shared(triples(a.detail), triples(b.detail)) +
    shared(a.paths, b.paths)
  );
}

function shared(a: readonly string[] = [], b: readonly string[] = []): number {
  const [inA, inB] = [new Set(a), new Set(b)];
  return (2 * [...inA].filter((each) => inB.has(each)).length) / (inA.size + inB.size || 1);
}
