import type { Message } from "../protocol/message.ts";
import { type RunState, workedMs } from "../protocol/run/state.ts";
import type { Reader } from "../store/store.ts";
import { spentBudget } from "../usage/budget.ts";
import { say } from "./messages.ts";

/** Stands in for the cost limit when a model has no price. */
const DEFAULT_MAX_TOKENS = 10_000_000;

/** Why a run may not ask its model again, if it may not. Every driver asks before each request. */
export async function reachedLimit(reader: Reader, state: RunState): Promise<Message | undefined> {
  // The budget comes first, because the others say to continue the run, which it forbids.
  return (await spentBudget(reader, state.created.projectId)) ?? limitOfProfile(state);
}

function limitOfProfile(state: RunState): Message | undefined {
  const {
    maxSteps,
    maxCostUsd,
    prices,
    maxTokens = prices ? Infinity : DEFAULT_MAX_TOKENS,
  } = state.created.profile;
  const { input, output, cacheWrite } = state.usage;
  if (timeLeftMs(state) <= 0) return outOfTime(state);
  if (state.steps >= maxSteps) return say("limit.steps", { steps: maxSteps });
  if (maxCostUsd !== undefined && (state.costUsd ?? 0) >= maxCostUsd)
    return say("limit.cost", { cost: `$${maxCostUsd}` });
  return input + output + cacheWrite >= maxTokens ? say("limit.tokens", { tokens: maxTokens }) : undefined;
}

export function timeLeftMs(state: RunState): number {
  return state.created.profile.timeLimitSeconds * 1_000 - workedMs(state.clock, Date.now());
}

export function outOfTime({ created }: RunState): Message {
  const seconds = created.profile.timeLimitSeconds;
  return seconds % 60 === 0
    ? say("limit.minutes", { minutes: seconds / 60 })
    : say("limit.seconds", { seconds });
}
