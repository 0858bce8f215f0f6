import { compute } from "../../guard/jobs.ts";
import { ContextOverflow, type ReplyPart } from "../../models/model.ts";
import { clip } from "../../protocol/clip.ts";
import { Problem } from "../../protocol/problem.ts";
import type { RunState } from "../../protocol/run/state.ts";
import { betweenSteps, isDueBetweenSteps } from "../../review/between-steps.ts";
import { isDone } from "../../review/finishing.ts";
import { stopped } from "../../runs/failures.ts";
import { maskText } from "../../runs/masking.ts";
import { giveWay } from "../../threads/give-way.ts";
import { closingReport, finish, hasOpenStep, NUDGES_ALLOWED } from "../closing.ts";
import { type AgentEntry, callsOf, charsOf, proseOf } from "../conversation.ts";
import { say } from "../messages.ts";
import { inboxMessage } from "../prompts/people.ts";
import { NUDGES } from "../prompts/results.ts";
import { holdsCallAsText, withinLimits } from "../tools/arguments.ts";
import { resultEntry } from "../tools/call.ts";
import { failure } from "../tools/tool.ts";
import type { Agent } from "./agent.ts";
import { askModel, type CountedReply } from "./ask-model.ts";
import { runCall } from "./calls.ts";
import { compact, isContextFull } from "./compaction.ts";
import { exceededLimit, isRepeating } from "./limits.ts";

/** Does the one thing that is next: a call, what people have asked for, the finish, or a request to the model. */
export async function advance(agent: Agent): Promise<void> {
  const { claim, conversation } = agent;
  const [call] = conversation.pendingCalls;
  if (call) return runCall(agent, call);
  if (isDueBetweenSteps(await claim.refresh())) return betweenSteps(agent);
  if (isDone(claim.state)) return finish(agent);
  const limit = await exceededLimit(agent);
  if (limit) return conversation.record(() => [stopped(limit)]);
  if (isContextFull(agent)) return compact(agent);

  const unheard = (state: RunState): AgentEntry[] => beforeRequest(state, conversation.messages.at(-1)?.role);
  if (unheard(claim.state).length > 0) await conversation.record(unheard);
  try {
    const reply = await askModel(agent, conversation.request(), { showText: true });
    const parts = withinLimits(reply.parts);
    await giveWay(charsOf({ role: "assistant", parts }));
    const shown = await shownProse(parts);
    await conversation.record((state) => afterReply(agent, state, { ...reply, parts }, shown));
  } catch (error) {
    if (!(error instanceof ContextOverflow)) throw error;
    await compact(agent, { overflowed: true });
  }
}

/** People's words go after every result, as user text, and all together. */
function beforeRequest(state: RunState, lastRole: string | undefined): AgentEntry[] {
  if (state.inbox.length > 0) {
    const items = state.inbox.map(({ seq }) => seq);
    return [{ type: "delivered", items, sealed: { role: "user", text: inboxMessage(state) } }];
  }
  return lastRole === "result" && isRepeating(state) ? [nudge("repeating")] : [];
}

/** A reply is logged before its calls meet the Guard, and may repeat a secret that they hold. */
async function shownProse(parts: readonly ReplyPart[]): Promise<string> {
  const text = proseOf(parts);
  if (!text) return text;
  const secrets = parts.map((part) => (part.type === "call" ? compute("valuesInJson", part.arguments) : []));
  return maskText(text, (await Promise.all(secrets)).flat());
}

function afterReply(
  { conversation }: Agent,
  state: RunState,
  { parts, stop, spent }: CountedReply,
  shown: string,
): AgentEntry[] {
  const calls = callsOf(parts, state.seq + 1);
  const text = proseOf(parts);
  const tools = calls.map(({ name }) => clip(name, 128));
  const replied: AgentEntry = {
    type: "replied",
    head: state.head,
    text: shown,
    tools,
    ...spent,
    sealed: { role: "assistant", parts },
  };
  if (stop === "refused") return [replied, stopped(say("agent.refused"))];
  if (calls.length > 0) {
    if (stop === "complete") return [replied];
    const refusal = failure(new Problem("invalid", say(stop === "cut" ? "call.cut_off" : "call.malformed")));
    return [replied, ...calls.map((call) => resultEntry(call, refusal))];
  }
  if (stop === "cut") return [replied, nudge("cut_reply")];
  if (!text || stop === "malformed") return [replied, nudge("empty_reply")];

  // A closing reply is the summary, unless the agent plainly meant to go on.
  const doubt = holdsCallAsText(text, conversation.opening.tools)
    ? "call_as_text"
    : hasOpenStep(state) && "open_steps";
  if (doubt && state.idleReplies < NUDGES_ALLOWED) return [replied, nudge(doubt)];
  return [replied, closingReport(state, doubt ? undefined : text)];
}

function nudge(reason: keyof typeof NUDGES): AgentEntry {
  return { type: "nudged", reason, sealed: { role: "user", text: NUDGES[reason] } };
}
