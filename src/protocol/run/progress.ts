import { z } from "zod";
import { Person } from "../accounts.ts";

export const RunStatus = z.enum([
  "awaiting_approval",
  "queued",
  "running",
  "waiting",
  "succeeded",
  "failed",
  "cancelled",
]);
export type RunStatus = z.infer<typeof RunStatus>;

export const Wait = z.object({
  for: z.enum(["plan", "question", "write", "pause"]),
  since: z.string(),
  until: z.string(),
});
export type Wait = z.infer<typeof Wait>;

/** Time worked is `workedMs`, plus the time since `since` while the clock runs. */
export const Clock = z.object({ workedMs: z.number(), since: z.string().optional() });
export type Clock = z.infer<typeof Clock>;

export const Question = z.object({
  id: z.string(),
  question: z.string(),
  options: z.array(z.string()),
  status: z.enum(["open", "answered", "unanswered"]),
  answer: z.object({ text: z.string(), by: Person }).optional(),
});
export type Question = z.infer<typeof Question>;

/** Why the permit holds a write to a path. */
export const Hold = z.object({
  path: z.string(),
  reason: z.enum(["outside_plan", "withdrawn", "ask_first"]),
});
export type Hold = z.infer<typeof Hold>;
