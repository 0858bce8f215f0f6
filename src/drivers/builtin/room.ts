import { CHARS_PER_TOKEN } from "../../models/usage.ts";
import { LIMITS } from "../../protocol/limits.ts";
import type { Agent } from "./agent.ts";

// How the model's context is shared out. Room is counted in characters.

/** The rest of the context is left for the reply. */
export const FULL_AT = 0.8;
/** With less than this beside the prompt, no step can be taken. */
export const LEAST_SPARE = 2_000;
export const LEAST_RESULT = 800;

export function usableRoom(contextTokens: number): number {
  return Math.floor(contextTokens * FULL_AT * CHARS_PER_TOKEN);
}

/** One reply's results share a part of what the prompt leaves, so that a fresh conversation can hold them and the next. */
export function roomForResult({ claim, conversation }: Agent): number {
  const { prompt, sinceReply } = conversation.chars;
  const left = (usableRoom(claim.state.contextTokens) - prompt) * 0.4 - sinceReply;
  const share = Math.floor(left / conversation.pendingCalls.length);
  return Math.min(LIMITS.toolResultChars, Math.max(LEAST_RESULT, share));
}
