import { findProfile } from "../projects/profiles.ts";
import { personOf, type User } from "../protocol/accounts.ts";
import type { ContinueRun } from "../protocol/api/commands.ts";
import { Problem } from "../protocol/problem.ts";
import { totalsOf } from "../protocol/run/changes.ts";
import type { Comment, Reply } from "../protocol/run/comments.ts";
import type { EventOf, Trigger } from "../protocol/run/events.ts";
import { isKept, isOffered, keptReplies, noteBodyOf, taskLine } from "../protocol/run/notes.ts";
import { readiness } from "../protocol/run/readiness.ts";
import type { Discussion } from "../protocol/run/sources.ts";
import { branchOf, hasEnded, isOpen, type RunState, workspaceOf } from "../protocol/run/state.ts";
import type { Entry, RunLog } from "../runs/log.ts";
import { assertMayGoOn, startRun } from "../runs/start.ts";
import { earlierRuns, runsOfThread } from "../runs/thread.ts";
import type { Tx } from "../store/store.ts";
import { say } from "./messages.ts";
import { commentsToTake, type Takeable } from "./thread-comments.ts";

/** Why a run is continued, beyond a person's wish. */
interface Occasion {
  trigger?: Trigger;
  /** The thread's issue, if it was read again. */
  issue?: Discussion;
  /** Comments from the pull request, which the instructions list. */
  fromForge?: readonly Comment[];
  /** The write to go back to before, and the run's comments as they would then be. */
  rewind?: { writeId: string; comments: readonly Comment[] };
}

/** Starts the next run of a thread, which takes over its comments. Returns that run's id. */
export async function continueRun(
  log: RunLog,
  tx: Tx,
  user: User,
  runId: string,
  input: ContinueRun,
  { trigger, issue, fromForge = [], rewind }: Occasion = {},
): Promise<string> {
  const parent = await log.lock(tx, runId);
  if (!hasEnded(parent)) throw new Problem("conflict", say("continue.not_ended"));
  await assertMayGoOn(log, tx, parent);

  const thread = await runsOfThread(log, tx, parent);
  const takeable = await commentsToTake(
    tx,
    thread,
    rewind ? { ...parent, comments: rewind.comments } : parent,
  );
  const sendsAll = !input.updateBranch || Boolean(input.instructions);
  const chosen = takeable.filter(
    ({ comment }) => isOffered(comment) && (input.noteIds?.includes(comment.id) ?? sendsAll),
  );
  if (Object.keys(input.noteBodies ?? {}).some((id) => !chosen.some(({ comment }) => comment.id === id)))
    throw new Problem("conflict", say("continue.note_gone"));
  const bodyOf = (comment: Comment): string => input.noteBodies?.[comment.id] ?? noteBodyOf(comment);
  const asked = taskOf(
    input.instructions,
    chosen.map(({ label, comment }) => taskLine(label, bodyOf(comment))),
  );
  const updating = input.updateBranch
    ? updateOf([parent, ...(await earlierRuns(log, tx, parent))], !asked)
    : undefined;
  const task = asked || updating?.task;
  if (!task) throw new Problem("invalid", say("continue.nothing"));

  // A rewind starts a fresh conversation, which must hear again what is open.
  const isSent = (each: Takeable): boolean => chosen.includes(each) || (!!rewind && isOpen(each.comment));
  const taken = takeable.filter((each) => isSent(each) || isOpen(each.comment) || each.comment.evidence);
  const comments = taken.map((each) => asTaken(each, isSent(each) ? bodyOf(each.comment) : undefined));
  const blobs = [...new Set(taken.flatMap(({ blobs }) => blobs))];
  const takenOver: Entry[] =
    comments.length + fromForge.length > 0
      ? [{ type: "comments_taken", comments: [...comments, ...fromForge], blobs }]
      : [];

  const { projectId, profile, baseBranch } = parent.created;
  const { profileId = profile.id, connectorIds = parent.created.connectorIds } = input;
  if (!input.profileId && !(await findProfile(tx, profileId))) {
    const code = rewind ? "rewind.profile_deleted" : "continue.profile_deleted";
    throw new Problem("conflict", say(code, { name: profile.name }));
  }
  const flagged = thread.flatMap(({ id, flagged }) => flagged.filter(({ runId }) => runId === id));
  const childId = await startRun(
    log,
    tx,
    user,
    { projectId, profileId, task, baseBranch, connectorIds },
    {
      parent,
      takenOver,
      trigger,
      issue,
      rewindTo: rewind?.writeId,
      update: updating?.update,
      flagged: flagged.length > 0 ? flagged : undefined,
    },
  );

  const idsFrom = (run: RunState, some: readonly Takeable[]): string[] =>
    some.filter(({ runId }) => runId === run.id).map(({ comment }) => comment.id);
  const noteIds = idsFrom(parent, chosen);
  await log.append(tx, parent, [{ type: "continued", by: personOf(user), runId: childId, noteIds }]);
  for (const run of thread) {
    const ids = idsFrom(run, taken).filter((id) => !noteIds.includes(id));
    if (ids.length > 0)
      await log.append(tx, await log.lock(tx, run.id), [
        { type: "comments_handed_over", runId: childId, ids },
      ]);
  }
  return childId;
}

