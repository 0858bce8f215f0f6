import type { ModelRequest, Reply } from "../models/model.ts";
import { costOf } from "../models/prices.ts";
import type { Usage } from "../protocol/models.ts";
import type { RunState } from "../protocol/state.ts";
import type { Agent } from "./agent.ts";

/** Asks the model, with every retry in the log for people to see. */
export function askModel(
  agent: Agent,
  request: ModelRequest,
  { showText }: { showText: boolean },
): Promise<Reply> {
  let text = "";
  return agent.model.reply(request, {
    signal: agent.signal,
    onText(delta) {
      text += delta;
      if (showText) agent.showText(text);
    },
    async onRetry(retry) {
      text = "";
      await agent.claim.append([{ type: "model_retrying", ...retry }]);
    },
  });
}

export function spentOn(state: RunState, usage: Usage): { usage: Usage; costUsd: number | null } {
  const { prices } = state.created.profile;
  return { usage, costUsd: prices ? costOf(usage, prices) : null };
}
