import { z } from "zod";
import { Person } from "../accounts.ts";
import { Coded } from "../coded.ts";
import { PullRequest } from "../forges.ts";
import { Usage } from "../models.ts";
import { CheckStatus } from "../run/checks.ts";
import { Comment, Reply } from "../run/comments.ts";
import { Publication } from "../run/delivery.ts";
import { LineCounts } from "../run/diff.ts";
import { Outcome, Trigger } from "../run/events.ts";
import { Plan } from "../run/plan.ts";
import { Clock, Hold, Question, RunStatus, Wait } from "../run/progress.ts";
import { REASONS } from "../run/readiness.ts";
import { Topic } from "../run/sources.ts";
import { AgentChoice } from "../settings.ts";

/** `open` is whether it counts against the work being ready. */
export const CommentReply = Comment.extend({ open: z.boolean(), replies: z.array(Reply) });
export type CommentReply = z.infer<typeof CommentReply>;

/** A comment that Continue offers. `label` says where it is now, as its line in the task will. */
export const Note = z.object({ id: z.string(), label: z.string(), body: z.string() });
export type Note = z.infer<typeof Note>;

const Readiness = z.object({
  ready: z.boolean(),
  reasons: z.array(Coded.extend({ code: z.enum(REASONS), text: z.string() })),
});

const FilePaths = z.object({ path: z.string(), from: z.string().optional() });

export const Run = z.object({
  id: z.string(),
  projectId: z.string(),
  profileId: z.string(),
  profileName: z.string(),
  /** Absent for the built-in agent. */
  agent: AgentChoice.optional(),
  model: z.string(),
  scripted: z.boolean(),
  title: z.string(),
  task: z.string(),
  status: RunStatus,
  /** Set when the run is queued though it has started: it keeps its slot, and waits for a turn to run a check. */
  queuedFor: z.literal("sandbox").optional(),
  /** From 1, while queued for a slot. */
  queuePosition: z.int().optional(),
  needsYou: z
    .object({
      reason: z.enum([...Wait.shape.for.options, "approval", "not_published"]),
      since: z.string(),
      /** Set on a hold for overlap. A person may start the run sooner, but nobody is called for it. */
      liftsItself: z.literal(true).optional(),
    })
    .optional(),
  waitingFor: Wait.shape.for.optional(),
  waitUntil: z.string().optional(),
  /** Set from the request for a pause, which waits for the step in hand, until the run goes on. */
  pausedBy: Person.optional(),
  plan: Plan.optional(),
  question: Question.optional(),
  /** One decision, on all of `files`. `holds` says which paths need it, and the other fields are the first of those. */
  heldWrite: FilePaths.extend({
    id: z.string(),
    reason: Hold.shape.reason,
    holds: z.array(Hold),
    files: z.array(FilePaths.extend({ writeId: z.string() })),
  }).optional(),
  /** The architecture elements that the run has to itself while it works. */
  leases: z.array(z.string()),
  /** Each check's latest run. It has no status while it runs, and its output is in the log. */
  checks: z.array(
    z.object({ id: z.string(), name: z.string(), status: CheckStatus.optional(), stale: z.boolean() }),
  ),
  connectorIds: z.array(z.string()),
  trigger: Trigger.optional(),
  /** The issue that it works on, and the pull request whose branch it started from. */
  issue: Topic.optional(),
  basePullRequest: Topic.optional(),
  baseBranch: z.string().optional(),
  branch: z.string().optional(),
  pullRequest: PullRequest.optional(),
  publication: Publication.optional(),
  outcome: Outcome.extend({ unansweredQuestions: z.array(z.string()) }).optional(),
  error: z.string().optional(),
  /** The code and values behind `error`. */
  errorCode: Coded.optional(),
  /** Set once the run has ended. */
  readiness: Readiness.optional(),
  parentRunId: z.string().optional(),
  continuedIn: z.array(z.string()),
  changes: LineCounts.extend({ files: z.int() }),
  steps: z.int(),
  usage: Usage,
  /** Null when the model has no known price. */
  costUsd: z.number().nullable(),
  clock: Clock,
  createdBy: Person,
  createdAt: z.string(),
  endedAt: z.string().optional(),
  /** Set once its diffs and tool calls can no longer be read, and it cannot be continued or rewound. */
  contentsExpiredAt: z.string().optional(),
});
export type Run = z.infer<typeof Run>;

/** A tool call as the agent made it and saw it answered, with secrets masked. */
export const CallDetails = z.object({
  tool: z.string(),
  arguments: z.string(),
  result: z.string().optional(),
});
export type CallDetails = z.infer<typeof CallDetails>;

export interface Page<Item> {
  items: Item[];
  nextCursor?: string;
}