/** `line` is the run that is continued and those before it, latest first. */
function updateOf(
  line: readonly RunState[],
  alone: boolean,
): { task: string; update: EventOf<"created">["update"] } {
  const last = line.find(({ workspace }) => workspace);
  const branch = last && branchOf(last);
  if (!last || !branch) throw new Problem("conflict", say("continue.no_branch"));
  // A merge mends a conflict, and runs the checks again. It does not finish what an agent left undone.
  const author = line.find(({ created, writes }) => !created.update?.alone && totalsOf(writes).files > 0);
  const wasMarkedReady = author?.pushed && author.pullRequest?.draft === false && !author.publication?.reason;
  const reasons = alone && author && !wasMarkedReady ? readiness(author).reasons : [];
  return {
    task: `Merge ${(last.pushed ?? workspaceOf(last)).baseBranch} into ${branch}`,
    update: { alone, unfinished: reasons.some(({ code }) => code === "stopped" || code === "unfinished") },
  };
}

function taskOf(instructions = "", lines: readonly string[]): string {
  const given = new Set(instructions.split(/\r?\n/).map((line) => line.trim()));
  const missing = lines.filter((line) => !given.has(line)).join("\n");
  return [instructions, missing].filter(Boolean).join("\n\n");
}

/** One that is not sent keeps its standing: it still counts if it is open, and reopens if its lines come back. */
function asTaken({ comment, runId }: Takeable, sentAs: string | undefined): Comment {
  const taken: Comment = {
    ...inEarlierRun(comment),
    takenFrom: runId,
    sightings: [],
    writesBefore: 0,
    reply: comment.reply && { ...comment.reply, seq: 0 },
    replies: comment.replies?.map(inEarlierRun),
    tried: comment.tried && { ...comment.tried, seq: 0 },
  };
  if (sentAs !== undefined) return asSent(taken, sentAs);
  if (comment.evidence) return { ...taken, status: "addressed", dormant: true };
  return { ...taken, status: taken.reply ? "answered" : "delivered" };
}

function inEarlierRun<Said extends Comment | Reply>(said: Said): Said {
  return said.deliveredAt === undefined ? said : { ...said, deliveredAt: 0 };
}

/** `body` is the note as the person left it, which is either the comment or the replies that were kept below it. */
function asSent(comment: Comment, body: string): Comment {
  const kept = keptReplies(comment);
  const isReworded = kept.length > 0 && body !== noteBodyOf(comment);
  const replies = comment.replies
    ?.flatMap((reply) =>
      !isReworded || !isKept(reply) ? reply : reply === kept.at(-1) ? { ...reply, body } : [],
    )
    .map((reply): Reply => (isKept(reply) ? { ...reply, status: "queued", deliveredAt: undefined } : reply));
  if (kept.length > 0 && !isOpen(comment)) return { ...comment, replies };
  return {
    ...comment,
    body: kept.length > 0 ? comment.body : body,
    replies,
    status: "queued",
    reply: undefined,
  };
}
