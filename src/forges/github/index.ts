import { z } from "zod";
import { forgeOfHost } from "../../protocol/forge-facts.ts";
import type { PullRequest } from "../../protocol/forges.ts";
import type { Dialect, Kind } from "../dialect.ts";
import { gitHubIssues } from "../github-shape/issues.ts";
import { gitHubShape } from "../github-shape/pulls.ts";
import { say } from "../messages.ts";
import { RateLimited, UNSTATED_WAIT_MS } from "../rate-limit.ts";
import { draftRefused, isRefusal } from "../refusal.ts";
import { detailOf, parse, request, send } from "../request.ts";
import type { Connection, Service } from "../service.ts";
import { cut } from "../text.ts";
import { gitHubFeedback } from "./feedback.ts";

const MAX_TITLE = 256;
const MAX_BODY = 65_536;

const Node = z.object({ node_id: z.string() });
const Mutated = z.object({ errors: z.array(z.object({ type: z.string().optional() })).nullish() });

export const github: Kind = {
  apiUrl: ({ host, origin }) => (forgeOfHost(host) === "github" ? `https://api.${host}` : `${origin}/api/v3`),
  gitLogin: (token) => ({ username: "x-access-token", token }),
  dialect,
};

export function gitHubService(connection: Connection): Service {
  return {
    ...connection,
    name: "GitHub",
    needs: say("forge.needs.github"),
    headers: { accept: "application/vnd.github+json", "x-github-api-version": "2022-11-28" },
  };
}

function dialect(connection: Connection): Dialect {
  const [owner] = connection.path.split("/");
  const { post, ...shared } = gitHubShape(gitHubService(connection), (branch) => ({
    head: `${owner}:${branch}`,
    per_page: "100",
  }));
  return {
    ...shared,
    feedback: gitHubFeedback(shared.service),
    issues: gitHubIssues({ ...shared.service, needs: say("forge.needs.github_issues") }, { per_page: "100" }),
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
    async setDraft(number, draft, signal) {
      const pull = await request(shared.service, { path: `${shared.pullsPath}/${number}` }, Node, signal);
      await mutateDraft(shared.service, pull.node_id, draft, signal);
    },
  };
}

/** REST cannot do this. GraphQL is beside `/api/v3`, not under it, and refuses with a 200. */
async function mutateDraft(service: Service, id: string, draft: boolean, signal: AbortSignal): Promise<void> {
  const mutation = draft ? "convertPullRequestToDraft" : "markPullRequestReadyForReview";
  const query = `mutation($id: ID!) { ${mutation}(input: { pullRequestId: $id }) { pullRequest { isDraft } } }`;
  const reply = await send(
    { ...service, apiUrl: service.apiUrl.replace(/\/v3$/, "") },
    { method: "POST", path: "/graphql", body: { query, variables: { id } } },
    signal,
  );
  const [error] = parse(service, reply, Mutated).errors ?? [];
  if (error?.type === "RATE_LIMITED") throw new RateLimited(service.name, UNSTATED_WAIT_MS);
  if (error) throw draftRefused(service, detailOf(service, reply));
}
