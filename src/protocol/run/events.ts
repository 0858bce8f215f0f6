import { z } from "zod";
import { Person, User } from "../accounts.ts";
import { ArchitectureEdit, Briefing, SkippedEdit } from "../architecture.ts";
import { Coded, Worded } from "../coded.ts";
import { MemoryInput } from "../memory.ts";
import { Usage } from "../models.ts";
import { RunProfile } from "../settings.ts";
import { CheckResult, CheckRun } from "./checks.ts";
import { CommandResult, CommandRun } from "./commands.ts";
import { Comment, Evidence, Sighting, WrittenComment } from "./comments.ts";
import { DELIVERY_EVENTS } from "./delivery.ts";
import { event } from "./event.ts";
import { Plan, PlanStep, StepStatus } from "./plan.ts";
import { Hold } from "./progress.ts";
import { Discussion, Topic } from "./sources.ts";
import { CallRef, Write } from "./writes.ts";

export const EndStatus = z.enum(["succeeded", "failed", "cancelled"]);
export type EndStatus = z.infer<typeof EndStatus>;

/** What started a run, when a person did not. It then acts in the name of whoever set that up. */
export const Trigger = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("schedule"), scheduleId: z.string(), name: z.string() }),
  z.object({ kind: z.literal("feedback") }),
  // A mention on an issue.
  z.object({ kind: z.literal("issue") }),
]);
export type Trigger = z.infer<typeof Trigger>;

export const Outcome = z.object({
  /** The agent's own word on how far it got. */
  status: z.enum(["done", "partial", "blocked"]),
  summary: z.string(),
  title: z.string().optional(),
  assumptions: z.array(z.string()),
  decisions: z.array(z.string()),
  followUps: z.array(z.string()),
});
export type Outcome = z.infer<typeof Outcome>;

const by = Person;
const spent = {
  usage: Usage,
  costUsd: z.number().nullable(),
  /** The server gave no counts, so they were worked out from the text's length. */
  estimated: z.boolean().optional(),
};

