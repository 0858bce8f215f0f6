import { z } from "zod";
import type { Dialect } from "./dialect.ts";
import { giteaFeedback } from "./feedback/gitea.ts";
import { gitHubShape } from "./github-shape.ts";
import { gitHubIssues } from "./issues/github-shape.ts";
import { say } from "./messages.ts";
import { request, send } from "./request.ts";
import type { Connection } from "./service.ts";
import { cut, titleFor } from "./text.ts";

const MAX_TITLE = 255;
/** Gitea sets no limit. This stays under the megabyte that a proxy in front of it usually allows. */
const MAX_BODY = 150_000;

const Titled = z.object({ title: z.string() });

/** Gitea and Forgejo. */
export function gitea(connection: Connection): Dialect {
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
