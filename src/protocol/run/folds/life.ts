import type { Comment, Reply } from "../comments.ts";
import type { EndStatus } from "../events.ts";
import { awaitsTurn, type Folds, neverBegan, type RunState } from "../state.ts";
import { stoppedClock } from "./clock.ts";
import { closeHeldWrite, closeQuestion } from "./decisions.ts";

/** From the queue to the end. */
export const lifeFolds: Folds<
  | "held"
  | "released"
  | "started"
  | "resumed"
  | "outcome_reported"
  | "finishing"
  | "ended"
  | "contents_expired"
> = {
  held: (_, hold) => ({ status: "awaiting_approval", hold }),
  released: (_, { by }) => ({ status: "queued", hold: undefined, startApproved: by !== undefined }),
  started: (_, { at, elements, leases }) => ({
    status: "running",
    clock: { workedMs: 0, since: at },
    elements,
    leases,
  }),
  resumed: (state, { at }) =>
    state.clock.since || awaitsTurn(state) ? { clock: { ...stoppedClock(state, state.at), since: at } } : {},
  outcome_reported: (_, { outcome }) => ({ reported: outcome, reportedStatus: outcome.status }),

  // The inbox is left as it is: what remains there was never delivered.
  finishing: (state, finish) => ({
    finish,
    status: "running",
    wait: undefined,
    pausedBy: undefined,
    hold: undefined,
    clock: stoppedClock(state, finish.at),
    comments: state.comments.map((comment) => ({
      ...orUndelivered(comment, state, finish.status),
      replies: comment.replies?.map((reply) => orUndelivered(reply, state, finish.status)),
    })),
    questions: closeQuestion(state, { status: "unanswered" }),
    heldWrites: closeHeldWrite(state, "unanswered"),
  }),

  ended: (state, { at, status }) => ({
    status,
    endedAt: at,
    leases: [],
    // They are handed back.
    comments: neverBegan(state) ? state.comments.filter(({ takenFrom }) => !takenFrom) : state.comments,
  }),
  contents_expired: (_, { at }) => ({ contentsExpiredAt: at }),
};

/** Words that went only into a request that failed have not reached the agent either. */
function orUndelivered<Said extends Comment | Reply>(
  said: Said,
  { lastReply }: RunState,
  ending: EndStatus,
): Said {
  const { by, status, deliveredAt = 0 } = said;
  const isLost = by && status === "delivered" && ending === "failed" && deliveredAt > lastReply;
  return status === "queued" || isLost ? { ...said, status: "undelivered" } : said;
}
