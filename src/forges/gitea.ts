import type { Dialect } from "./dialect.ts";
import { giteaFeedback } from "./feedback/gitea.ts";
import { gitHubShape } from "./github-shape.ts";
import type { Connection } from "./service.ts";
import { cut } from "./text.ts";

const MAX_TITLE = 255;
/** Gitea sets no limit. This stays under the megabyte that a proxy in front of it usually allows. */
const MAX_BODY = 150_000;

/** Gitea and Forgejo. */
export function gitea(connection: Connection): Dialect {
  const { post, ...shared } = gitHubShape(
    { ...connection, name: "Gitea", needs: "the write:repository and write:issue scopes" },
    // Gitea cannot filter by branch, and its look-up by base and head may return an old, merged one.
    () => ({ limit: "50" }),
  );
  return {
    ...shared,
    feedback: giteaFeedback(shared.service),
    fitBody: (body) => cut(body, MAX_BODY),
    create: ({ branch, baseBranch, title, body, draft }, signal) =>
      post(
        { head: branch, base: baseBranch, title: cut(draft ? `WIP: ${title}` : title, MAX_TITLE), body },
        signal,
      ),
  };
}
