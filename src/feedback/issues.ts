import { findEditor } from "../accounts/members.ts";
import { discussionOf } from "../delivery/forge-text.ts";
import { forgeOfProject, taskFor, tooConfidential } from "../delivery/sources.ts";
import type { Forge, Issue, ReviewComment } from "../forges/forge.ts";
import { RateLimited } from "../forges/rate-limit.ts";
import { Problem } from "../protocol/problem.ts";
import type { Discussion } from "../protocol/run/sources.ts";
import { isLive } from "../protocol/run/state.ts";
import { continueRun } from "../review/continuation.ts";
import type { RunsContext } from "../runs/context.ts";
import type { RunLog } from "../runs/log.ts";
import { startRun } from "../runs/start.ts";
import type { Tx } from "../store/store.ts";
import { tellIssues } from "./issue-status.ts";
import { mentionsRidealong } from "./mention.ts";
import { say } from "./messages.ts";
import { optInOf } from "./settings.ts";
import { mentionLine } from "./task.ts";
import { runsOnIssue } from "./thread.ts";
import { type IssuesWatch, lockWatch, updateWatch } from "./watches.ts";

/** Each check reads this far back: clocks differ, and GitLab notes that an issue changed only once a minute. */
const OVERLAP_MS = 5 * 60_000;
const THREADS_KEPT = 100;
const MENTIONS_LISTED = 4;

/** Starts a run for each issue on which a writer has mentioned Ridealong, and tells those issues how their runs stand. */
export async function checkIssues(
  context: RunsContext,
  watch: IssuesWatch,
  signal: AbortSignal,
): Promise<void> {
  const { store, log } = context;
  const forge = await forgeOfProject(store, watch.projectId);
  const from = watch.readUpTo;
  const troubles: Problem[] = [];
  /** One issue's trouble holds up no other. */
  function note(error: unknown): undefined {
    if (!(error instanceof Problem) || error instanceof RateLimited || signal.aborted) throw error;
    troubles.push(error);
  }

  /** Resolves with the time of the first mention that has to wait, if one does. */
  async function checkIssue(issue: Issue): Promise<string | undefined> {
    const comments = await forge.issues().listComments(issue.number, signal);
    const mentions = mentionsIn(issue, comments).filter(
      ({ id, postedAt }) => postedAt >= from && !isHandled(watch, id),
    );
    if (mentions.length === 0) return undefined;
    if (issue.isConfidential) return note(tooConfidential(issue));
    const discussion = discussionOf(issue, comments);
    const isDone = await byWriters(forge, mentions, signal)
      .then((asked) => store.transact((tx) => act(log, tx, watch, discussion, mentions, asked)))
      .catch(note);
    return isDone ? undefined : mentions[0]?.postedAt;
  }

  let readUpTo = new Date(Date.now() - OVERLAP_MS).toISOString();
  for (const issue of await forge.issues().listChanged(from, signal)) {
    const waiting = await checkIssue(issue).catch((error: unknown) => note(error) ?? from);
    if (waiting && waiting < readUpTo) readUpTo = waiting;
  }
  await store.transact((tx) =>
    updateWatch(tx, watch, (current) =>
      readUpTo > current.readUpTo
        ? { readUpTo, handled: current.handled.filter(({ postedAt }) => postedAt >= readUpTo) }
        : {},
    ),
  );
  await tellIssues(context, forge, watch, note, signal);
  if (troubles[0]) throw troubles[0];
}

/** In the issue's own text, or in a comment. Their ids are unique in the repository. */
function mentionsIn(
  { number, author, body, postedAt }: Issue,
  comments: readonly ReviewComment[],
): ReviewComment[] {
  return [...(author ? [{ id: "text", author, body, postedAt }] : []), ...comments]
    .filter(({ body }) => mentionsRidealong(body))
    .map((mention) => ({ ...mention, id: `${number} ${mention.id}` }));
}

async function byWriters(
  forge: Forge,
  mentions: ReviewComment[],
  signal: AbortSignal,
): Promise<ReviewComment[]> {
  const writes = new Map<string, boolean>();
  for (const { author } of mentions)
    if (!writes.has(author.id)) writes.set(author.id, await forge.isWriter(author, signal));
  return mentions.filter(({ author }) => writes.get(author.id));
}

/**
 * Starts the run and records its mentions together, so that each acts exactly once. An issue that has a thread gets a
 * continuation, and so no second pull request. False when the mentions have to wait.
 */
async function act(
  log: RunLog,
  tx: Tx,
  seen: IssuesWatch,
  issue: Discussion,
  mentions: readonly ReviewComment[],
  asked: readonly ReviewComment[],
): Promise<boolean> {
  const { projectId } = seen;
  const watch = await lockWatch(tx, seen);
  const settings = (await optInOf(tx, projectId))?.issues;
  // Whatever changed while the forge was being read is met by the next check.
  if (
    !watch ||
    !settings ||
    mentions.some(({ id, postedAt }) => isHandled(watch, id) || postedAt < watch.readUpTo)
  )
    return false;
  const handled = [...watch.handled, ...mentions.map(({ id, postedAt }) => ({ id, postedAt }))];
  if (asked.length === 0) {
    await updateWatch(tx, watch, { handled });
    return true;
  }

  const runs = await runsOnIssue(tx, projectId, issue);
  if (runs.some(isLive)) return false;
  const { profileId, by } = settings;
  const user = await findEditor(tx, by.id, projectId);
  if (!user) throw new Problem("forbidden", say("feedback.saver_gone", { name: by.name }));

  const task = [`${taskFor(issue)}\n`, ...asked.slice(-MENTIONS_LISTED).map(mentionLine)].join("\n");
  const cause = { trigger: { kind: "issue" }, issue } as const;
  const parent = runs.findLast(({ contentsExpiredAt }) => !contentsExpiredAt);
  if (parent)
    await continueRun(log, tx, user, parent.id, { instructions: task, profileId, noteIds: [] }, cause);
  const threadId = parent?.threadId ?? (await startRun(log, tx, user, { projectId, profileId, task }, cause));
  const others = watch.threads.filter(({ url }) => url !== issue.url);
  const threads = [...others, { number: issue.number, url: issue.url, threadId }].slice(-THREADS_KEPT);
  await updateWatch(tx, watch, { handled, threads });
  return true;
}

function isHandled({ handled }: IssuesWatch, id: string): boolean {
  return handled.some((each) => each.id === id);
}
