import type { Person } from "../accounts.ts";
import type { ArchitectureEdit, Briefing } from "../architecture.ts";
import type { Usage } from "../models.ts";
import type { CheckResult, CheckRun } from "./checks.ts";
import type { CommandRun } from "./commands.ts";
import type { Comment } from "./comments.ts";
import type { DeliveryState, OpenedWorkspace, Publication } from "./delivery.ts";
import type { EventOf, Outcome, RunEvent } from "./events.ts";
import type { Plan } from "./plan.ts";
import type { Clock, Question, RunStatus, Wait } from "./progress.ts";
import type { CallRef, Write } from "./writes.ts";

/** What people said or decided that the agent has yet to hear. */
export type InboxItem =
  | EventOf<
      | "plan_approved"
      | "plan_changes_requested"
      | "question_answered"
      | "question_expired"
      | "steered"
      | "rewound"
      | "suggestion_applied"
    >
  | { type: "commented"; seq: number; id: string };

/** Writes that the plan does not permit. They are only an attempt, which is submitted again once it is allowed. */
export interface HeldWrite extends Pick<EventOf<"write_held">, "write" | "reason" | "writes" | "holds"> {
  status: "held" | "allowed" | "refused" | "unanswered";
}

/** Everything that is known about a run: a pure fold of its log. */
export interface RunState extends DeliveryState {
  id: string;
  seq: number;
  /** When the last event happened. */
  at: string;
  created: EventOf<"created">;
  status: RunStatus;
  clock: Clock;
  wait?: Wait;
  /** Set from the request for a pause, which may be some time before its wait, until the run goes on. */
  pausedBy?: Person;
  /** Set while the start gate holds the run. */
  hold?: EventOf<"held">;
  /** A person let it through the start gate, which then does not apply again. */
  startApproved: boolean;

  /** The architecture elements that the task matched. */
  elements: readonly string[];
  leases: readonly string[];
  briefing?: Briefing;
  architectureEdits: readonly ArchitectureEdit[];
  /** Those that would loosen a rule, until a person applies them. */
  offeredEdits: readonly ArchitectureEdit[];
  memories: readonly EventOf<"remembered">[];

  /** The `seq` of the conversation's last entry, or 0 before it starts. */
  head: number;
  /** The `seq` at which the current conversation began. */
  conversationStart: number;
  rewinds: readonly EventOf<"rewound">[];
  steps: number;
  /** The `seq` of the model's last reply. */
  lastReply: number;
  usage: Usage;
  costUsd: number | null;
  /** Tokens in the conversation at its last reply, by the provider's count. */
  contextUsed: number;
  contextTokens: number;
  /** Replies in a row that held no tool call and did not end the run. */
  idleReplies: number;
  /** Fingerprints of the latest calls, since the last write or the last word from a person. */
  recentCalls: readonly string[];
  /** The last connector write that was sent. With no result logged, its outcome is unknown. */
  sentCall?: CallRef;
  /** The `seq` at which an outside agent's process last started, and each at which it was stopped. */
  lastStart: number;
  stops: readonly number[];

  plan?: Plan;
  questions: readonly Question[];
  /** These two count abandoned ones too: a rewind refunds no question, and reuses no revision. */
  plansProposed: number;
  questionsAsked: number;
  writes: readonly Write[];
  heldWrites: readonly HeldWrite[];
  /** The contents that broke a rule, and so may hold secrets. No rewind takes one away. */
  flagged: NonNullable<EventOf<"created">["flagged"]>;
  checks: readonly CheckRun[];
  /** The earlier ones are only in the log. */
  lastCommand?: CommandRun;
  /** The hashes of the whole outputs that are kept. No rewind takes one away. */
  outputs: readonly string[];
  comments: readonly Comment[];
  steering: readonly EventOf<"steered">[];
  inbox: readonly InboxItem[];

  /** Set from the agent's report until the run finishes or the agent hears more. */
  reported?: Outcome;
  /** How far it said that it had got when it last reported, even if it was then sent back. */
  reportedStatus?: Outcome["status"];
  sentBack: readonly EventOf<"sent_back">[];
  finish?: EventOf<"finishing">;
  endedAt?: string;
  contentsExpiredAt?: string;
  continuedIn: readonly string[];
  /** The continuations that have this run's work in hand, or will have. */
  takenOverBy: readonly string[];
}

