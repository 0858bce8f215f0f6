import type { Proposal } from "../../protocol/api/commands.ts";
import { LIMITS } from "../../protocol/limits.ts";
import { taskLine } from "../../protocol/run/notes.ts";
import type { PlanStep } from "../../protocol/run/plan.ts";
import type { RunState } from "../../protocol/run/state.ts";
import { proposePlan } from "../../review/plan.ts";
import { FORGOTTEN_JOB, type Job, PLANNED_JOBS } from "./feature.ts";
import { oneLine, type Scene, type Turn, tell } from "./turn.ts";

type Steps = Proposal["steps"];

/** The plan that is owed, if one is. A continuation that only has questions to answer needs none. */
export function propose(state: RunState): Turn | undefined {
  const { plan, created } = state;
  if (plan && plan.review !== "changes_requested") return undefined;
  const { say, steps } = plan ? revised(plan.steps, plan.feedback ?? "") : firstPlan(state);
  if (steps.length === 0) return undefined;
  const summary = created.parentRunId
    ? "Deal with the review notes, on the same branch."
    : "Add a unit option to GET /tides, and keep metres as the default.";
  return {
    say,
    calls: [tell("propose_plan", { summary, steps: steps.slice(0, LIMITS.planSteps) }, proposePlan)],
  };
}

function firstPlan(state: RunState): { say: string; steps: Steps } {
  const { created, comments } = state;
  if (!created.parentRunId) {
    return {
      say: "Here is my plan. It is yours to edit: try adding a detail to a step, or removing the tests. I follow the version that you approve.",
      steps: PLANNED_JOBS.map(stepFor),
    };
  }
  // The task lists the notes too, after whatever else a person wrote.
  const isNote = (line: string): boolean =>
    comments.some(({ body }) => line.endsWith(taskLine("", body).slice(2)));
  const requests = created.task.split("\n").filter((line) => line.trim() && !isNote(line));
  return {
    say: "This is a new run, so its plan comes to you first.",
    steps: [...jobsOf(state).map(stepFor), ...requests.map((line) => ({ title: oneLine(line) }))],
  };
}

function revised(proposed: Steps, feedback: string): { say: string; steps: Steps } {
  const added = { title: oneLine(feedback) };
  const others = proposed.filter(({ title }) => title !== added.title).slice(0, LIMITS.planSteps - 1);
  return {
    say: "A script cannot read your words, so I made them a step. The editor marks what is new.",
    steps: [...others.map(({ title, detail, paths }) => ({ title, detail, paths })), added],
  };
}

function stepFor({ title, paths }: Job): Steps[number] {
  return { title, paths };
}

/** In a continuation there is one for each file that has notes. They are comments, so the job has no move of its own. */
function jobsOf({ created, comments }: RunState): Job[] {
  if (!created.parentRunId) return [...PLANNED_JOBS, FORGOTTEN_JOB];
  const paths = comments.flatMap(({ takenFrom, deliveredAt, kind, place }) =>
    takenFrom && deliveredAt && kind === "change" && place ? place.path : [],
  );
  return [...new Set(paths)].map((path) => ({
    title: `Deal with the notes on ${path}`,
    paths: [path],
    moves: () => [],
    result: `Worked the notes into ${path}, as far as a script can.`,
  }));
}

/** A step of the script's keeps its job however it is reworded. A reviewer's own takes a job on its path that has no step. */
export function jobFor({ state, proposed }: Scene, step: PlanStep): Job | undefined {
  const steps = state.plan?.steps ?? [];
  const asProposed = ({ id }: PlanStep): PlanStep | undefined => proposed.find((each) => each.id === id);
  const ownerOf = ({ title, paths }: Job): PlanStep | undefined =>
    steps.find((each) => (asProposed(each) ?? each).title === title) ??
    steps.find((each) => each.paths?.some((path) => paths.includes(path)) && !asProposed(each));
  return jobsOf(state).find((job) => ownerOf(job) === step);
}
