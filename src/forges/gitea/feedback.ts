import { z } from "zod";
import type { FeedbackDialect } from "../dialect.ts";
import { OptionalText, placeOf } from "../fields.ts";
import {
  Comment,
  listFailedActions,
  listStatuses,
  mayPush,
  Review,
  submittedAt,
  toComments,
} from "../github-shape/feedback.ts";
import { say } from "../messages.ts";
import { isRefusal } from "../refusal.ts";
import { requestAll, send } from "../request.ts";
import type { Service } from "../service.ts";

const CountedReview = Review.extend({ comments_count: z.int(), commit_id: OptionalText });
const LineComment = Comment.extend({ path: z.string(), position: z.int(), original_position: z.int() });

export function giteaFeedback(service: Service): FeedbackDialect {
  // Asked for no page, Gitea gives all of these.
  const list = <T>(path: string, item: z.ZodType<T>, signal: AbortSignal): Promise<T[]> =>
    requestAll(service, { path: `/repos/${service.path}${path}` }, item, signal);
  const forAccess = {
    ...service,
    needs: say("forge.needs.administrator"),
  };
  // Its default order is by the second, which lets a status slip between two pages.
  const listCiJobs: FeedbackDialect["listCiJobs"] = (commit, signal) =>
    listStatuses(service, commit, { limit: "50", sort: "leastindex" }, signal);
  return {
    async listReviewComments(number, signal) {
      const conversation = await list(`/issues/${number}/comments`, Comment, signal);
      const comments = conversation.flatMap((comment) =>
        toComments("conversation", comment, comment.created_at),
      );
      for (const review of await list(`/pulls/${number}/reviews`, CountedReview, signal)) {
        const submitted = submittedAt(review);
        comments.push(...toComments("review", review, submitted));
        if (!submitted || review.comments_count === 0) continue;

        for (const comment of await list(
          `/pulls/${number}/reviews/${review.id}/comments`,
          LineComment,
          signal,
        )) {
          // A reply joins the review that it answers, long after that was submitted.
          const postedAt = [comment.created_at, submitted].sort().at(-1);
          const place = placeOf(comment.path, comment.position, comment.original_position);
          const more = { place, commit: review.commit_id, thread: String(comment.id) };
          comments.push(...toComments("line", comment, postedAt, more));
        }
      }
      return comments;
    },
    async reply(number, { thread, place, commit }, body, signal) {
      if (!thread || !place) return false;
      const post = (path: string, body: object): Promise<unknown> =>
        send(
          service,
          { method: "POST", path: `/repos/${service.path}/pulls/${number}${path}`, body },
          signal,
        );
      try {
        await post(`/comments/${thread}/replies`, { body });
        return true;
      } catch (error) {
        if (!isRefusal(error, 404) && !isRefusal(error, 405)) throw error;
      }
      // Older versions have no replies, but show a line's comments together. A new review would submit the one that
      // the token's owner is still writing.
      const reviews = await list(`/pulls/${number}/reviews`, Review, signal);
      if (reviews.some(({ state }) => state === "PENDING")) return false;
      const onLine = {
        path: place.path,
        body,
        [place.removed ? "old_position" : "new_position"]: place.line,
      };
      await post("/reviews", { event: "COMMENT", commit_id: commit, comments: [onLine] });
      return true;
    },
    async listFailedLogs(commit, signal) {
      // Actions may be turned off, or closed to the token, so they are asked only about a job that links to them.
      const jobs = await listCiJobs(commit, signal);
      const isOwn = jobs.some(({ state, url }) => state === "failed" && url?.includes("/actions/runs/"));
      const forLogs = { ...service, needs: say("forge.needs.gitea_actions") };
      return isOwn ? listFailedActions(forLogs, commit, { limit: "50" }, signal) : [];
    },
    // Gitea has no mark for bots. Its own, for Actions, is not a user that can be looked up.
    isWriter: (author, signal) => mayPush(forAccess, author, signal),
    listCiJobs,
  };
}
