import pLimit from "p-limit";
import { costOf } from "../../models/prices.ts";
import { NO_USAGE } from "../../models/usage.ts";
import type { RunState } from "../../protocol/run/state.ts";
import type { Claim } from "../../runs/claim.ts";
import { reachedLimit } from "../../runs/limits.ts";
import type { Reader } from "../../store/store.ts";
import { budgetOf } from "../../usage/budget.ts";

/** Where the profile leaves a reply's size to the agent. */
const LONGEST_REPLY_TOKENS = 32_000;

/**
 * A request's cost is known only at its end. So one is sent beside others only if those cannot bring the run to a limit,
 * and otherwise waits for them. Each caller of `enter` owes one `leave`, once its request is in the log or dropped.
 */
export function sideBySide(reader: Reader, claim: Claim): { enter(): Promise<void>; leave(): void } {
  const inTurn = pLimit(1);
  let inside = 0;
  let onLeft = (): void => {};
  return {
    enter: () =>
      inTurn(async () => {
        while (inside > 0) {
          const oneLeft = new Promise<void>((resolve) => {
            onLeft = resolve;
          });
          if (await hasRoomAfter(reader, claim.state, inside)) break;
          await oneLeft;
        }
        inside++;
      }),
    leave() {
      inside--;
      onLeft();
    },
  };
}

async function hasRoomAfter(reader: Reader, state: RunState, requests: number): Promise<boolean> {
  const { profile, projectId } = state.created;
  const { contextTokens: input, maxOutputTokens: output = LONGEST_REPLY_TOKENS, prices } = profile;
  const mostUsd = prices ? requests * costOf({ ...NO_USAGE, cacheWrite: input, output }, prices) : 0;
  const budget = await budgetOf(reader, projectId);
  if (budget && budget.spentUsd + mostUsd >= budget.limitUsd) return false;
  const atWorst = {
    steps: state.steps + requests,
    costUsd: (state.costUsd ?? 0) + mostUsd,
    usage: { ...state.usage, input: state.usage.input + requests * (input + output) },
  };
  return (await reachedLimit(reader, { ...state, ...atWorst })) === undefined;
}
