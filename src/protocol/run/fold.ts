import type { EventOf, RunEvent } from "./events.ts";
import { checkFolds } from "./folds/checks.ts";
import { commentFolds } from "./folds/comments.ts";
import { conversationFolds } from "./folds/conversation.ts";
import { decisionFolds } from "./folds/decisions.ts";
import { deliveryFolds } from "./folds/delivery.ts";
import { lifeFolds } from "./folds/life.ts";
import { rewindFolds } from "./folds/rewind.ts";
import { workFolds } from "./folds/work.ts";
import type { Folds, RunState } from "./state.ts";

type Later = Exclude<RunEvent["type"], "created">;

const FOLDS: Folds<Later> = {
  ...lifeFolds,
  ...conversationFolds,
  ...workFolds,
  ...checkFolds,
  ...decisionFolds,
  ...commentFolds,
  ...rewindFolds,
  ...deliveryFolds,
};

/** Folds events onto a state, or from nothing when they begin with `created`. */
export function fold(state: RunState | undefined, events: readonly RunEvent[]): RunState {
  // One copy serves the whole batch, since nobody sees the states in between.
  let next = state && events.length > 0 ? { ...state } : state;
  for (const event of events) {
    if (event.type === "created") next = initial(event);
    else if (next) Object.assign(next, changeFor(next, event.type, event), { seq: event.seq, at: event.at });
  }
  if (!next) throw new Error("A run's log must begin with its creation.");
  return next;
}

/** A page that was open during an upgrade may meet a type that it does not know. */
function changeFor<Type extends Later>(state: RunState, type: Type, event: EventOf<Type>): Partial<RunState> {
  return FOLDS[type]?.(state, event);
}

function initial(created: EventOf<"created">): RunState {
  return {
    id: created.runId,
    seq: created.seq,
    at: created.at,
    created,
    status: "queued",
    clock: { workedMs: 0 },
    startApproved: false,
    elements: [],
    leases: [],
    architectureEdits: [],
    offeredEdits: [],
    memories: [],
    notices: [],
    head: 0,
    conversationStart: 0,
    rewinds: [],
    steps: 0,
    lastReply: 0,
    usage: { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 },
    costUsd: created.profile.prices ? 0 : null,
    contextUsed: 0,
    contextTokens: created.profile.contextTokens,
    idleReplies: 0,
    recentCalls: [],
    lastStart: 0,
    stops: [],
    questions: [],
    plansProposed: 0,
    questionsAsked: 0,
    writes: [],
    heldWrites: [],
    flagged: created.flagged ?? [],
    checks: [],
    outputs: [],
    comments: [],
    steering: [],
    inbox: [],
    sentBack: [],
    continuedIn: [],
    takenOverBy: [],
  };
}
