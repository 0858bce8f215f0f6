import { gitLabFeedback, gitLabUser } from "./feedback/gitlab.ts";
import { gitLabIssues } from "./issues.ts";
import {
  addPullRequest,
  type Call,
  duplicateOf,
  type ForgeState,
  isText,
  linkedPage,
  type Personality,
  REPOSITORY,
  type RecordedPullRequest,
  type Reply,
  resolve,
  type Site,
} from "./state.ts";

const PROJECT_ID = 42;
const DRAFT_TITLE = /^\s*(draft:|\[draft\]|\(draft\))/i;

export const gitLab: Personality = {
  apiPath: "/api/v4",
  repositoryRoute: `/projects/${encodeURIComponent(REPOSITORY)}`,
  accepts: (headers, token) =>
    headers.authorization === `Bearer ${token}` || headers["private-token"] === token,
  error: (status, message) => ({ status, body: { message } }),
  answerElsewhere: gitLabUser,
  answer(call, site) {
    const { state } = site;
    const { action, pull } = resolve(call, state);
    if (action === "GET /") return { status: 200, body: project(state) };
    if (!state.pullRequestsEnabled) return gitLab.error(403, "403 Forbidden");
    if (action === "GET /merge_requests") return list(call, site);
    if (action === "POST /merge_requests") return create(call, site);
    const { description, title } = call.body;
    const body = typeof call.body.body === "string" ? runQuickActions(call.body.body, state) : undefined;
    const feedback = gitLabIssues(call, state, body) ?? gitLabFeedback(call, site, body);
    if (feedback || !pull) return feedback;

    switch (action) {
      case "GET /merge_requests/:n":
        return { status: 200, body: { ...show(pull, call), sha: site.headOf(pull.branch) } };
      case "PUT /merge_requests/:n":
        // There is no `draft` field: the title decides.
        if (description === undefined && !title)
          return gitLab.error(400, "At least one parameter must be given");
        if (description !== undefined && !fits(description)) return tooLong("description");
        if (title !== undefined && !isText(title, 255)) return tooLong("title");
        if (description !== undefined) pull.body = runQuickActions(description, state);
        if (title) Object.assign(pull, { title, draft: DRAFT_TITLE.test(title) });
        return { status: 200, body: show(pull, call) };
      case "POST /merge_requests/:n/notes":
        if (!fits(body)) return tooLong("note");
        return { status: 201, body: { id: pull.comments.push(body), body } };
      default:
        return undefined;
    }
  },
};

function project(state: ForgeState) {
  return {
    id: PROJECT_ID,
    visibility: state.visibility ?? "private",
    merge_requests_access_level: state.pullRequestsEnabled ? "enabled" : "disabled",
    permissions: { project_access: { access_level: 30 }, group_access: null },
  };
}

function list(call: Call, { state }: Site): Reply {
  const wanted = call.url.searchParams.get("state") ?? "all";
  const branch = call.url.searchParams.get("source_branch");
  const pulls = state.pullRequests
    .map((pull) => show(pull, call))
    .filter(
      (pull) => (wanted === "all" || pull.state === wanted) && (!branch || pull.source_branch === branch),
    );
  return linkedPage(pulls.reverse(), call, state);
}

function create(call: Call, site: Site): Reply {
  const { title, source_branch: branch, target_branch: baseBranch, description = "" } = call.body;
  const missing = ["title", "source_branch", "target_branch"].filter((field) => !call.body[field]);
  if (missing.length > 0)
    return { status: 400, body: { error: missing.map((field) => `${field} is missing`).join(", ") } };
  if (!isText(title, 255)) return tooLong("title");
  if (!fits(description)) return tooLong("description");
  if (!site.hasBranch(branch) || (site.state.branchLag && site.state.branchLag--))
    return { status: 400, body: { message: { source_branch: ["does not exist"] } } };
  if (!site.hasBranch(baseBranch))
    return { status: 400, body: { message: { target_branch: ["does not exist"] } } };

  const duplicate = duplicateOf(site.state, branch, baseBranch);
  if (duplicate) {
    const message = [
      `Another open merge request already exists for this source branch: !${duplicate.number}`,
    ];
    return { status: 409, body: { message } };
  }
  const body = runQuickActions(description, site.state);
  const pull = addPullRequest(site.state, {
    title,
    body,
    branch,
    baseBranch,
    draft: DRAFT_TITLE.test(title),
  });
  return { status: 201, body: show(pull, call) };
}

/** Stricter than GitLab, which skips code blocks and words that it does not know. */
function runQuickActions(text: string, state: ForgeState): string {
  return text
    .replaceAll("\r", "")
    .trim()
    .replace(/^\/\w+(?: .*|\s*)$/gm, (line) => {
      state.quickActions.push(line.trim());
      return "";
    });
}

function fits(text: unknown): text is string {
  return typeof text === "string" && Buffer.byteLength(text) <= 1_048_576;
}

function tooLong(field: string): Reply {
  return { status: 400, body: { message: { [field]: ["is too long"] } } };
}

function show(pull: RecordedPullRequest, { url }: Call) {
  return {
    id: 9000 + pull.number,
    iid: pull.number,
    web_url: `${url.origin}/${REPOSITORY}/-/merge_requests/${pull.number}`,
    title: pull.title,
    description: pull.body || null,
    draft: pull.draft,
    state: pull.state === "open" ? "opened" : pull.state,
    source_branch: pull.branch,
    target_branch: pull.baseBranch,
    source_project_id: pull.fork ? PROJECT_ID + 1 : PROJECT_ID,
    target_project_id: PROJECT_ID,
  };
}
