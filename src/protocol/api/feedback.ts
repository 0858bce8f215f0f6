import { z } from "zod";
import { Coded } from "../coded.ts";

export const FeedbackSettings = z.object({
  enabled: z.boolean(),
  /** Whether failed CI continues a run, as a mention does. */
  failedCi: z.boolean().default(true),
  /** Whether a conflict with the base starts a run that updates the branch. */
  updateBranch: z.boolean().optional(),
  /** For each pull request. Continuations that a person starts do not count. */
  maxContinuations: z.int().min(1).max(20).default(3),
  pollSeconds: z.int().min(1).max(3600).default(60),
  /** The profile on which a mention on an issue starts a run. With none, issues are not watched. */
  issueProfileId: z.string().min(1).optional(),
});
export type FeedbackSettings = z.infer<typeof FeedbackSettings>;

export const LastCheck = z.object({
  checkedAt: z.string().optional(),
  /** Why it failed, if it did. */
  lastError: z.string().optional(),
  ...Coded.shape,
});
export type LastCheck = z.infer<typeof LastCheck>;

export const WatchedPullRequest = z.object({
  number: z.int(),
  url: z.string(),
  /** The run that opened it. */
  runId: z.string(),
  /** How many continuations its feedback has started. */
  continuations: z.int(),
  ...LastCheck.shape,
});
export type WatchedPullRequest = z.infer<typeof WatchedPullRequest>;

export const Feedback = z.object({
  ...FeedbackSettings.shape,
  pullRequests: z.array(WatchedPullRequest),
  issues: LastCheck.optional(),
});
export type Feedback = z.infer<typeof Feedback>;
