import type { Message } from "../../protocol/message.ts";
import type { RunState } from "../../protocol/run/state.ts";
import { NUDGES_ALLOWED, STOP_AT_REPEATS } from "../closing.ts";
import { say } from "../messages.ts";
import type { Agent } from "./agent.ts";

const WARN_AT_REPEATS = 3;

/** Every limit is checked here, before each request to the model. Gives the reason to stop, if there is one. */
export async function exceededLimit(agent: Agent): Promise<Message | undefined> {
  const reached = await agent.reachedLimit();
  const { state } = agent.claim;
  // A person's word may be just what a stuck agent needs.
  if (reached || state.inbox.length > 0) return reached;
  if (state.idleReplies > NUDGES_ALLOWED) return say("agent.idle", { replies: state.idleReplies });
  return repeatsOfLastCall(state) >= STOP_AT_REPEATS
    ? say("agent.looping", { times: STOP_AT_REPEATS })
    : undefined;
}

export function isRepeating(state: RunState): boolean {
  return repeatsOfLastCall(state) >= WARN_AT_REPEATS;
}

function repeatsOfLastCall({ recentCalls }: RunState): number {
  return recentCalls.filter((fingerprint) => fingerprint === recentCalls.at(-1)).length;
}
