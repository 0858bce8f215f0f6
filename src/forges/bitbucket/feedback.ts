import { z } from "zod";
import type { FeedbackDialect } from "../dialect.ts";
import { OptionalText, placeOf, Time } from "../fields.ts";
import type { CiJob, JobLog, ReviewComment } from "../forge.ts";
import { say } from "../messages.ts";
import { readLog, request, requestAll, send } from "../request.ts";
import type { Service } from "../service.ts";

const query = { pagelen: "100" };
const STATES: Record<string, CiJob["state"]> = { INPROGRESS: "pending", FAILED: "failed" };

const Comment = z.object({
  id: z.int(),
  content: z.object({ raw: z.string().nullish() }),
  created_on: Time,
  deleted: z.boolean().default(false),
  pending: z.boolean().default(false),
  user: z.object({ uuid: z.string(), display_name: z.string() }).nullish(),
  inline: z.object({ path: z.string(), from: z.int().nullish(), to: z.int().nullish() }).nullish(),
});
const Grant = z.object({ permission: z.string(), user: z.object({ uuid: z.string(), type: z.string() }) });
const Status = z.object({
  key: z.string(),
  name: OptionalText,
  state: z.string(),
  updated_on: Time,
  description: OptionalText,
  url: OptionalText,
});
const Ended = z.object({
  uuid: z.string(),
  name: OptionalText,
  state: z.object({ result: z.object({ name: z.string() }).nullish() }),
});
const Pipelines = z.object({
  values: z.array(Ended.extend({ target: z.object({ commit: z.object({ hash: z.string() }).nullish() }) })),
});

export function bitbucketFeedback(service: Service): FeedbackDialect {
  const root = `/repositories/${service.path}`;
  const [workspace, repository] = service.path.split("/");
  const forAccess = {
    ...service,
    needs: say("forge.needs.administrator"),
  };
  const forLogs = { ...service, needs: say("forge.needs.bitbucket_pipelines") };
  return {
    async listReviewComments(number, signal) {
      const call = { path: `${root}/pullrequests/${number}/comments`, query };
      return (await requestAll(service, call, Comment, signal)).flatMap(toComments);
    },
    async isWriter({ id }, signal) {
      const call = {
        path: `/workspaces/${workspace}/permissions/repositories/${repository}`,
        query: { q: `user.uuid = ${JSON.stringify(id)}` },
      };
      // Apps and access tokens are of the type `app_user`.
      return (await requestAll(forAccess, call, Grant, signal)).some(
        ({ user, permission }) =>
          user.uuid === id && user.type === "user" && ["write", "admin"].includes(permission),
      );
    },
    async reply(number, to, raw, signal) {
      const body = { content: { raw }, parent: { id: Number(to.id) } };
      await send(service, { method: "POST", path: `${root}/pullrequests/${number}/comments`, body }, signal);
      return true;
    },
    async listFailedLogs(commit, signal) {
      // The commit's id is abbreviated, so the latest pipelines are searched here.
      const latest = { path: `${root}/pipelines`, query: { ...query, sort: "-created_on" } };
      const logs: JobLog[] = [];
      for (const pipeline of (await request(forLogs, latest, Pipelines, signal)).values.filter(hasFailed)) {
        if (!pipeline.target.commit?.hash.startsWith(commit)) continue;
        const path = `${root}/pipelines/${encodeURIComponent(pipeline.uuid)}/steps`;
        for (const { uuid, name = uuid } of (await requestAll(forLogs, { path }, Ended, signal)).filter(
          hasFailed,
        ))
          logs.push({
            name,
            read: () => readLog(forLogs, `${path}/${encodeURIComponent(uuid)}/log`, signal),
          });
      }
      return logs;
    },
    async listCiJobs(commit, signal) {
      const path = `${root}/commit/${encodeURIComponent(commit)}/statuses`;
      return (await requestAll(service, { path, query }, Status, signal)).map((status) => ({
        name: status.name ?? status.key,
        state: STATES[status.state] ?? "settled",
        endedAt: status.updated_on,
        detail: status.description,
        url: status.url,
      }));
    },
  };
}

function hasFailed({ state }: z.infer<typeof Ended>): boolean {
  return state.result?.name === "FAILED";
}

function toComments({
  id,
  content,
  created_on,
  deleted,
  pending,
  user,
  inline,
}: z.infer<typeof Comment>): ReviewComment[] {
  if (deleted || pending || !user) return [];
  const author = { id: user.uuid, name: user.display_name };
  const place = inline ? placeOf(inline.path, inline.to, inline.from) : undefined;
  return [{ id: String(id), author, body: content.raw ?? "", postedAt: created_on, place }];
}
