import { ContextOverflow, type Message } from "../../models/model.ts";
import { CHARS_PER_TOKEN, NO_USAGE } from "../../models/usage.ts";
import { clip } from "../../protocol/clip.ts";
import { Problem } from "../../protocol/problem.ts";
import type { RunState } from "../../protocol/run/state.ts";
import { type Conversation, callsOf, proseOf } from "../conversation.ts";
import { say } from "../messages.ts";
import { compactedMessage, SUMMARISER } from "../prompts/compaction.ts";
import { sentBackMessage } from "../prompts/people.ts";
import { aboutRepository } from "../prompts/repository.ts";
import { carriedResult, cutResult } from "../prompts/results.ts";
import type { Agent } from "./agent.ts";
import { askModel, type CountedReply, spentOn } from "./ask-model.ts";
import { FULL_AT, LEAST_RESULT, LEAST_SPARE, usableRoom } from "./room.ts";

/** An overflow shows that the window is smaller than believed, though not by how much. */
const SMALLEST_GUESS = 8_000;

export function isContextFull(agent: Agent): boolean {
  return hasHistory(agent) && tokensInUse(agent) > agent.claim.state.contextTokens * FULL_AT;
}

/**
 * Starts a fresh conversation, which holds the results that the model has yet to see. Trimming the old one instead
 * would break its signed reasoning.
 */
export async function compact(agent: Agent, { overflowed = false } = {}): Promise<void> {
  if (!hasHistory(agent)) return shortenOpening(agent);
  const { conversation } = agent;
  const { opening, chars } = conversation;
  const contextTokens = overflowed ? smallerContext(agent) : agent.claim.state.contextTokens;
  const spare = usableRoom(contextTokens) - chars.prompt;
  if (spare < LEAST_SPARE) {
    const prompt = Math.ceil(chars.prompt / CHARS_PER_TOKEN);
    throw new Problem("too_large", say("agent.no_room", { prompt, context: contextTokens }));
  }
  const reply = await summarise(agent, contextTokens);
  const summary = reply && clip(proseOf(reply.parts), Math.floor(Math.min(contextTokens / 2, spare / 4)));
  const repository = await lateRepository(agent);
  await conversation.record((state) => {
    const text = compactedMessage(state, opening.task, summary) + repository;
    const left = spare - (text.length - opening.task.length);
    return [
      {
        type: "compacted",
        contextTokens: overflowed ? contextTokens : undefined,
        ...(reply?.spent ?? spentOn(state, NO_USAGE)),
        sealed: {
          ...opening,
          text,
          latest: fitAll(unseen(conversation, state), Math.min(left * 0.7, spare / 2)),
        },
      },
    ];
  });
}

/** The prompt did fit, so the guess leaves room beside it. */
function smallerContext(agent: Agent): number {
  const least = (agent.conversation.chars.prompt + 2 * LEAST_SPARE) / CHARS_PER_TOKEN / FULL_AT;
  const guess = Math.max(SMALLEST_GUESS, least, tokensInUse(agent) * 0.6);
  return Math.min(agent.claim.state.contextTokens, Math.floor(guess));
}

/** Even a fresh conversation overflowed. Only the results that it carried can give way. */
async function shortenOpening({ conversation }: Agent): Promise<void> {
  const { opening } = conversation;
  const length = opening.latest?.join("").length ?? 0;
  const shorter = fitAll(opening.latest ?? [], length / 3);
  if (shorter.join("").length >= length * 0.9) throw new Problem("too_large", say("agent.prompt_too_large"));
  await conversation.record((state) => [
    { type: "compacted", ...spentOn(state, NO_USAGE), sealed: { ...opening, latest: shorter } },
  ]);
}

/** The last reply's results, and why the agent was sent back. What people said is in the fresh opening anyway. */
function unseen({ messages }: Conversation, state: RunState): string[] {
  const index = messages.findLastIndex(({ role }) => role === "assistant");
  const reply = messages[index];
  const calls = reply?.role === "assistant" ? callsOf(reply.parts, 0) : [];
  const results = messages.slice(index + 1).filter((message) => message.role === "result");
  const sentBack = state.sentBack.findLast(({ seq }) => seq > state.lastReply);
  return [
    ...results.map(({ text }, nth) => carriedResult(calls[nth], text)),
    ...(sentBack ? [sentBackMessage(state, sentBack, { messages: [] })] : []),
  ];
}

/** Cuts the longest texts first. */
function fitAll(texts: readonly string[], room: number): string[] {
  let [left, count] = [room, texts.length];
  for (const { length } of texts.toSorted((a, b) => a.length - b.length)) {
    if (length > left / count) break;
    [left, count] = [left - length, count - 1];
  }
  const share = count === 0 ? Infinity : Math.max(LEAST_RESULT / 2, Math.floor(left / count));
  return texts.map((text) => cutResult(text, share));
}

/** A repository that the agent opened itself was described in a result, which the fresh conversation lacks. */
async function lateRepository({ files, claim: { state }, conversation }: Agent): Promise<string> {
  if (!files || !state.workspace?.via || conversation.opening.system.includes(state.workspace.commit))
    return "";
  return `\n\n${await aboutRepository(state, files.workspace)}`;
}

function hasHistory({ conversation }: Agent): boolean {
  return conversation.messages.some(({ role }) => role === "assistant");
}

/** The provider's last count plus what came since, or an estimate of the whole if that is more. */
function tokensInUse({ claim, conversation }: Agent): number {
  const { whole, sinceReply } = conversation.chars;
  return Math.max(claim.state.contextUsed + sinceReply / CHARS_PER_TOKEN, whole / CHARS_PER_TOKEN);
}

/** Sends the transcript as plain text, which can be cut to fit. If even that overflows, the log's facts must do. */
async function summarise(agent: Agent, contextTokens: number): Promise<CountedReply | undefined> {
  const { messages } = agent.conversation;
  const budget = contextTokens * 2;
  const share = Math.max(400, Math.floor(budget / messages.length));
  const transcript = messages
    .flatMap(linesOf)
    .map((line) => clip(line, share))
    .join("\n\n")
    .slice(-budget);
  const request = {
    system: SUMMARISER,
    tools: [],
    messages: [{ role: "user", text: `Summarise this transcript.\n\n${transcript}` } as const],
    cacheKey: agent.claim.state.id,
  };
  try {
    return await askModel(agent, request, { showText: false });
  } catch (error) {
    if (error instanceof ContextOverflow) return undefined;
    throw error;
  }
}

function linesOf(message: Message): string[] {
  if (message.role !== "assistant") return [`[${message.role}] ${message.text}`];
  return message.parts.flatMap((part) => {
    if (part.type === "reasoning") return [];
    return [part.type === "call" ? `[call] ${part.name} ${part.arguments}` : `[agent] ${part.text}`];
  });
}
