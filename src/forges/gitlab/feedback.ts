import { z } from "zod";
import type { FeedbackDialect } from "../dialect.ts";
import { OptionalText, placeOf, Time } from "../fields.ts";
import type { CiJob, ReviewComment } from "../forge.ts";
import { isRefusal } from "../refusal.ts";
import { readLog, request, requestAll, send } from "../request.ts";
import type { Service } from "../service.ts";

/** The lowest access level that may push. */
export const DEVELOPER = 30;

const query = { per_page: "100" };
/** A manual job may never start, so nothing waits for it. */
const ENDS = ["success", "failed", "canceled", "skipped", "manual"];

export const Author = z
  .object({ id: z.int(), username: z.string() })
  .transform(({ id, username }) => ({ id: String(id), name: username }));
export const Note = z.object({
  id: z.int(),
  body: z.string(),
  system: z.boolean(),
  created_at: Time,
  author: Author,
  position: z
    .object({
      new_path: OptionalText,
      new_line: z.int().nullish(),
      old_line: z.int().nullish(),
      head_sha: OptionalText,
    })
    .nullish(),
});
const Discussion = z.object({ id: z.string(), notes: z.array(z.object({ id: z.int() })) });
const Member = z.object({ access_level: z.int() });
const User = z.object({ bot: z.boolean().default(false) });
const Status = z.object({
  id: z.int().optional(),
  name: z.string(),
  status: z.string(),
  allow_failure: z.boolean().default(false),
  finished_at: Time.nullish(),
  description: OptionalText,
  target_url: OptionalText,
});

/** `root` is the project's path in the API. */
export function gitLabFeedback(service: Service, root: string): FeedbackDialect {
  const listStatuses = (commit: string, signal: AbortSignal): Promise<z.infer<typeof Status>[]> => {
    const path = `${root}/repository/commits/${encodeURIComponent(commit)}/statuses`;
    return requestAll(service, { path, query }, Status, signal);
  };
  return {
    async listReviewComments(number, signal) {
      const call = { path: `${root}/merge_requests/${number}/notes`, query: { ...query, sort: "asc" } };
      return (await requestAll(service, call, Note, signal)).filter(({ system }) => !system).map(toComment);
    },
    async isWriter({ id }, signal) {
      try {
        const member = await request(service, { path: `${root}/members/all/${id}` }, Member, signal);
        if (member.access_level < DEVELOPER) return false;
        return !(await request(service, { path: `/users/${id}` }, User, signal)).bot;
      } catch (error) {
        if (isRefusal(error, 404)) return false;
        throw error;
      }
    },
    async reply(number, to, body, signal) {
      const path = `${root}/merge_requests/${number}/discussions`;
      const discussions = await requestAll(service, { path, query }, Discussion, signal);
      const thread = discussions.find(({ notes }) => notes.some(({ id }) => String(id) === to.id));
      if (!thread) return false;
      const notes = `${path}/${encodeURIComponent(thread.id)}/notes`;
      await send(service, { method: "POST", path: notes, body: { body } }, signal);
      return true;
    },
    listCiJobs: async (commit, signal) => (await listStatuses(commit, signal)).map(toJob),
    // A job's status has the job's id. One that another CI reported has no log.
    listFailedLogs: async (commit, signal) =>
      (await listStatuses(commit, signal))
        .filter((status) => status.id && toJob(status).state === "failed")
        .map(({ id, name }) => ({ name, read: () => readLog(service, `${root}/jobs/${id}/trace`, signal) })),
  };
}

export function toComment({ id, body, created_at, author, position }: z.infer<typeof Note>): ReviewComment {
  return {
    id: String(id),
    author,
    body,
    postedAt: created_at,
    place: position?.new_path ? placeOf(position.new_path, position.new_line, position.old_line) : undefined,
    commit: position?.head_sha,
  };
}

function toJob(job: z.infer<typeof Status>): CiJob {
  const ending = job.status === "failed" && !job.allow_failure ? "failed" : "settled";
  return {
    name: job.name,
    state: ENDS.includes(job.status) ? ending : "pending",
    endedAt: job.finished_at ?? undefined,
    detail: job.description,
    url: job.target_url,
  };
}
