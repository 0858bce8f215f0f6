import type { Forge } from "../forges/forge.ts";
import { forgeOf } from "../projects/repository.ts";
import { Problem } from "../protocol/problem.ts";
import { headOf } from "../protocol/run/delivery.ts";
import type { RunState } from "../protocol/run/state.ts";
import { continueRun } from "../review/continuation.ts";
import type { RunLog } from "../runs/log.ts";
import { repositoryOfRun } from "../runs/repository.ts";
import type { Tx } from "../store/store.ts";
import { answerComments } from "./answers.ts";
import { type FeedbackContext, pendingConflict } from "./conflict.ts";
import { say } from "./messages.ts";
import { pendingFeedback } from "./pending.ts";
import { type OptIn, optInOf } from "./settings.ts";
import { gather, type Point } from "./task.ts";
import { starterOf, threadOf } from "./thread.ts";
import { lockWatch, updateWatch, type Watch } from "./watches.ts";

/** What the forge showed while `latestRunId` was the thread's last run, and had ended. */
interface Findings {
  latestRunId: string;
  points: Point[];
  ignored: string[];
  /** The id of a conflict with the base. */
  conflict?: string;
}

/** Reads one pull request, gives the answers that it is owed, and continues its thread if there is feedback to act on. */
export async function checkPullRequest(
  context: FeedbackContext,
  watch: Watch,
  optIn: OptIn,
  signal: AbortSignal,
): Promise<void> {
  const { store, log, publicUrl } = context;
  const thread = await threadOf(store, watch);
  const latest = await log.read(store, thread.latest.id);
  const repository = await repositoryOfRun(store, await log.read(store, watch.runId));
  const forge = repository && forgeOf(repository);
  if (!repository || !forge) throw movedAway();

  const { state, branch, baseBranch, head } = await forge.getPullRequest(watch.number, signal);
  if (state === "open" && branch && branch !== watch.branch) throw movedAway();
  const unanswered = await answerComments(context, forge, watch, signal);
  if (state !== "open") {
    if (unanswered?.kind === "unreachable") throw unanswered;
    // It may have been merged under a continuation, which has yet to say where its work went.
    if (!thread.isLive || !watch.owed?.length)
      await store.transact((tx) => updateWatch(tx, watch, { dueAt: null }));
    return;
  }
  if (thread.isLive) return;

  const cap = optIn.maxContinuations;
  if (watch.continuations >= cap) {
    if (watch.toldCap !== cap) {
      await tellCap(forge, watch, cap, `${publicUrl}/runs/${latest.id}`, signal);
      await store.transact((tx) => updateWatch(tx, watch, { toldCap: cap }));
    }
    if (unanswered) throw unanswered;
    return;
  }

  const commit = head && !wasReplaced(head, latest) ? head : undefined;
  const { points, ignored, refusal } = await pendingFeedback(forge, watch, optIn, commit, signal);
  // A remote that cannot be fetched holds up no other feedback.
  const [found] = await Promise.allSettled([
    optIn.updateBranch && baseBranch
      ? pendingConflict(context, { watch, latest, repository, baseBranch }, signal)
      : undefined,
  ]);
  const conflict = found.status === "fulfilled" ? found.value : undefined;
  if (points.length + ignored.length > 0 || conflict)
    await store.transact((tx) => act(log, tx, watch, { latestRunId: latest.id, points, ignored, conflict }));
  if (refusal || unanswered) throw refusal ?? unanswered;
  if (found.status === "rejected") throw found.reason;
}

/** Starts the continuation and records its causes together, so that each acts exactly once. */
async function act(
  log: RunLog,
  tx: Tx,
  seen: Watch,
  { latestRunId, points, ignored, conflict }: Findings,
): Promise<void> {
  const watch = await lockWatch(tx, seen);
  const optIn = await optInOf(tx, seen.projectId);
  const thread = await threadOf(tx, seen);
  // Whatever changed while the forge was being read is met by the next check.
  if (!watch || !optIn || watch.continuations >= optIn.maxContinuations) return;
  if (thread.isLive || thread.latest.id !== latestRunId) return;

  const { task, taken } = gather(
    watch.number,
    points.filter(({ id }) => !watch.handled.includes(id)),
  );
  const conflicts = conflict && optIn.updateBranch && !watch.handled.includes(conflict) ? [conflict] : [];
  const handled = [...watch.handled, ...taken.map(({ id }) => id), ...ignored, ...conflicts];
  if (taken.length + conflicts.length === 0) return updateWatch(tx, watch, { handled });

  const input = {
    instructions: taken.length > 0 ? task : undefined,
    noteIds: [],
    updateBranch: conflicts.length > 0,
  };
  const runId = await continueRun(log, tx, await starterOf(tx, thread), latestRunId, input, {
    trigger: { kind: "feedback" },
    fromForge: taken.flatMap(({ comment }) => comment ?? []),
  });
  const owed = taken.flatMap(({ id, comment }) => (comment ? { runId, commentId: comment.id, to: id } : []));
  await updateWatch(tx, watch, {
    handled,
    owed: [...(watch.owed ?? []), ...owed],
    continuations: watch.continuations + 1,
  });
}

/** For a moment after a push, a forge may still show the commit before it. */
function wasReplaced(head: string, { workspace, pushed }: RunState): boolean {
  return pushed?.forge === "update" && workspace !== undefined && headOf(workspace).startsWith(head);
}

function tellCap(
  forge: Forge,
  { number }: Watch,
  cap: number,
  runUrl: string,
  signal: AbortSignal,
): Promise<void> {
  const body = `Ridealong has reached its limit of automatic continuations for this pull request (${cap}), so mentions, failed CI and conflicts start no more. [Continue the run](${runUrl}) by hand, or raise the limit in the project's feedback settings.`;
  return forge.commentOnce(number, { key: `feedback cap ${cap}`, body }, signal);
}

function movedAway(): Problem {
  return new Problem("conflict", say("feedback.moved_away"));
}