/** What the page opens a run with: its state, and the last of the events that were folded into it. */
export interface Snapshot {
  state: RunState;
  events: readonly RunEvent[];
}

/** How each of some types of event changes the state. */
export type Folds<Type extends RunEvent["type"]> = {
  [Each in Type]: (state: RunState, event: EventOf<Each>) => Partial<RunState>;
};

export function hasEnded({ status }: { status: RunStatus }): boolean {
  return status === "succeeded" || status === "failed" || status === "cancelled";
}

/** A run that has ended is live again while its work is being published. */
export function isLive(run: { status: RunStatus; publication?: Publication }): boolean {
  return !hasEnded(run) || run.publication?.status === "publishing";
}

/** The run keeps its slot while it waits for a turn in the sandbox. Nothing else stops the clock of one at work. */
export function awaitsTurn({ status, clock, finish }: RunState): boolean {
  return status === "running" && !clock.since && !finish;
}

export function workedMs({ workedMs, since }: Clock, now: number): number {
  return since ? workedMs + Math.max(0, now - Date.parse(since)) : workedMs;
}

/** The agent's branch, once it exists. */
export function branchOf(state: RunState): string | undefined {
  return state.pushed?.branch ?? state.workspace?.continues?.branch;
}

/** For code that runs only once there are files. */
export function workspaceOf({ workspace }: RunState): OpenedWorkspace {
  if (!workspace) throw new Error("The run has not opened its workspace.");
  return workspace;
}

export function openQuestion(state: RunState): Question | undefined {
  return state.questions.find((question) => question.status === "open");
}

export function openHeldWrite(state: RunState): HeldWrite | undefined {
  return state.heldWrites.find(({ status }) => status === "held");
}

/** The agent has had the comment, and nothing has closed it. Its word closes a request for a change only with a write. */
export function isOpen({ deliveredAt, status, evidence, reply, kind, place }: Comment): boolean {
  const isSettledByReply = reply && (kind === "question" || !place || reply.writeId);
  return deliveredAt !== undefined && status !== "resolved" && !evidence && !isSettledByReply;
}

export function openComments({ comments }: RunState): Comment[] {
  return comments.filter(isOpen);
}

/** The comments that people are shown for a run. */
export function commentsOf({ comments }: RunState): Comment[] {
  return comments.filter(({ dormant }) => !dormant);
}

/** The run has ended before it did anything, so it took nothing over. */
export function neverBegan({ workspace, steps }: RunState): boolean {
  return !workspace && steps === 0;
}

/** Whether the agent may change anything. Only an approval of the current revision opens a reviewed run. */
export function isGateOpen(state: RunState): boolean {
  return !state.created.profile.reviewPlan || state.plan?.review === "approved";
}

/** Whether a write outside the plan's paths is held. A plan with no paths restricts only what was withdrawn. */
export function isPlanAPermit({ created, plan }: RunState): boolean {
  const hasPaths = plan?.steps.some(({ paths }) => paths?.length) ?? false;
  return created.profile.enforcePlanPaths && plan?.review === "approved" && hasPaths;
}

export function isAbandoned({ rewinds }: Pick<RunState, "rewinds">, seq: number): boolean {
  return rewinds.some((rewind) => rewind.from <= seq && seq < rewind.seq);
}

export function lastWriteId({ writes }: RunState): string | undefined {
  return writes.findLast((write) => !write.blocked)?.id;
}

/** Each check's latest run. One turns stale at the next write. */
export function latestChecks(state: RunState): (CheckRun & { stale: boolean })[] {
  const latest = new Map(state.checks.map((check) => [check.name, check]));
  return [...latest.values()].map((check) => ({ ...check, stale: check.afterWrite !== lastWriteId(state) }));
}

export function failsOnBase(result: CheckResult | undefined): boolean {
  return result?.onBase !== undefined && result.onBase.status !== "passed";
}

/** What the agent and the API ask for a whole output by. */
export function outputId(hash: string): string {
  return hash.slice(0, 8);
}
