import { z } from "zod";
import type { FeedbackDialect } from "../dialect.ts";
import { OptionalText, placeOf, Time } from "../fields.ts";
import type { CiJob } from "../forge.ts";
import {
  Comment,
  FAILURES,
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

const query = { per_page: "100" };

const LineComment = Comment.extend({
  pull_request_review_id: z.int().nullish(),
  in_reply_to_id: z.int().nullish(),
  path: z.string(),
  /** Null once a later commit has changed the line. */
  line: z.int().nullish(),
  original_line: z.int().nullish(),
  side: OptionalText,
  original_commit_id: OptionalText,
});
const CheckRun = z.object({
  name: z.string(),
  status: z.string(),
  conclusion: OptionalText,
  completed_at: Time.nullish(),
  html_url: OptionalText,
  output: z.object({ title: OptionalText, summary: OptionalText }).nullish(),
});
const WorkflowRun = CheckRun.extend({ name: OptionalText, updated_at: Time }).transform(
  ({ name = "GitHub Actions", updated_at, ...run }) => ({
    ...run,
    name,
    completed_at: run.status === "completed" ? updated_at : undefined,
  }),
);

export function gitHubFeedback(service: Service): FeedbackDialect {
  const list = <T>(path: string, item: z.ZodType<T>, signal: AbortSignal): Promise<T[]> =>
    requestAll(service, { path: `/repos/${service.path}${path}`, query }, item, signal);
  const forCi = {
    ...service,
    needs: say("forge.needs.github_checks"),
  };
  return {
    async listReviewComments(number, signal) {
      const conversation = await list(`/issues/${number}/comments`, Comment, signal);
      const onLines = await list(`/pulls/${number}/comments`, LineComment, signal);
      const reviews = await list(`/pulls/${number}/reviews`, Review, signal);
      return [
        ...conversation.flatMap((comment) => toComments("conversation", comment, comment.created_at)),
        ...reviews.flatMap((review) => toComments("review", review, submittedAt(review))),
        ...onLines.flatMap((comment) => {
          const review = reviews.find(({ id }) => id === comment.pull_request_review_id);
          const line = comment.line ?? comment.original_line;
          const place = placeOf(comment.path, comment.side === "LEFT" ? null : line, line);
          // Any other line is renumbered for the head.
          const commit = comment.line ? undefined : comment.original_commit_id;
          // Only a thread's first comment takes replies.
          const thread = String(comment.in_reply_to_id ?? comment.id);
          const postedAt = review ? submittedAt(review) : comment.created_at;
          return toComments("line", comment, postedAt, { place, commit, thread });
        }),
      ];
    },
    async reply(number, { thread }, body, signal) {
      if (!thread) return false;
      const path = `/repos/${service.path}/pulls/${number}/comments/${thread}/replies`;
      await send(service, { method: "POST", path, body: { body } }, signal);
      return true;
    },
    listFailedLogs: (commit, signal) => listFailedActions(forCi, commit, query, signal),
    // Only an app's login can hold brackets.
    isWriter: async (author, signal) => !author.id.endsWith("[bot]") && mayPush(service, author, signal),
    async listCiJobs(commit, signal) {
      const root = `/repos/${service.path}`;
      const statuses = await listStatuses(forCi, commit, query, signal);
      const checks = { path: `${root}/commits/${encodeURIComponent(commit)}/check-runs`, query };
      const workflows = { path: `${root}/actions/runs`, query: { ...query, head_sha: commit } };
      const runs = await requestAll(forCi, checks, CheckRun, signal)
        .catch((error: unknown) => {
          // A fine-grained token cannot be given the right to read check runs.
          if (!isRefusal(error, 403)) throw error;
          return requestAll(forCi, workflows, WorkflowRun, signal);
        })
        .catch((error: unknown) => {
          // A failure is worth acting on alone. Without one, the refusal may be hiding it.
          if (!isRefusal(error, 403) || !statuses.some(({ state }) => state === "failed")) throw error;
          return [];
        });
      return [...runs.map(toJob), ...statuses];
    },
  };
}

function toJob({
  name,
  status,
  conclusion = "",
  completed_at,
  html_url,
  output,
}: z.infer<typeof CheckRun>): CiJob {
  const ending = FAILURES.includes(conclusion) ? "failed" : "settled";
  return {
    name,
    state: status === "completed" ? ending : "pending",
    endedAt: completed_at ?? undefined,
    detail: [output?.title, output?.summary].filter(Boolean).join("\n") || undefined,
    url: html_url,
  };
}
