import type { PlanStep } from "./commands.ts";
import type { EventOf, RunEvent } from "./events.ts";
import type { Comment, Plan, Question, Wait } from "./run.ts";
import { type InboxItem, type RunState, workedMs } from "./state.ts";

/** Enough to see six rounds of a loop that is five calls long. */
const CALLS_REMEMBERED = 30;

/** Folds events onto a state, or from nothing when they begin with `created`. */
export function fold(state: RunState | undefined, events: readonly RunEvent[]): RunState {
  let next = state;
  for (const event of events) {
    if (event.type === "created") next = initial(event);
    else if (next) next = { ...next, ...changeFor(next, event), seq: event.seq, at: event.at };
  }
  if (!next) throw new Error("A run's log must begin with its creation.");
  return next;
}

function initial(created: EventOf<"created">): RunState {
  return {
    id: created.runId,
    seq: created.seq,
    at: created.at,
    created,
    status: "queued",
    clock: { workedMs: 0 },
    notices: [],
    head: 0,
    conversationStart: 0,
    steps: 0,
    usage: { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 },
    costUsd: created.profile.prices ? 0 : null,
    contextUsed: 0,
    idleReplies: 0,
    recentCalls: [],
    questions: [],
    writes: [],
    comments: [],
    steering: [],
    inbox: [],
    continuedIn: [],
  };
}

type Change = Partial<RunState>;

function changeFor(state: RunState, event: Exclude<RunEvent, { type: "created" }>): Change {
  switch (event.type) {
    case "started":
      return { status: "running", clock: { workedMs: 0, since: event.at } };
    case "resumed":
      return state.clock.since ? { clock: { ...stoppedClock(state, state.at), since: event.at } } : {};
    case "workspace_opened":
      return { workspace: event, pullRequest: event.continues?.pullRequest };
    case "notice":
      return { notices: [...state.notices, event] };
    case "model_retrying":
      return {};

    case "conversation_started":
      return { head: event.seq, conversationStart: event.seq };
    case "nudged":
      return { head: event.seq };
    case "compacted":
      return { head: event.seq, conversationStart: event.seq, contextUsed: 0, ...spend(state, event) };
    case "replied":
      return {
        head: event.seq,
        steps: state.steps + 1,
        contextUsed: Object.values(event.usage).reduce((sum, tokens) => sum + tokens),
        idleReplies: event.tools.length > 0 ? 0 : state.idleReplies + 1,
        ...spend(state, event),
      };
    case "tool_returned":
      return {
        head: event.seq,
        recentCalls: [...state.recentCalls.slice(1 - CALLS_REMEMBERED), event.fingerprint],
      };
    case "delivered":
      return {
        head: event.seq,
        inbox: [],
        idleReplies: 0,
        recentCalls: [],
        comments: settleQueued(state, "delivered"),
      };
    case "wrote":
      return { writes: state.writes.concat(event), recentCalls: event.blocked ? state.recentCalls : [] };

    case "plan_proposed": {
      const { revision, summary, steps, waitUntil } = event;
      const plan: Plan = { revision, summary, steps: toDo(steps), review: waitUntil ? "pending" : "off" };
      return { plan, ...startWait(state, "plan", event) };
    }
    case "plan_approved": {
      const approval = {
        steps: toDo(event.steps),
        review: "approved",
        approvedBy: event.by,
        removed: event.removed,
      } as const;
      return { plan: state.plan && { ...state.plan, ...approval }, ...endWait(state, event) };
    }
    case "plan_changes_requested":
      return {
        plan: state.plan && { ...state.plan, review: "changes_requested", feedback: event.feedback },
        ...endWait(state, event),
      };
    case "plan_step_updated":
      return { plan: state.plan && withStepUpdated(state.plan, event) };

    case "question_asked": {
      const { id, question, options } = event;
      const asked: Question = { id, question, options, status: "open" };
      return { questions: [...state.questions, asked], ...startWait(state, "question", event) };
    }
    case "question_answered": {
      const answer = { text: event.text, by: event.by };
      return { questions: closeQuestion(state, { status: "answered", answer }), ...endWait(state, event) };
    }
    case "question_expired":
      return { questions: closeQuestion(state, { status: "unanswered" }), ...endWait(state, event) };
    case "wait_extended":
      return { wait: state.wait && { ...state.wait, until: event.waitUntil } };

    case "steered":
      return { steering: [...state.steering, event], inbox: [...state.inbox, event] };
    case "commented": {
      const { seq: _seq, type: _type, ...comment } = event;
      return state.finish
        ? { comments: [...state.comments, { ...comment, status: "follow_up" }] }
        : { comments: [...state.comments, { ...comment, status: "queued" }], inbox: [...state.inbox, event] };
    }
    case "note_discarded":
      return { comments: state.comments.filter(({ id }) => id !== event.id) };
    case "continued":
      return {
        continuedIn: [...state.continuedIn, event.runId],
        comments: state.comments.map((comment) =>
          event.noteIds.includes(comment.id)
            ? { ...comment, status: "resolved", continuedIn: event.runId }
            : comment,
        ),
      };

    case "finishing":
      // The inbox is left as it is: what remains there was never delivered.
      return {
        finish: event,
        status: "running",
        wait: undefined,
        clock: stoppedClock(state, event.at),
        comments: settleQueued(state, "undelivered"),
        questions: closeQuestion(state, { status: "unanswered" }),
      };
    case "publish_requested":
      return { publication: { status: "publishing", since: event.at } };
    case "publish_started":
      return { publication: { status: "publishing", since: event.at }, intent: event };
    case "pushed":
      return { pushed: event, pullRequest: event.forge === "update" ? state.pullRequest : undefined };
    case "published":
      return {
        publication: { status: "published", reason: event.note, since: event.at },
        pullRequest: event.pullRequest,
      };
    case "publish_failed":
      return { publication: { status: "failed", reason: event.reason, since: event.at } };
    case "ended":
      return { status: event.status, endedAt: event.at };
  }
}

