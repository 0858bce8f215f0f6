import type { EventOf, OpenedWorkspace, PublishIntent, Pushed } from "./events.ts";
import type { PullRequest } from "./forges.ts";
import type { Usage } from "./models.ts";
import type { Clock, Comment, Plan, Publication, Question, RunStatus, Wait } from "./run.ts";
import type { Write } from "./writes.ts";

/** What people said or decided that the agent has yet to hear. */
export type InboxItem = EventOf<
  | "plan_approved"
  | "plan_changes_requested"
  | "question_answered"
  | "question_expired"
  | "steered"
  | "commented"
>;

/** Everything that is known about a run: a pure fold of its log. */
export interface RunState {
  id: string;
  seq: number;
  /** When the last event happened. */
  at: string;
  created: EventOf<"created">;
  status: RunStatus;
  clock: Clock;
  wait?: Wait;
  workspace?: OpenedWorkspace;
  notices: readonly EventOf<"notice">[];

  /** The `seq` of the conversation's last entry, or 0 before it starts. */
  head: number;
  /** The `seq` at which the current conversation began. */
  conversationStart: number;
  steps: number;
  usage: Usage;
  costUsd: number | null;
  /** Tokens in the conversation at its last reply, by the provider's count. */
  contextUsed: number;
  /** Replies in a row that held no tool call and did not end the run. */
  idleReplies: number;
  /** Fingerprints of the latest calls, since the last write or the last word from a person. */
  recentCalls: readonly string[];

  plan?: Plan;
  questions: readonly Question[];
  writes: readonly Write[];
  comments: readonly Comment[];
  steering: readonly EventOf<"steered">[];
  inbox: readonly InboxItem[];

  finish?: EventOf<"finishing">;
  publication?: Publication & { since: string };
  intent?: PublishIntent;
  pushed?: Pushed;
  pullRequest?: PullRequest;
  endedAt?: string;
  continuedIn: readonly string[];
}

export function hasEnded({ status }: { status: RunStatus }): boolean {
  return status === "succeeded" || status === "failed" || status === "cancelled";
}

export function workedMs({ workedMs, since }: Clock, now: number): number {
  return since ? workedMs + Math.max(0, now - Date.parse(since)) : workedMs;
}

/** The agent's branch, once it exists. */
export function branchOf(state: RunState): string | undefined {
  return state.pushed?.branch ?? state.workspace?.continues?.branch;
}

export function openQuestion(state: RunState): Question | undefined {
  return state.questions.find((question) => question.status === "open");
}

/** Whether the agent may change anything. Only an approval of the current revision opens a reviewed run. */
export function isGateOpen(state: RunState): boolean {
  return !state.created.profile.reviewPlan || state.plan?.review === "approved";
}

/** For code that runs only once there are files. */
export function workspaceOf({ workspace }: RunState): OpenedWorkspace {
  if (!workspace) throw new Error("The run has not opened its workspace.");
  return workspace;
}
