import { z } from "zod";
import type { IssueDialect } from "../dialect.ts";
import { OptionalText, Time } from "../fields.ts";
import { request, requestAll, send, WebUrl } from "../request.ts";
import type { Service } from "../service.ts";
import { Comment, toComments } from "./feedback.ts";

const Issue = z
  .object({
    number: z.int(),
    html_url: WebUrl,
    title: z.string(),
    body: OptionalText,
    state: z.string(),
    user: z.object({ login: z.string() }).nullish(),
    created_at: Time,
    pull_request: z.object({}).nullish(),
  })
  .transform(({ number, html_url, title, body = "", state, user, created_at, pull_request }) => ({
    number,
    url: html_url,
    title,
    body,
    isOpen: state === "open",
    author: user ? { id: user.login, name: user.login } : undefined,
    postedAt: created_at,
    isPullRequest: Boolean(pull_request),
  }));

/** GitHub's issues, which Gitea and Forgejo copy. `listQuery` is what each needs for a long page of them. */
export function gitHubIssues(service: Service, listQuery: Record<string, string>): IssueDialect {
  const root = `/repos/${service.path}/issues`;
  return {
    get: (number, signal) => request(service, { path: `${root}/${number}` }, Issue, signal),
    async listChanged(since, signal) {
      const query = { ...listQuery, state: "open", since: since.replace(/\.\d+/, "") };
      const changed = await requestAll(service, { path: root, query }, Issue, signal);
      return changed.filter(({ isPullRequest }) => !isPullRequest);
    },
    async listComments(number, signal) {
      const call = { path: `${root}/${number}/comments`, query: { per_page: "100" } };
      return (await requestAll(service, call, Comment, signal)).flatMap((comment) =>
        toComments("conversation", comment, comment.created_at, { id: String(comment.id) }),
      );
    },
    comment: (number, body, signal) =>
      send(service, { method: "POST", path: `${root}/${number}/comments`, body: { body } }, signal),
    editComment: (_number, id, body, signal) =>
      send(service, { method: "PATCH", path: `${root}/comments/${id}`, body: { body } }, signal),
  };
}
