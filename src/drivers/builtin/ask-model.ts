import type { ModelRequest, Reply } from "../../models/model.ts";
import { costOf } from "../../models/prices.ts";
import type { Usage } from "../../protocol/models.ts";
import { Problem } from "../../protocol/problem.ts";
import type { EventOf } from "../../protocol/run/events.ts";
import type { RunState } from "../../protocol/run/state.ts";
import { CHARS_PER_TOKEN, charsOf } from "../conversation.ts";
import type { Agent } from "./agent.ts";
import { exceededLimit } from "./limits.ts";

type Spent = Pick<EventOf<"replied">, "usage" | "costUsd" | "estimated">;
export type CountedReply = Reply & { spent: Spent };

export const NO_USAGE: Usage = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };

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
      const exceeded = exceededLimit(await claim.append([{ type: "model_retrying", ...retry, spent }]));
      if (exceeded) throw new Problem("conflict", exceeded);
    },
  });
  const replyChars = charsOf({ role: "assistant", parts: reply.parts });
  return { ...reply, spent: counted(claim.state, request, reply.usage, replyChars) };
}

/** Estimates what the server did not count: some never do, and none does for a reply that breaks off. */
function counted(state: RunState, request: ModelRequest, given: Usage, outputChars: number): Spent {
  const lacksInput = given.input + given.cacheRead + given.cacheWrite === 0;
  const lacksOutput = given.output === 0 && outputChars > 0;
  const output = lacksOutput ? Math.ceil(outputChars / CHARS_PER_TOKEN) : given.output;
  const usage = { ...given, ...(lacksInput && estimateInput(state, request)), output };
  return { ...spentOn(state, usage), estimated: lacksInput || lacksOutput || undefined };
}

/** All that was counted at the last reply is taken to be cached. */
function estimateInput(
  state: RunState,
  { system, tools, messages }: ModelRequest,
): Pick<Usage, "input" | "cacheRead"> {
  const chars = messages.reduce(
    (sum, each) => sum + charsOf(each),
    system.length + JSON.stringify(tools).length,
  );
  const cacheRead = messages.length > 1 ? state.contextUsed : 0;
  return { input: Math.max(0, Math.ceil(chars / CHARS_PER_TOKEN) - cacheRead), cacheRead };
}

export function spentOn(state: RunState, usage: Usage): Spent {
  const { prices } = state.created.profile;
  return { usage, costUsd: prices ? costOf(usage, prices) : null };
}