/** The log's vocabulary. Events are stored, so a change here is a change of format. */
export const RunEvent = z.discriminatedUnion("type", [
  event("created", {
    runId: z.string(),
    by: User.omit({ isAdmin: true }),
    projectId: z.string(),
    task: z.string(),
    profile: RunProfile,
    baseBranch: z.string().optional(),
    connectorIds: z.array(z.string()),
    trigger: Trigger.optional(),
    /** The issue that the thread's pull request closes. */
    issue: Discussion.optional(),
    /** The pull request whose branch is `baseBranch`. */
    basePullRequest: Topic.optional(),
    parentRunId: z.string().optional(),
    /** The parent's write that this run goes back to before. */
    rewindTo: z.string().optional(),
    /** The run is to merge the base. `alone`, that is its whole task, and work that was `unfinished` stays so. */
    update: z.object({ alone: z.boolean(), unfinished: z.boolean() }).optional(),
    /** The first run in a chain of continuations. One run of a thread works at a time. */
    threadId: z.string(),
    /** The contents in which the thread's earlier runs met secrets, which stay masked in this one. */
    flagged: z.array(z.object({ runId: z.string(), hash: z.string() })).optional(),
  }),
  // The start gate. `overlaps` is empty when the profile holds every run.
  event("held", { overlaps: z.array(z.object({ runId: z.string(), element: z.string() })) }),
  // With nobody named, the overlap went away.
  event("released", { by: by.optional() }),
  // The run takes a slot, and its work session opens on the elements that the task matches.
  event("started", { elements: z.array(z.string()), leases: z.array(z.string()) }),
  event("briefed", Briefing.shape),
  event("leased", { element: z.string() }),
  // A worker took over from one that stopped. The time in between is not counted as work.
  event("resumed", {}),

  // Each of these seven adds to the conversation, whose raw form is stored beside the event and never served.
  event("conversation_started", {}),
  event("compacted", {
    ...spent,
    /** Set when the provider turned out to hold less than the profile says. */
    contextTokens: z.int().optional(),
  }),
  event("replied", {
    ...spent,
    /** The `seq` of the conversation's last entry when the model was asked. */
    head: z.int(),
    text: z.string(),
    tools: z.array(z.string()),
  }),
  event("tool_returned", {
    call: CallRef,
    tool: z.string(),
    /** The path or pattern that the call was about. */
    subject: z.string().optional(),
    /** Set when that is a file or folder in the workspace. */
    path: z.string().optional(),
    /** What the model was told, if the call failed. `cause` is the part of it that is for people. */
    error: z.string().optional(),
    cause: Worded.optional(),
    /** Equal for equal calls with equal results. */
    fingerprint: z.string(),
  }),
  event("nudged", {
    reason: z.enum(["empty_reply", "cut_reply", "repeating", "open_steps", "call_as_text", "no_plan"]),
  }),
  // The agent tried to finish with these comments open, these required checks failing, or conflict markers in `paths`.
  event("sent_back", {
    comments: z.array(z.string()),
    checks: z.array(z.string()),
    paths: z.array(z.string()).optional(),
  }),
  // The whole inbox went to the agent.
  event("delivered", { items: z.array(z.int()) }),

  // An outside agent's process. One that is `queued` waits for its turn, with the clock stopped, and is logged again.
  event("agent_started", { queued: z.boolean().optional() }),
  // What it is resumed from is sealed beside this.
  event("agent_stopped", {}),
  // An outside agent's words, which need not be its model's.
  event("said", { text: z.string() }),
  // The provider or the relay turned its request down. Whether to ask again is up to the agent.
  event("request_failed", { reason: z.string(), ...Coded.shape }),

  event("model_retrying", {
    attempt: z.int(),
    reason: z.string(),
    ...Coded.shape,
    waitMs: z.number(),
    /** An estimate, when a reply had begun: a provider bills it, but gives its count only at the end. */
    spent: z.object(spent).optional(),
  }),
  event("wrote", Write.shape),
  event("architecture_edited", { edit: ArchitectureEdit, summary: z.string() }),
  // `offered` edits would loosen a rule, so they wait for a person.
  event("architecture_applied", {
    skipped: z.array(z.string()),
    skippedEdits: z.array(SkippedEdit).optional(),
    offered: z.array(ArchitectureEdit).optional(),
  }),
  event("architecture_accepted", { by, skippedEdits: z.array(SkippedEdit) }),
  event("remembered", MemoryInput.shape),
  event("connector_failed", {
    connector: z.string(),
    tool: z.string().optional(),
    reason: z.string(),
    ...Coded.shape,
  }),
  // Logged before a connector's write is sent, so that a crash can never make it be sent twice.
  event("connector_called", { call: CallRef, tool: z.string() }),
  // One that is `queued` waits for its turn, with the clock stopped, and is logged again when it has it.
  event("check_started", { ...CheckRun.omit({ result: true }).shape, queued: z.boolean().optional() }),
  event("check_finished", { id: z.string(), name: z.string(), ...CheckResult.shape }),
  event("command_started", CommandRun.omit({ result: true }).shape),
  // Logged together with what the command changed.
  event("command_finished", { id: z.string(), ...CommandResult.shape }),

  // `waitUntil` is set where the run stops for a person.
  event("plan_proposed", {
    revision: z.int(),
    summary: z.string(),
    steps: z.array(PlanStep),
    /** The ids of those among them that a reviewer has removed before. */
    stillRemoved: z.array(z.string()).optional(),
    waitUntil: z.string().optional(),
  }),
  event("plan_approved", {
    by,
    revision: z.int(),
    steps: z.array(PlanStep),
    edited: z.boolean(),
    removed: z.array(PlanStep),
    askBefore: z.array(z.string()),
  }),
  event("plan_changes_requested", { by, revision: z.int(), feedback: z.string() }),
  event("plan_step_updated", {
    step: z.int(),
    title: z.string(),
    status: StepStatus,
    note: z.string().optional(),
  }),
  event("question_asked", {
    id: z.string(),
    question: z.string(),
    options: z.array(z.string()),
    waitUntil: z.string().optional(),
  }),
  event("question_answered", { by, id: z.string(), text: z.string() }),
  event("question_expired", { id: z.string() }),
  // One decision for all of `writes`. It goes by `write`, the first that needs it.
  event("write_held", {
    write: Write,
    reason: Hold.shape.reason,
    writes: z.array(Write),
    holds: z.array(Hold),
    waitUntil: z.string().optional(),
  }),
  // With nobody named, nobody answered.
  event("held_write_decided", {
    by: by.optional(),
    id: z.string(),
    decision: z.enum(["allow", "add_to_plan", "refuse"]),
  }),
  event("wait_extended", { by, waitUntil: z.string() }),
  // A pause that is asked for begins once the step in hand is over. `unpaused` ends it, or takes the request back.
  event("pause_requested", { by }),
  event("paused", { waitUntil: z.string() }),
  event("unpaused", { by }),

  event("steered", { by, text: z.string() }),
  event("commented", {
    ...WrittenComment.shape,
    path: z.string(),
    line: z.int(),
    sighting: Sighting,
  }),
  event("comment_replied", { by, id: z.string(), body: z.string() }),
  // Each follows the person's write, if the suggestion came to one.
  event("suggestion_applied", { id: z.string(), ...Evidence.shape }),
  event("suggestion_failed", { id: z.string(), obstacle: Worded }),
  // A continuation takes over the thread's comments, and those of its pull request.
  event("comments_taken", { comments: z.array(Comment) }),
  event("comments_handed_over", { runId: z.string(), ids: z.array(z.string()) }),
  // Lines were found where no write's hunks lead: in a new workspace, or put back after they were removed.
  event("comments_placed", {
    placed: z.array(
      WrittenComment.pick({ lineText: true, digest: true })
        .partial()
        .extend({ id: z.string(), sighting: Sighting }),
    ),
    /** They were about work that this run does not build on. */
    dropped: z.array(z.string()).optional(),
  }),
  event("comment_addressed", { id: z.string(), ...Evidence.shape }),
  event("comment_answered", { id: z.string(), text: z.string(), writeId: z.string().optional() }),
  event("comment_resolved", { by, id: z.string(), rewound: z.boolean().optional() }),
  // With nobody named, the commented lines came back.
  event("comment_reopened", { by: by.optional(), id: z.string() }),
  // Events from `from` up to this one are abandoned. `kept` is how things stood just before `from`.
  event("rewound", {
    by,
    writeId: z.string(),
    instructions: z.string(),
    from: z.int(),
    kept: z.object({
      plan: Plan.optional(),
      /** By comment id. */
      evidence: z.record(z.string(), Evidence),
      conversationStart: z.int(),
      contextUsed: z.int(),
      writes: z.int(),
      heldWrites: z.int(),
      questions: z.int(),
      steering: z.int(),
      checks: z.int(),
      architectureEdits: z.int(),
    }),
  }),
  event("note_discarded", { by, id: z.string() }),
  event("continued", { by, runId: z.string(), noteIds: z.array(z.string()) }),

  // That continuation ended before its agent began, so it took nothing over.
  event("handed_back", { runId: z.string() }),

  // The agent says that it is done. It is, unless something is still owed.
  event("outcome_reported", { outcome: Outcome }),
  // The point of no return: the agent takes no further step.
  event("finishing", {
    status: EndStatus,
    outcome: Outcome.optional(),
    failedChecks: z.array(z.string()).optional(),
    error: z.string().optional(),
    ...Coded.shape,
    by: by.optional(),
  }),
  ...DELIVERY_EVENTS,
  event("ended", { status: EndStatus }),
  // Retention removed the run's blobs and its sealed conversation.
  event("contents_expired", {}),
]);
export type RunEvent = z.infer<typeof RunEvent>;

export type EventOf<Type extends RunEvent["type"]> = Extract<RunEvent, { type: Type }>;

type Unnumbered<Event> = Event extends unknown ? Omit<Event, "seq" | "at"> : never;
export type NewEvent = Unnumbered<RunEvent>;

/** What a run's socket sends. `text` is the reply or a program's output so far, which follows event `after` and is never stored. */
export type LiveMessage =
  | { kind: "events"; events: RunEvent[] }
  | ({ kind: "text"; after: number; text: string } & Coded)
  | { kind: "heartbeat" };
