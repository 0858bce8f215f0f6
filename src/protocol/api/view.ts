import { firstLine } from "../clip.ts";
import { coded } from "../message.ts";
import { totalsOf } from "../run/changes.ts";
import { readiness } from "../run/readiness.ts";
import type { Topic } from "../run/sources.ts";
import {
  awaitsTurn,
  branchOf,
  hasEnded,
  latestChecks,
  openHeldWrite,
  openQuestion,
  type RunState,
} from "../run/state.ts";
import type { Run } from "./run.ts";

const TITLE_CHARS = 120;

/** A run as the API shows it. */
export function viewOf(state: RunState): Run {
  const { created, publication } = state;
  const held = openHeldWrite(state);
  return {
    id: state.id,
    projectId: created.projectId,
    profileId: created.profile.id,
    profileName: created.profile.name,
    agent: created.profile.agent,
    model: created.profile.model,
    scripted: created.profile.scripted,
    title: firstLine(state.finish?.outcome?.title ?? workingTitle(created), TITLE_CHARS),
    task: created.task,
    status: awaitsTurn(state) ? "queued" : state.status,
    queuedFor: awaitsTurn(state) ? "sandbox" : undefined,
    needsYou: needOf(state),
    waitingFor: state.wait?.for,
    waitUntil: state.wait?.until,
    pausedBy: state.pausedBy,
    plan: state.plan,
    question: openQuestion(state),
    heldWrite: held && {
      id: held.write.id,
      path: held.write.path,
      from: held.write.from,
      reason: held.reason,
      holds: held.holds,
      files: held.writes.map(({ id, path, from }) => ({ writeId: id, path, from })),
    },
    leases: [...state.leases],
    checks: latestChecks(state).map(({ id, name, result, stale }) => ({
      id,
      name,
      status: result?.status,
      stale,
    })),
    connectorIds: created.connectorIds,
    trigger: created.trigger,
    issue: created.issue && topicOf(created.issue),
    basePullRequest: created.basePullRequest,
    baseBranch: state.pushed?.baseBranch ?? state.workspace?.baseBranch ?? created.baseBranch,
    branch: branchOf(state),
    pullRequest: state.pullRequest,
    publication,
    outcome: outcomeOf(state),
    error: state.finish?.error,
    errorCode: state.finish?.code ? coded(state.finish) : undefined,
    readiness: hasEnded(state) ? readiness(state) : undefined,
    parentRunId: created.parentRunId,
    continuedIn: [...state.continuedIn],
    changes: totalsOf(state.writes),
    steps: state.steps,
    usage: state.usage,
    costUsd: state.costUsd,
    clock: state.clock,
    createdBy: { id: created.by.id, name: created.by.name },
    createdAt: created.at,
    endedAt: state.endedAt,
    contentsExpiredAt: state.contentsExpiredAt,
  };
}

/** The task of a run on an issue or a pull request may give only its number. */
function workingTitle({ task, issue, basePullRequest, parentRunId }: RunState["created"]): string {
  const topic = parentRunId ? undefined : (issue ?? basePullRequest);
  return topic ? `${firstLine(task, TITLE_CHARS)}: ${topic.title}` : task;
}

export function needOf({ wait, hold, publication, takenOverBy }: RunState): Run["needsYou"] {
  if (wait) return { reason: wait.for, since: wait.since };
  if (hold) return { reason: "approval", since: hold.at, liftsItself: hold.overlaps.length > 0 || undefined };
  if (publication?.status === "failed" && takenOverBy.length === 0)
    return { reason: "not_published", since: publication.since };
  return undefined;
}

/** Unanswered questions are listed from the log, whether or not the agent mentions them. */
export function outcomeOf({ finish, questions }: RunState): Run["outcome"] {
  const unansweredQuestions = questions
    .filter(({ status }) => status === "unanswered")
    .map(({ question }) => question);
  if (!finish || (!finish.outcome && unansweredQuestions.length === 0)) return undefined;
  const none = { status: "partial" as const, summary: "", assumptions: [], decisions: [], followUps: [] };
  return { ...(finish.outcome ?? none), unansweredQuestions };
}

function topicOf({ number, url, title }: Topic): Topic {
  return { number, url, title };
}
