import type { CheckOutcome } from "../checks/sandbox.ts";
import { coded } from "../protocol/message.ts";
import type { CheckResult } from "../protocol/run/checks.ts";
import type { Comment } from "../protocol/run/comments.ts";
import type { NewEvent } from "../protocol/run/events.ts";
import { lastWriteId, latestChecks, type RunState } from "../protocol/run/state.ts";
import { shortId } from "../runs/ids.ts";
import { keepOutput } from "../runs/outputs.ts";
import { betweenSteps, isDueBetweenSteps } from "./between-steps.ts";
import { hasWork, unresolvedConflicts } from "./conflicts.ts";
import { say } from "./messages.ts";
import { namedPaths } from "./submit.ts";
import type { Files, ProjectCheck, Work } from "./work.ts";

/** How often the agent is sent back to failing checks, and again to conflict markers. */
const RETURNS = 2;

/** The agent has reported its outcome, and nobody has written or asked for a pause since. */
export function isDone(state: RunState): boolean {
  return state.reported !== undefined && state.inbox.length === 0 && !isDueBetweenSteps(state);
}

/**
 * Runs the required checks, and gives the decision: finish, or send the agent back to what it still owes. That is to be
 * taken on the state that it is appended to, so that a comment which has just arrived stops the run from finishing.
 */
export async function prepareToFinish(work: Work): Promise<(state: RunState) => NewEvent[]> {
  const paths = await markedFiles(work);
  if (paths.length > 0) return (state) => (isDone(state) ? [withMarkers(state, paths)] : []);
  const failures =
    unremindedComments(work.claim.state).length > 0 ? undefined : await requiredCheckFailures(work);
  return (state) => {
    if (!isDone(state)) return [];
    const comments = unremindedComments(state).map(({ id }) => id);
    const mayReturn = state.sentBack.filter(({ checks }) => checks.length > 0).length < RETURNS;
    // A check that could not start is nothing that the agent can mend.
    const checks = (failures ?? [])
      .filter(({ result }) => mayReturn && result.status !== "not_run")
      .map(({ name }) => name);
    if (comments.length + checks.length > 0) return [{ type: "sent_back", comments, checks }];
    if (!failures) return [];
    return [
      {
        type: "finishing",
        status: "succeeded",
        outcome: state.reported,
        failedChecks: failures.map(({ name }) => name),
      },
    ];
  };
}

/** No check is run on markers, and delivery pushes none. */
function withMarkers({ reported, sentBack }: RunState, paths: string[]): NewEvent {
  const mayReturn = reported?.status === "done" && sentBack.filter((sent) => sent.paths).length < RETURNS;
  return mayReturn
    ? { type: "sent_back", comments: [], checks: [], paths }
    : { type: "finishing", status: "succeeded", outcome: reported };
}

/** Finishes a run whose whole task was a merge, if that left nothing to resolve and nobody has spoken to the agent. */
export async function finishWithoutAgent(work: Work): Promise<void> {
  const { claim } = work;
  const isIdle = ({ created, head, inbox, wait, finish }: RunState): boolean =>
    created.update?.alone === true && head === 0 && inbox.length === 0 && !wait && !finish;
  while (isIdle(claim.state) && (await markedFiles(work)).length === 0) {
    if (isDueBetweenSteps(claim.state)) await betweenSteps(work);
    else {
      const failedChecks = (await requiredCheckFailures(work)).map(({ name }) => name);
      await claim.append((state) =>
        isIdle(state) && !isDueBetweenSteps(state)
          ? [{ type: "finishing", status: "succeeded", failedChecks }]
          : [],
      );
    }
  }
}

async function markedFiles({ claim, files }: Work): Promise<string[]> {
  return files ? unresolvedConflicts(claim.state, files.readContent) : [];
}

/** Those that the agent has had in this run, and has neither addressed nor answered. */
export function ignoredComments({ comments }: RunState): Comment[] {
  return comments.filter(({ status, deliveredAt }) => status === "delivered" && deliveredAt !== 0);
}

function unremindedComments(state: RunState): Comment[] {
  return ignoredComments(state).filter(
    ({ id, deliveredAt = 0 }) =>
      !state.sentBack.some(({ seq, comments }) => seq > deliveredAt && comments.includes(id)),
  );
}

/** Runs one of the project's checks on the workspace as it is, with its start, output and result on show. */
export async function runCheck(
  { claim, project, showText, signal }: Work,
  files: Files,
  { name, fingerprint }: ProjectCheck,
  judge: (outcome: CheckOutcome) => CheckOutcome = (outcome) => outcome,
): Promise<CheckOutcome> {
  const id = shortId();
  const start = (queued?: true): Promise<RunState> =>
    claim.append((state) => [
      { type: "check_started", id, name, fingerprint, afterWrite: lastWriteId(state), queued },
    ]);
  const outcome = await project.inTurn(
    signal,
    () => start(true),
    async () => {
      await start();
      return judge(await project.runCheck(name, files, showText));
    },
  );
  const { changes: _changes, leftOut: _leftOut, transcript, ...result } = outcome;
  await claim.append([
    { type: "check_finished", id, name, ...result, ...(transcript && keepOutput(transcript)) },
  ]);
  return outcome;
}

/** A result is reused only while it belongs to the content and the check as they are. */
async function requiredCheckFailures(work: Work): Promise<{ name: string; result: CheckResult }[]> {
  const { files, claim, project } = work;
  if (!files || !hasWork(claim.state)) return [];
  const required = async (): Promise<ProjectCheck[]> =>
    (await project.checks()).filter((check) => check.required);
  const checks = await required();
  const failures = [];
  for (const check of checks) {
    const { name, fixer, fingerprint } = check;
    const known = latestChecks(claim.state).find(
      (run) => run.fingerprint === fingerprint && !run.stale,
    )?.result;
    // A fixer's pass does not say that its changes were accepted, and what could not start may start now.
    const isSettled =
      known && !fixer && known.status !== "not_run" && (known.status !== "passed" || known.dependencies);
    const result = isSettled ? known : await runCheck(work, files, check, failIfUnfixed);
    if (result.status !== "passed") failures.push({ name, result });
  }
  // Checks take minutes, in which an admin may require another.
  const isAll = (await required()).every((now) =>
    checks.some(({ fingerprint }) => fingerprint === now.fingerprint),
  );
  return isAll ? failures : requiredCheckFailures(work);
}

/** Only the agent's own call makes a fixer's changes, so content that a fixer would still change has not passed. */
function failIfUnfixed(outcome: CheckOutcome): CheckOutcome {
  if (outcome.status !== "passed" || outcome.changes.length === 0) return outcome;
  const why = say("fixer.not_applied", { paths: namedPaths(outcome.changes) });
  return { ...outcome, status: "failed", output: why.text, transcript: undefined, ...coded(why) };
}
