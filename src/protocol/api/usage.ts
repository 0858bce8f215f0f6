import { z } from "zod";

/** This month, with none of them. Days and months are those of UTC. */
export const UsageQuery = z.object({
  month: z
    .string()
    .regex(/^\d{4}-(0[1-9]|1[0-2])$/)
    .optional()
    .describe("Such as 2026-03"),
  from: z.iso.date().optional().describe("The first day, in place of `month`"),
  to: z.iso.date().optional().describe("The last day"),
});
export type UsageQuery = z.infer<typeof UsageQuery>;

export const Tally = z.object({
  /** Leaves out `unpricedTokens`. */
  costUsd: z.number(),
  /** Those that were created. A run's cost falls on the days on which it was spent. */
  runs: z.int(),
  tokens: z.int(),
  /** Those of `tokens` that went to models with no price. */
  unpricedTokens: z.int(),
});
export type Tally = z.infer<typeof Tally>;

const Share = Tally.extend({ id: z.string(), name: z.string() });

export const Budget = z.object({ month: z.string(), limitUsd: z.number(), spentUsd: z.number() });
export type Budget = z.infer<typeof Budget>;

export const ProjectUsage = Tally.extend({
  from: z.string(),
  to: z.string(),
  /** Always the present month's. */
  budget: Budget.optional(),
  unpricedModels: z.array(z.string()),
  days: z.array(Tally.extend({ day: z.string() })),
  /** These two have the dearest first. */
  profiles: z.array(Share),
  people: z.array(Share),
  /** Those opened in the period, as they stand now. */
  pullRequests: z.object({
    opened: z.int(),
    merged: z.int(),
    closed: z.int(),
    open: z.int(),
    /** The forge did not answer, or has yet to be asked. */
    unknown: z.int(),
    /** The forge was not asked about all of them this time. Reading again asks about more. */
    stillAsking: z.boolean(),
    /** Further runs that worked on them. */
    continuations: z.int(),
  }),
  /** Requests for a change, made while a run of the period worked, and those whose lines that run then changed. */
  comments: z.object({ made: z.int(), addressed: z.int() }),
});
export type ProjectUsage = z.infer<typeof ProjectUsage>;