function stoppedClock(state: RunState, at: string): RunState["clock"] {
  return { workedMs: workedMs(state.clock, Date.parse(at)) };
}

function startWait(state: RunState, waitFor: Wait["for"], event: { at: string; waitUntil?: string }): Change {
  if (!event.waitUntil) return {};
  const wait = { for: waitFor, since: event.at, until: event.waitUntil };
  return { status: "waiting", wait, clock: stoppedClock(state, event.at) };
}

function endWait(state: RunState, decision: InboxItem): Change {
  return {
    status: "running",
    wait: undefined,
    clock: { ...stoppedClock(state, decision.at), since: decision.at },
    inbox: [...state.inbox, decision],
  };
}

function spend(state: RunState, { usage, costUsd }: EventOf<"replied" | "compacted">): Change {
  return {
    usage: {
      input: state.usage.input + usage.input,
      output: state.usage.output + usage.output,
      cacheRead: state.usage.cacheRead + usage.cacheRead,
      cacheWrite: state.usage.cacheWrite + usage.cacheWrite,
    },
    costUsd: state.costUsd === null || costUsd === null ? null : state.costUsd + costUsd,
  };
}

function toDo(steps: readonly PlanStep[]): Plan["steps"] {
  return steps.map((step) => ({ ...step, status: "pending" }));
}

function withStepUpdated(plan: Plan, { step, status, note }: EventOf<"plan_step_updated">): Plan {
  return {
    ...plan,
    steps: plan.steps.map((old, index) => (index + 1 === step ? { ...old, status, note } : old)),
  };
}

function closeQuestion(state: RunState, how: Pick<Question, "status" | "answer">): Question[] {
  return state.questions.map((question) => (question.status === "open" ? { ...question, ...how } : question));
}

function settleQueued(state: RunState, status: Comment["status"]): Comment[] {
  return state.comments.map((comment) => (comment.status === "queued" ? { ...comment, status } : comment));
}
