import type { EventOf } from "../events.ts";
import type { Folds, RunState } from "../state.ts";
import { stoppedClock } from "./clock.ts";
import { afterDelivery } from "./comments.ts";

/** Enough to see six rounds of a loop that is five calls long. */
const CALLS_REMEMBERED = 30;

/** The exchange with the model, and what it costs. */
export const conversationFolds: Folds<
  | "conversation_started"
  | "compacted"
  | "replied"
  | "tool_returned"
  | "nudged"
  | "sent_back"
  | "delivered"
  | "model_retrying"
  | "agent_started"
  | "agent_stopped"
  | "said"
  | "request_failed"
> = {
  conversation_started: (_, { seq }) => ({ head: seq, conversationStart: seq }),
  compacted: (state, event) => ({
    head: event.seq,
    conversationStart: event.seq,
    contextUsed: 0,
    contextTokens: event.contextTokens ?? state.contextTokens,
    ...spend(state, event),
  }),
  replied: (state, event) => ({
    head: event.seq,
    steps: state.steps + 1,
    lastReply: event.seq,
    contextUsed: Object.values(event.usage).reduce((sum, tokens) => sum + tokens),
    idleReplies: event.tools.length > 0 ? 0 : state.idleReplies + 1,
    ...spend(state, event),
  }),
  tool_returned: (state, { seq, fingerprint }) => ({
    head: seq,
    recentCalls: [...state.recentCalls.slice(1 - CALLS_REMEMBERED), fingerprint],
  }),
  nudged: (_, { seq }) => ({ head: seq }),
  sent_back: (state, event) => ({ ...withNews(event.seq), sentBack: [...state.sentBack, event] }),
  delivered: (state, { seq }) => ({
    ...withNews(seq),
    inbox: [],
    comments: state.comments.map((comment) => afterDelivery(comment, seq)),
  }),
  model_retrying: (state, { spent }) => (spent ? spend(state, spent) : {}),
  agent_started: (state, { seq, at, queued }) => ({
    lastStart: queued ? state.lastStart : seq,
    clock: { ...stoppedClock(state, at), since: queued ? undefined : at },
  }),
  agent_stopped: (state, { seq }) => ({ head: seq, stops: [...state.stops, seq] }),
  said: () => ({}),
  request_failed: () => ({}),
};

/** The agent has something new to act on, so it is neither done nor stuck. */
export function withNews(head: number): Partial<RunState> {
  return { head, reported: undefined, idleReplies: 0, recentCalls: [] };
}

function spend(
  state: RunState,
  { usage, costUsd }: Pick<EventOf<"replied">, "usage" | "costUsd">,
): Partial<RunState> {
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
