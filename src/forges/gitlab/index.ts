import { z } from "zod";
import type { PullRequest } from "../../protocol/forges.ts";
import { areDifferent, type Dialect, type Kind } from "../dialect.ts";
import { say } from "../messages.ts";
import { BranchNotSeen, isRefusal } from "../refusal.ts";
import { request, requestAll, send, WebUrl } from "../request.ts";
import type { Connection, Service } from "../service.ts";
import { cut, escapeQuickActions, saysDraft, titleFor } from "../text.ts";
import { DEVELOPER, gitLabFeedback } from "./feedback.ts";
import { gitLabIssues } from "./issues.ts";

const API = "/api/v4";
const MAX_TITLE = 255;
/** Fits GitLab's megabyte whether that counts characters or bytes. */
const MAX_BODY = 330_000;
/** A locked merge request is being merged, so it takes no more commits. */
const STATES = { opened: "open", closed: "closed", merged: "merged", locked: "merged" } as const;

const Access = z.object({ access_level: z.int() }).nullish();
const Project = z.object({
  merge_requests_access_level: z.string().optional(),
  archived: z.boolean().default(false),
  permissions: z.object({ project_access: Access, group_access: Access }).optional(),
});
const Created = z.object({
  iid: z.int(),
  web_url: WebUrl,
  title: z.string().optional(),
  draft: z.boolean().optional(),
});
const Listed = Created.extend({
  source_branch: z.string(),
  target_branch: z.string().optional(),
  source_project_id: z.int().nullish(),
  target_project_id: z.int().optional(),
});
const MergeRequest = Listed.partial({ source_branch: true }).extend({
  state: z.enum(["opened", "closed", "merged", "locked"]),
  description: z.string().nullish(),
  /** Null until GitLab has prepared a new merge request. */
  sha: z.string().nullish(),
});
const Titled = z.object({ title: z.string() });
const Note = z.object({ body: z.string() });

export const gitlab: Kind = {
  apiUrl: ({ origin }) => origin + API,
  completeApiUrl: (given) => (given.endsWith(API) ? given : given + API),
  repositoryPath({ isHttp, isPublic, segments }, apiUrl, given) {
    if (given && !isPublic) return given.split("/");
    // Otherwise only the API address can tell GitLab's own sub-path from a group.
    const subPath = new URL(apiUrl).pathname.slice(0, -API.length).split("/").filter(Boolean);
    return isHttp && subPath.every((part, at) => part === segments[at])
      ? segments.slice(subPath.length)
      : segments;
  },
  gitLogin: (token) => ({ username: "oauth2", token }),
  dialect,
};

function dialect(connection: Connection): Dialect {
  const service: Service = { ...connection, name: "GitLab", needs: say("forge.needs.gitlab") };
  const root = `/projects/${encodeURIComponent(service.path)}`;
  const pullsPath = `${root}/merge_requests`;
  return {
    service,
    feedback: gitLabFeedback(service, root),
    issues: gitLabIssues(service, root),
    pullsPath,
    fitBody: (body) => cut(escapeQuickActions(body), MAX_BODY),
    async describeRepository(signal) {
      const project = await request(service, { path: root }, Project, signal);
      const levels = Object.values(project.permissions ?? {}).flatMap((access) => access?.access_level ?? []);
      return {
        takesPullRequests: project.merge_requests_access_level !== "disabled",
        readOnly: project.archived || (levels.length > 0 && Math.max(...levels) < DEVELOPER),
      };
    },
    async listOpen(branch, signal) {
      const query = { state: "opened", source_branch: branch, per_page: "100" };
      const pulls = await requestAll(service, { path: pullsPath, query }, Listed, signal);
      return pulls.map((pull) => ({
        ...summarise(pull),
        branch: pull.source_branch,
        baseBranch: pull.target_branch,
        fromFork: areDifferent(pull.source_project_id, pull.target_project_id),
      }));
    },
    async get(number, signal) {
      const pull = await request(service, { path: `${pullsPath}/${number}` }, MergeRequest, signal);
      return {
        ...summarise(pull),
        state: STATES[pull.state],
        title: pull.title ?? "",
        body: pull.description ?? "",
        fromFork: areDifferent(pull.source_project_id, pull.target_project_id),
        branch: pull.source_branch,
        baseBranch: pull.target_branch,
        head: pull.sha ?? undefined,
      };
    },
    async create(pull, signal) {
      const body = {
        source_branch: pull.branch,
        target_branch: pull.baseBranch,
        title: titled(pull.title, pull.draft),
        description: pull.body,
      };
      const created = await request(
        service,
        { method: "POST", path: pullsPath, body },
        Created,
        signal,
      ).catch((error: unknown) => {
        throw isRefusal(error, 400, /source_branch: does not exist/)
          ? new BranchNotSeen(service, pull.branch)
          : error;
      });
      return summarise({ title: body.title, ...created });
    },
    setBody: (number, description, signal) =>
      send(service, { method: "PUT", path: `${pullsPath}/${number}`, body: { description } }, signal),
    async setDraft(number, draft, signal) {
      const path = `${pullsPath}/${number}`;
      const { title } = await request(service, { path }, Titled, signal);
      return send(service, { method: "PUT", path, body: { title: titled(title, draft) } }, signal);
    },
    async listComments(number, signal) {
      const call = { path: `${pullsPath}/${number}/notes`, query: { per_page: "100" } };
      return (await requestAll(service, call, Note, signal)).map(({ body }) => body);
    },
    comment: (number, body, signal) =>
      send(service, { method: "POST", path: `${pullsPath}/${number}/notes`, body: { body } }, signal),
  };
}

function titled(title: string, draft: boolean): string {
  return cut(titleFor(title, draft, "Draft:"), MAX_TITLE);
}

function summarise({ iid, web_url, title, draft = saysDraft(title) }: z.infer<typeof Created>): PullRequest {
  return { number: iid, url: web_url, draft };
}
