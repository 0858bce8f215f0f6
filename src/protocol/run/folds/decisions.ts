import type { Plan, PlanStep } from "../plan.ts";
import { giveBack, withdrawnAfter } from "../plan-edits.ts";
import type { Question } from "../progress.ts";
import { type Folds, type HeldWrite, type InboxItem, openHeldWrite, type RunState } from "../state.ts";
import { endWait, startWait } from "./clock.ts";
import { withFlagged } from "./work.ts";

/** What a run waits for: a plan's review, an answer, leave to write, and the end of a pause. */
export const decisionFolds: Folds<
  | "plan_proposed"
  | "plan_approved"
  | "plan_changes_requested"
  | "plan_step_updated"
  | "question_asked"
  | "question_answered"
  | "question_expired"
  | "write_held"
  | "held_write_decided"
  | "pause_requested"
  | "paused"
  | "unpaused"
  | "wait_extended"
> = {
  plan_proposed(state, event) {
    const { revision, summary, steps, waitUntil } = event;
    const { removed, withdrawn, askBefore } = state.plan ?? {};
    const review = waitUntil ? "pending" : "off";
    const plan: Plan = { revision, summary, steps: toDo(steps), review, removed, withdrawn, askBefore };
    return { plan, plansProposed: revision, ...startWait(state, "plan", event) };
  },
  plan_approved(state, event) {
    const { steps, by: approvedBy, removed, askBefore } = event;
    const approval = { steps: toDo(steps), review: "approved", approvedBy, removed, askBefore } as const;
    const plan = state.plan && { ...state.plan, ...approval, withdrawn: withdrawnAfter(state.plan, steps) };
    return { plan, ...decided(state, event) };
  },
  plan_changes_requested: (state, event) => ({
    plan: state.plan && { ...state.plan, review: "changes_requested", feedback: event.feedback },
    ...decided(state, event),
  }),
  plan_step_updated: ({ plan }, { step, status, note }) => ({
    plan: plan && withStep(plan, step, () => ({ status, note })),
  }),

  question_asked(state, event) {
    const { id, question, options } = event;
    return {
      questions: [...state.questions, { id, question, options, status: "open" }],
      questionsAsked: state.questionsAsked + 1,
      ...startWait(state, "question", event),
    };
  },
  question_answered: (state, event) => ({
    questions: closeQuestion(state, { status: "answered", answer: { text: event.text, by: event.by } }),
    ...decided(state, event),
  }),
  question_expired: (state, event) => ({
    questions: closeQuestion(state, { status: "unanswered" }),
    ...decided(state, event),
  }),

  write_held: (state, { write, reason, writes, holds, ...event }) => ({
    heldWrites: [...state.heldWrites, { write, reason, writes, holds, status: "held" }],
    flagged: withFlagged(state, writes),
    ...startWait(state, "write", event),
  }),
  held_write_decided: (state, { at, by, decision }) => ({
    heldWrites: closeHeldWrite(state, !by ? "unanswered" : decision === "refuse" ? "refused" : "allowed"),
    plan: decision === "add_to_plan" ? withHeldPaths(state) : state.plan,
    ...endWait(state, at),
  }),

  pause_requested: (_, { by }) => ({ pausedBy: by }),
  paused: (state, event) => startWait(state, "pause", event),
  unpaused: (state, { at }) => ({
    pausedBy: undefined,
    ...(state.wait?.for === "pause" && endWait(state, at)),
  }),

  wait_extended: ({ wait }, { waitUntil }) => ({ wait: wait && { ...wait, until: waitUntil } }),
};

export function closeQuestion(state: RunState, how: Pick<Question, "status" | "answer">): Question[] {
  return state.questions.map((question) => (question.status === "open" ? { ...question, ...how } : question));
}

export function closeHeldWrite(state: RunState, status: HeldWrite["status"]): HeldWrite[] {
  return state.heldWrites.map((held) => (held.status === "held" ? { ...held, status } : held));
}

function decided(state: RunState, decision: InboxItem & { at: string }): Partial<RunState> {
  return { ...endWait(state, decision.at), inbox: [...state.inbox, decision] };
}

function toDo(steps: readonly PlanStep[]): Plan["steps"] {
  return steps.map((step) => ({ ...step, status: "pending" }));
}

type Step = Plan["steps"][number];

function withStep(plan: Plan, number: number, change: (step: Step) => Partial<Step>): Plan {
  return {
    ...plan,
    steps: plan.steps.map((step, index) => (index + 1 === number ? { ...step, ...change(step) } : step)),
  };
}

/** The held paths join the write's step, each standing for itself alone, and are no longer asked about. */
function withHeldPaths(state: RunState): Plan | undefined {
  const held = openHeldWrite(state);
  if (!state.plan || !held) return state.plan;
  const added = held.holds.map(({ path }) => entryFor(path));
  const { steps, askBefore, withdrawn } = state.plan;
  // Listing a path in a plan that has none would put every other path outside it.
  const hasPaths = steps.some(({ paths }) => paths?.length);
  const plan = withStep(state.plan, hasPaths ? (held.write.step ?? steps.length) : 0, ({ paths = [] }) => ({
    paths: [...new Set([...paths, ...added])],
  }));
  return {
    ...plan,
    askBefore: askBefore?.filter((path) => !added.includes(path)),
    withdrawn: giveBack(withdrawn, added),
  };
}

/** A name with a wildcard in it is read as a glob, which would be looked for in every folder. */
function entryFor(path: string): string {
  return /[*?{]/.test(path) ? `/${path.replace(/[*?{[\]]/g, "\\$&")}` : path;
}
