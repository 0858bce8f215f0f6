import type { FeedbackSource, ReviewComment } from "../forges/forge.ts";
import { Refusal } from "../forges/refusal.ts";
import { readCiLogs } from "./logs.ts";
import { mentionsRidealong } from "./mention.ts";
import type { OptIn } from "./settings.ts";
import { ciPoint, commentPoint, type Point } from "./task.ts";
import type { Watch } from "./watches.ts";

interface Pending {
  points: Point[];
  /** The ids of mentions from people without write access, and from bots. */
  ignored: string[];
  /** What the forge would not tell. The feedback behind it stays pending, and holds up no other. */
  refusal?: Refusal;
}

/** `head` is the commit whose CI counts, if there is one. */
export async function pendingFeedback(
  forge: FeedbackSource,
  watch: Watch,
  optIn: OptIn,
  head: string | undefined,
  signal: AbortSignal,
): Promise<Pending> {
  const refusals: Refusal[] = [];
  function noteRefusal(error: unknown): undefined {
    if (!(error instanceof Refusal)) throw error;
    refusals.push(error);
  }

  const mentions = (await newMentions(forge, watch, optIn, signal).catch(noteRefusal)) ?? [];
  const writes = new Map<string, boolean | undefined>();
  for (const { author } of mentions) {
    if (!writes.has(author.id))
      writes.set(author.id, await forge.isWriter(author, signal).catch(noteRefusal));
  }
  const ci = head ? await pendingCi(forge, watch, optIn, head, signal).catch(noteRefusal) : [];
  return {
    points: [...(ci ?? []), ...mentions.filter(({ author }) => writes.get(author.id)).map(commentPoint)],
    ignored: mentions.filter(({ author }) => writes.get(author.id) === false).map(({ id }) => id),
    refusal: refusals[0],
  };
}

async function newMentions(
  forge: FeedbackSource,
  { number, handled }: Watch,
  { since }: OptIn,
  signal: AbortSignal,
): Promise<ReviewComment[]> {
  return (await forge.listReviewComments(number, signal)).filter(
    ({ id, postedAt, body }) => postedAt >= since && !handled.includes(id) && mentionsRidealong(body),
  );
}

/** A commit's failed jobs make one point, once all of its jobs have ended. */
async function pendingCi(
  forge: FeedbackSource,
  { handled }: Watch,
  { since, failedCi }: OptIn,
  commit: string,
  signal: AbortSignal,
): Promise<Point[]> {
  const id = `ci ${commit}`;
  if (!failedCi || handled.includes(id)) return [];
  const jobs = await forge.listCiJobs(commit, signal);
  if (jobs.some(({ state }) => state === "pending")) return [];
  const failed = jobs.filter(({ state }) => state === "failed");
  if (!failed.some(({ endedAt }) => !endedAt || endedAt >= since)) return [];
  return [ciPoint(id, failed, await readCiLogs(forge, commit, signal))];
}
