import { z } from "zod";
import { OptionalText, Time } from "../fields.ts";
import type { Author, CiJob, JobLog, ReviewComment } from "../forge.ts";
import { isRefusal } from "../refusal.ts";
import { readLog, request, requestAll } from "../request.ts";
import type { Service } from "../service.ts";

// The part of GitHub's feedback that Gitea and Forgejo copy.

const Written = z.object({
  id: z.int(),
  body: z.string().nullish(),
  /** Null once the account is deleted. */
  user: z.object({ login: z.string() }).nullish(),
});
export const Comment = Written.extend({ created_at: Time });
export const Review = Written.extend({ state: z.string(), submitted_at: Time.nullish() });

const Permission = z.object({ permission: z.string() });
const Status = z.object({
  id: z.int(),
  context: z.string(),
  // GitHub's name for it, and Gitea's.
  state: OptionalText,
  status: OptionalText,
  description: OptionalText,
  target_url: OptionalText,
  updated_at: Time,
});
const Ended = z.object({ id: z.int(), name: OptionalText, conclusion: OptionalText });
export const FAILURES = ["failure", "timed_out", "startup_failure"];
const STATES: Record<string, CiJob["state"]> = { pending: "pending", failure: "failed", error: "failed" };

/** Each kind of comment is numbered on its own. Nothing, when its author is gone or it is not posted yet. */
export function toComments(
  kind: "conversation" | "review" | "line",
  { id, body, user }: z.infer<typeof Written>,
  postedAt: string | undefined,
  more?: Partial<ReviewComment>,
): ReviewComment[] {
  if (!user || !postedAt) return [];
  const author = { id: user.login, name: user.login };
  return [{ id: `${kind} ${id}`, author, body: body ?? "", postedAt, ...more }];
}

/** A review is listed to its own author while they are still writing it. */
export function submittedAt({ state, submitted_at }: z.infer<typeof Review>): string | undefined {
  return state === "PENDING" ? undefined : (submitted_at ?? undefined);
}

export async function mayPush(service: Service, author: Author, signal: AbortSignal): Promise<boolean> {
  const path = `/repos/${service.path}/collaborators/${encodeURIComponent(author.id)}/permission`;
  try {
    const { permission } = await request(service, { path }, Permission, signal);
    return ["write", "admin", "owner"].includes(permission);
  } catch (error) {
    if (isRefusal(error, 404)) return false;
    throw error;
  }
}

export async function listStatuses(
  service: Service,
  commit: string,
  query: Record<string, string>,
  signal: AbortSignal,
): Promise<CiJob[]> {
  const path = `/repos/${service.path}/commits/${encodeURIComponent(commit)}/statuses`;
  const history = await requestAll(service, { path, query }, Status, signal);
  const latest = new Map(history.sort((a, b) => a.id - b.id).map((status) => [status.context, status]));
  return [...latest.values()].map((status) => ({
    name: status.context,
    state: STATES[status.state ?? status.status ?? "pending"] ?? "settled",
    endedAt: status.updated_at,
    detail: status.description,
    url: status.target_url,
  }));
}

export async function listFailedActions(
  service: Service,
  commit: string,
  query: Record<string, string>,
  signal: AbortSignal,
): Promise<JobLog[]> {
  const root = `/repos/${service.path}/actions`;
  const listFailed = async (path: string, filter = {}): Promise<z.infer<typeof Ended>[]> =>
    (await requestAll(service, { path: root + path, query: { ...query, ...filter } }, Ended, signal)).filter(
      ({ conclusion = "" }) => FAILURES.includes(conclusion),
    );
  const logs: JobLog[] = [];
  for (const run of await listFailed("/runs", { head_sha: commit })) {
    for (const { id, name = String(id) } of await listFailed(`/runs/${run.id}/jobs`))
      logs.push({ name, read: () => readLog(service, `${root}/jobs/${id}/logs`, signal) });
  }
  return logs;
}
