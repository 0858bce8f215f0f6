import { z } from "zod";
import type { PullRequest } from "../../protocol/forges.ts";
import { areDifferent, type Dialect } from "../dialect.ts";
import { request, requestAll, send, WebUrl } from "../request.ts";
import type { Service } from "../service.ts";
import { saysDraft } from "../text.ts";

const Repository = z.object({
  has_pull_requests: z.boolean().default(true),
  archived: z.boolean().default(false),
  permissions: z.object({ pull: z.boolean().optional(), push: z.boolean() }).optional(),
});
const Created = z.object({
  number: z.int(),
  html_url: WebUrl,
  title: z.string().optional(),
  draft: z.boolean().optional(),
});
const Side = z.object({ ref: z.string(), repo: z.object({ full_name: z.string().optional() }).nullish() });
const Listed = Created.extend({ head: Side, base: Side.optional() });
const Pull = Created.extend({
  state: z.enum(["open", "closed"]),
  merged: z.boolean().nullish(),
  merged_at: z.string().nullish(),
  body: z.string().nullish(),
  head: Side.extend({ sha: z.string().optional() }).optional(),
  base: Side.optional(),
});
const Comment = z.object({ body: z.string().nullish() });

interface GitHubShape extends Omit<Dialect, "feedback" | "fitBody" | "create" | "setDraft"> {
  post(
    body: { title: string; draft?: boolean; head: string; base: string; body: string },
    signal: AbortSignal,
  ): Promise<PullRequest>;
}

/** The part of GitHub's API that Gitea and Forgejo copy. */
export function gitHubShape(
  service: Service,
  openQuery: (branch: string) => Record<string, string>,
): GitHubShape {
  const root = `/repos/${service.path}`;
  const pullsPath = `${root}/pulls`;
  const commentsPath = (number: number): string => `${root}/issues/${number}/comments`;
  const isFork = (head?: z.infer<typeof Side>, base?: z.infer<typeof Side>): boolean =>
    areDifferent(
      head?.repo === null ? null : head?.repo?.full_name?.toLowerCase(),
      (base?.repo?.full_name ?? service.path).toLowerCase(),
    );
  return {
    service,
    pullsPath,
    async describeRepository(signal) {
      const { has_pull_requests, archived, permissions } = await request(
        service,
        { path: root },
        Repository,
        signal,
      );
      // A GitHub App is shown no permissions at all, not even to pull.
      const onlyPulls = permissions?.pull === true && !permissions.push;
      return { takesPullRequests: has_pull_requests, readOnly: archived || onlyPulls };
    },
    async listOpen(branch, signal) {
      const query = { state: "open", ...openQuery(branch) };
      const pulls = await requestAll(service, { path: pullsPath, query }, Listed, signal);
      return pulls.map(({ head, base, ...pull }) => ({
        ...summarise(pull),
        branch: head.ref,
        baseBranch: base?.ref,
        fromFork: isFork(head, base),
      }));
    },
    async get(number, signal) {
      const pull = await request(service, { path: `${pullsPath}/${number}` }, Pull, signal);
      return {
        ...summarise(pull),
        state: pull.merged || pull.merged_at ? "merged" : pull.state,
        title: pull.title ?? "",
        body: pull.body ?? "",
        fromFork: isFork(pull.head, pull.base),
        branch: pull.head?.ref,
        baseBranch: pull.base?.ref,
        head: pull.head?.sha,
      };
    },
    post: async (body, signal) =>
      summarise({
        ...body,
        ...(await request(service, { method: "POST", path: pullsPath, body }, Created, signal)),
      }),
    setBody: (number, body, signal) =>
      send(service, { method: "PATCH", path: `${pullsPath}/${number}`, body: { body } }, signal),
    async listComments(number, signal) {
      const call = { path: commentsPath(number), query: { per_page: "100" } };
      return (await requestAll(service, call, Comment, signal)).map(({ body }) => body ?? "");
    },
    comment: (number, body, signal) =>
      send(service, { method: "POST", path: commentsPath(number), body: { body } }, signal),
  };
}

function summarise({
  number,
  html_url,
  title,
  draft = saysDraft(title),
}: z.infer<typeof Created>): PullRequest {
  return { number, url: html_url, draft };
}
