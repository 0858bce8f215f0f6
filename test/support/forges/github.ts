import { gitHubFeedback } from "./feedback/github.ts";
import { gitHubIssues } from "./issues.ts";
import {
  addPullRequest,
  type Call,
  duplicateOf,
  isText,
  linkedPage,
  type Personality,
  REPOSITORY,
  type RecordedPullRequest,
  type Reply,
  resolve,
  type Site,
} from "./state.ts";

const MAX_BODY = 65_536;
const BODY_TOO_LONG = {
  field: "body",
  code: "custom",
  message: "body is too long (maximum is 65536 characters)",
};

const DRAFT_MUTATION =
  /^mutation\(\$id: ID!\) \{ (convertPullRequestToDraft|markPullRequestReadyForReview)\(input: \{ pullRequestId: \$id \}\) \{ pullRequest \{ isDraft \} \} \}$/;

export const gitHub: Personality = {
  apiPath: "/api/v3",
  repositoryRoute: `/repos/${REPOSITORY}`,
  accepts: (headers, token) => headers.authorization === `Bearer ${token}`,
  error: (status, message) => ({ status, body: { message } }),
  answerGraphQl({ method, body }, { state }) {
    const mutation = DRAFT_MUTATION.exec(String(body.query))?.[1];
    const refuse = (type: string, message: string): Reply => ({
      status: 200,
      body: { data: null, errors: [{ type, message }] },
    });
    if (method !== "POST" || !mutation) return refuse("UNPROCESSABLE", "Parse error");
    const pull = state.pullRequests.find((each) => nodeIdOf(each) === Object(body.variables).id);
    const draft = mutation === "convertPullRequestToDraft";
    if (!pull) return refuse("NOT_FOUND", "Could not resolve to a node with that global id");
    if (!state.tokenMayWrite) return refuse("FORBIDDEN", "Resource not accessible by personal access token");
    if (pull.state !== "open") return refuse("UNPROCESSABLE", "The pull request is closed");
    if (draft && !state.draftsSupported) return refuse("UNPROCESSABLE", "Drafts are not supported here");
    pull.draft = draft;
    return { status: 200, body: { data: { [mutation]: { pullRequest: { isDraft: draft } } } } };
  },
  answer(call, site) {
    const { state } = site;
    const { action, pull } = resolve(call, state);
    if (!call.headers["user-agent"]) return gitHub.error(403, "Requests must have a User-Agent header");
    if (action === "GET /") {
      const permissions = { pull: true, push: true };
      return {
        status: 200,
        body: { full_name: REPOSITORY, has_pull_requests: state.pullRequestsEnabled, permissions },
      };
    }
    if (!state.pullRequestsEnabled) return undefined;
    if (action === "GET /pulls") return list(call, site);
    if (action === "POST /pulls") return create(call, site);
    const feedback = gitHubIssues(call, state) ?? gitHubFeedback(call, site);
    if (feedback || !pull) return feedback;

    const { body } = call.body;
    switch (action) {
      case "GET /pulls/:n": {
        const shown = show(pull, call);
        const head = { ...shown.head, sha: site.headOf(pull.branch) };
        return { status: 200, body: { ...shown, head, merged: pull.state === "merged" } };
      }
      case "PATCH /pulls/:n":
        if (!isText(body, MAX_BODY)) return invalid(BODY_TOO_LONG);
        pull.body = body;
        return { status: 200, body: show(pull, call) };
      case "POST /issues/:n/comments":
        if (!isText(body, MAX_BODY)) return invalid(BODY_TOO_LONG);
        return { status: 201, body: { id: pull.comments.push(body), body } };
      default:
        return undefined;
    }
  },
};

function list(call: Call, { state }: Site): Reply {
  const wanted = call.url.searchParams.get("state") ?? "open";
  const head = call.url.searchParams.get("head");
  const pulls = state.pullRequests
    .map((pull) => show(pull, call))
    .filter((pull) => wanted === "all" || pull.state === wanted)
    // Without `owner:` the filter is ignored.
    .filter((pull) => !head?.includes(":") || pull.head.label === head);
  return linkedPage(pulls.reverse(), call, state);
}

function create(call: Call, site: Site): Reply {
  const { title, head, base, body = "", draft = false } = call.body;
  if (!site.hasBranch(base)) return invalid({ field: "base", code: "invalid" });
  if (!site.hasBranch(head)) return invalid({ field: "head", code: "invalid" });
  if (!title) return invalid({ field: "title", code: "missing_field" });
  if (!isText(title, 256)) {
    return invalid({
      field: "title",
      code: "custom",
      message: "title is too long (maximum is 256 characters)",
    });
  }
  if (!isText(body, MAX_BODY)) return invalid(BODY_TOO_LONG);
  if (draft && !site.state.draftsSupported) {
    return gitHub.error(422, "Draft pull requests are not supported in this repository.");
  }
  if (duplicateOf(site.state, head, base)) {
    return invalid({ code: "custom", message: `A pull request already exists for acme:${head}.` });
  }
  if (!site.hasCommitsBetween(base, head)) {
    return invalid({ code: "custom", message: `No commits between ${base} and ${head}` });
  }
  const pull = addPullRequest(
    site.state,
    {
      title,
      body,
      branch: head,
      baseBranch: base,
      draft: draft === true,
    },
    site.state.issues,
  );
  return { status: 201, body: show(pull, call) };
}

function invalid(error: object): Reply {
  return {
    status: 422,
    body: { message: "Validation Failed", errors: [{ resource: "PullRequest", ...error }] },
  };
}

function nodeIdOf({ number }: RecordedPullRequest): string {
  return `PR_${btoa(`pull ${number}`)}`;
}

function show(pull: RecordedPullRequest, { url }: Call) {
  const source = pull.fork ?? REPOSITORY;
  return {
    id: 9000 + pull.number,
    node_id: nodeIdOf(pull),
    number: pull.number,
    html_url: `${url.origin}/${REPOSITORY}/pull/${pull.number}`,
    title: pull.title,
    body: pull.body || null,
    draft: pull.draft,
    state: pull.state === "open" ? "open" : "closed",
    merged_at: pull.state === "merged" ? "2026-01-01T00:00:00Z" : null,
    head: { ref: pull.branch, label: `${source.split("/")[0]}:${pull.branch}`, repo: { full_name: source } },
    base: { ref: pull.baseBranch, repo: { full_name: REPOSITORY } },
  };
}
