import type { PullRequest } from "../protocol/forges.ts";
import type { Dialect } from "./dialect.ts";
import { gitHubFeedback } from "./feedback/github.ts";
import { gitHubShape } from "./github-shape.ts";
import { isRefusal } from "./refusal.ts";
import type { Connection } from "./service.ts";
import { cut } from "./text.ts";

const MAX_TITLE = 256;
const MAX_BODY = 65_536;

export function gitHub(connection: Connection): Dialect {
  const [owner] = connection.path.split("/");
  const { post, ...shared } = gitHubShape(
    {
      ...connection,
      name: "GitHub",
      needs: "read and write access to Contents and Pull requests, or the repo scope for a classic token",
      headers: { accept: "application/vnd.github+json", "x-github-api-version": "2022-11-28" },
    },
    (branch) => ({ head: `${owner}:${branch}`, per_page: "100" }),
  );
  return {
    ...shared,
    feedback: gitHubFeedback(shared.service),
    fitBody: (body) => cut(body, MAX_BODY),
    isFinalRefusal: (error) => isRefusal(error, 422, /no commits between/i),
    async create(pull, signal) {
      const create = (title: string, draft: boolean): Promise<PullRequest> =>
        post(
          { head: pull.branch, base: pull.baseBranch, title: cut(title, MAX_TITLE), body: pull.body, draft },
          signal,
        );
      try {
        return await create(pull.title, pull.draft);
      } catch (error) {
        if (!isRefusal(error, 422, /draft pull requests are not supported/i)) throw error;
        return create(`[Draft] ${pull.title}`, false);
      }
    },
  };
}
