import { z } from "zod";

/** `scripted` is the sample's model: a fixed program, with no endpoint and no key. */
export const ProviderKind = z.enum(["anthropic", "openai", "google", "openai-compatible", "scripted"]);
export type ProviderKind = z.infer<typeof ProviderKind>;

export const ReasoningEffort = z.enum(["low", "medium", "high"]);
export type ReasoningEffort = z.infer<typeof ReasoningEffort>;

const perMillion = z.number().min(0).max(100_000);

const Rates = z.object({
  input: perMillion,
  output: perMillion,
  cacheRead: perMillion.optional(),
  cacheWrite: perMillion.optional(),
});

/** US dollars per million tokens. A cache price that is left out is the input price. */
export const Prices = Rates.extend({
  /** Prices the whole of a request that sends more than `above` tokens. */
  longContext: Rates.extend({ above: z.int().positive() }).optional(),
});
export type Prices = z.infer<typeof Prices>;

/** Tokens. The four counts do not overlap, whatever the provider's own convention. */
export const Usage = z.object({
  input: z.int(),
  output: z.int(),
  cacheRead: z.int(),
  cacheWrite: z.int(),
});
export type Usage = z.infer<typeof Usage>;
