import { z } from "zod";
import type { Dialect, Kind } from "../dialect.ts";
import { gitHubIssues } from "../github-shape/issues.ts";
import { gitHubShape } from "../github-shape/pulls.ts";
import { say } from "../messages.ts";
import { request, send } from "../request.ts";
import type { Connection } from "../service.ts";
import { cut, titleFor } from "../text.ts";
import { giteaFeedback } from "./feedback.ts";

const API = "/api/v1";
const MAX_TITLE = 255;
/** Gitea sets no limit. This stays under the megabyte that a proxy in front of it usually allows. */
const MAX_BODY = 150_000;

const Titled = z.object({ title: z.string() });

/** Gitea and Forgejo. */
export const gitea: Kind = {
  apiUrl: ({ isHttp, origin, segments }) =>
    [origin, ...(isHttp ? segments.slice(0, -2) : [])].join("/") + API,
  completeApiUrl: (given) => (given.endsWith(API) ? given : given + API),
  gitLogin: (token) => ({ username: "oauth2", token }),
  dialect,
};

function dialect(connection: Connection): Dialect {
  const { post, ...shared } = gitHubShape(
    { ...connection, name: "Gitea", needs: say("forge.needs.gitea") },
    // Gitea cannot filter by branch, and its look-up by base and head may return an old, merged one.
    () => ({ limit: "50" }),
  );
  return {
    ...shared,
    feedback: giteaFeedback(shared.service),
    issues: gitHubIssues(shared.service, { type: "issues", limit: "50" }),
    fitBody: (body) => cut(body, MAX_BODY),
    create: ({ branch, baseBranch, title, body, draft }, signal) =>
      post({ head: branch, base: baseBranch, title: titled(title, draft), body }, signal),
    async setDraft(number, draft, signal) {
      const path = `${shared.pullsPath}/${number}`;
      const { title } = await request(shared.service, { path }, Titled, signal);
      return send(shared.service, { method: "PATCH", path, body: { title: titled(title, draft) } }, signal);
    },
  };
}

function titled(title: string, draft: boolean): string {
  return cut(titleFor(title, draft, "WIP:"), MAX_TITLE);
}
