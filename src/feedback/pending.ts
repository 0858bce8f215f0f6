import type { FeedbackSource } from "../forges/forge.ts";
import { mentionsRidealong } from "./mention.ts";
import type { OptIn } from "./settings.ts";
import { ciPoint, commentPoint, type Point } from "./task.ts";
import type { Watch } from "./watches.ts";

/** The new mentions from writers, and the ids of those from anyone else. */
export async function pendingMentions(
  forge: FeedbackSource,
  { number, handled }: Watch,
  { since }: OptIn,
  signal: AbortSignal,
): Promise<{ points: Point[]; ignored: string[] }> {
  const mentions = (await forge.listReviewComments(number, signal)).filter(
    ({ id, postedAt, body }) => postedAt >= since && !handled.includes(id) && mentionsRidealong(body),
  );
  const writers = new Set<string>();
  for (const author of new Map(mentions.map(({ author }) => [author.id, author])).values()) {
    if (await forge.isWriter(author, signal)) writers.add(author.id);
  }
  return {
    points: mentions.filter(({ author }) => writers.has(author.id)).map(commentPoint),
    ignored: mentions.filter(({ author }) => !writers.has(author.id)).map(({ id }) => id),
  };
}

/** A commit's failed jobs make one point, once all of its jobs have ended. */
export async function pendingCi(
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
  return failed.some(({ endedAt }) => !endedAt || endedAt >= since) ? [ciPoint(id, failed)] : [];
}
