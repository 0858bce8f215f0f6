import type { Usage } from "../protocol/models.ts";

/** On the low side, since code takes more tokens than prose. */
export const CHARS_PER_TOKEN = 3.5;
const MOST_TOKENS = 1e9;

export const NO_USAGE: Usage = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };

/** What can be told of a request and its reply without the server's counts. */
interface Sizes {
  inputChars(): number;
  /** All that was counted at the last reply, which is taken to be cached. */
  cachedTokens: number;
  outputChars: number;
}

/** Zero for whatever a server sent in place of a count. */
export function tokenCount(given: unknown): number {
  return typeof given === "number" ? Math.min(Math.max(0, Math.round(given) || 0), MOST_TOKENS) : 0;
}

/** Estimates what the server did not count: some never do, and none does for a reply that breaks off. */
export function withEstimates(given: Usage, sizes: Sizes): { usage: Usage; estimated?: true } {
  const lacksInput = given.input + given.cacheRead + given.cacheWrite === 0;
  const lacksOutput = given.output === 0 && sizes.outputChars > 0;
  const usage = { ...given };
  if (lacksInput) {
    usage.cacheRead = sizes.cachedTokens;
    usage.input = Math.max(0, Math.ceil(sizes.inputChars() / CHARS_PER_TOKEN) - usage.cacheRead);
  }
  if (lacksOutput) usage.output = Math.ceil(sizes.outputChars / CHARS_PER_TOKEN);
  return { usage, estimated: lacksInput || lacksOutput || undefined };
}
