import type { ModelRequest, Reply } from "../../models/model.ts";
import { costOf } from "../../models/prices.ts";
import { NO_USAGE, withEstimates } from "../../models/usage.ts";
import type { Usage } from "../../protocol/models.ts";
import { Problem } from "../../protocol/problem.ts";
import type { EventOf } from "../../protocol/run/events.ts";
import type { RunState } from "../../protocol/run/state.ts";
import { charsOf } from "../conversation.ts";
import type { Agent } from "./agent.ts";
import { exceededLimit } from "./limits.ts";

type Spent = Pick<EventOf<"replied">, "usage" | "costUsd" | "estimated">;
export type CountedReply = Reply & { spent: Spent };

/** Asks the model, with every retry in the log for people to see. */
export async function askModel(
  agent: Agent,
  request: ModelRequest,
  { showText }: { showText: boolean },
): Promise<CountedReply> {
  const { claim } = agent;
  let text = "";
  let outputChars = 0;
  const reply = await agent.model.reply(request, {
    signal: agent.signal,
    onText(delta) {
      text += delta;
      if (showText) agent.showText(text);
    },
    onOutput(chars) {
      outputChars += chars;
    },
    async onRetry(retry) {
      const spent = outputChars > 0 ? counted(claim.state, request, NO_USAGE, outputChars) : undefined;
      [text, outputChars] = ["", 0];
      await claim.append([{ type: "model_retrying", ...retry, spent }]);
      const exceeded = await exceededLimit(agent);
      if (exceeded) throw new Problem("conflict", exceeded);
    },
  });
  const replyChars = charsOf({ role: "assistant", parts: reply.parts });
  return { ...reply, spent: counted(claim.state, request, reply.usage, replyChars) };
}

function counted(
  state: RunState,
  { system, tools, messages }: ModelRequest,
  given: Usage,
  outputChars: number,
): Spent {
  const { usage, estimated } = withEstimates(given, {
    inputChars: () =>
      messages.reduce((sum, each) => sum + charsOf(each), system.length + JSON.stringify(tools).length),
    cachedTokens: messages.length > 1 ? state.contextUsed : 0,
    outputChars,
  });
  return { ...spentOn(state, usage), estimated };
}

export function spentOn(state: RunState, usage: Usage): Spent {
  const { prices } = state.created.profile;
  return { usage, costUsd: prices ? costOf(usage, prices) : null };
}
