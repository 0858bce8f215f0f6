import type { LanguageModelV3Message } from "@ai-sdk/provider";
import { derived } from "../protocol/derived.ts";
import type { Usage } from "../protocol/models.ts";
import { Problem } from "../protocol/problem.ts";
import { say } from "./messages.ts";
import type { Call } from "./providers/provider.ts";

/** No server's context is smaller, so a lower count is something else: none at all, or a placeholder. */
const SMALLEST_CONTEXT = 2_000;
/** Servers' default contexts are multiples of this. */
const CONTEXT_STEP = 1_024;
/** Tokenizers split text like this before they look anything up, so each piece is a token at least. */
const PIECE = /[^\s\p{L}\p{N}]?[\p{L}\p{M}]+|\p{N}+|[^\s\p{L}\p{N}]+/gu;
/** For the tokenizers and templates that do better than that. */
const MARGIN = 0.8;
const CHARS_PER_PIECE = 4;

/** A run's requests share their messages, so each is read once. */
const knownTextOf = derived(textOf);

/** Ollama and its like drop what does not fit and answer all the same. Only their count gives it away. */
export function createDropCheck(): (call: Call, usage: Usage) => void {
  const passed = new Set<number>();
  return (call, usage) => {
    const counted = usage.input + usage.cacheRead + usage.cacheWrite;
    // A count that has never moved is a placeholder, unless it is the size of a context that was full from the start.
    const isFixed = passed.size === 1 && passed.has(counted) && counted % CONTEXT_STEP !== 0;
    if (counted >= SMALLEST_CONTEXT && usage.input > 0 && !isFixed) assertAllRead(call, counted);
    passed.add(counted);
  };
}

function assertAllRead({ prompt, tools }: Call, counted: number): void {
  const messages = prompt.map(knownTextOf);
  // Templates rewrite a tool's schema, so only its description is sure to be read.
  const all = [...messages, ...tools.map(({ description = "" }) => description)];
  // An honest count is nearly always above the most that the pieces could come to, and then they need no counting.
  if (counted >= (lengthOf(all) / CHARS_PER_PIECE) * MARGIN) return;
  const least = leastTokens(all);
  if (counted >= least) return;

  // Some servers count only what their cache lacked: what came since the last reply, and perhaps that too.
  const lastReply = prompt.findLastIndex(({ role }) => role === "assistant" || role === "system");
  const isOnlyTheNews =
    counted >= leastTokens(messages.slice(lastReply + 1)) &&
    counted <= lengthOf(messages.slice(Math.max(lastReply, 1))) / 2;
  if (!isOnlyTheNews) throw new Problem("invalid", say("model.conversation_dropped", { counted, least }));
}

function lengthOf(some: readonly string[]): number {
  return some.reduce((sum, text) => sum + text.length, 0);
}

function leastTokens(some: readonly string[]): number {
  const piecesIn = (text: string): number =>
    Math.min(text.match(PIECE)?.length ?? 0, Math.ceil(text.length / CHARS_PER_PIECE));
  return some.reduce((sum, text) => sum + Math.floor(piecesIn(text) * MARGIN), 0);
}

/** Without reasoning, which many templates leave out. */
function textOf({ content }: LanguageModelV3Message): string {
  if (typeof content === "string") return content;
  const texts = content.map((part) => {
    if (part.type === "tool-call") return JSON.stringify(part.input);
    if (part.type === "tool-result") return "value" in part.output ? part.output.value : "";
    return part.type === "text" ? part.text : "";
  });
  return texts.join("\n");
}
