import { accountOf, TOKEN_OWNER } from "./feedback/accounts.ts";
import { userOf } from "./feedback/github.ts";
import {
  type Call,
  type ForgeState,
  linkedPage,
  REPOSITORY,
  type RecordedIssue,
  type Reply,
  resolve,
} from "./state.ts";

/** Comments' ids are unique in the repository. */
const IDS_PER_ISSUE = 10_000;

export function gitHubIssues(call: Call, state: ForgeState): Reply | undefined {
  const { action, pull } = resolve(call, state);
  if (!call.route.startsWith("/issues") || (pull && action.includes("/comments"))) return undefined;
  if (state.withheld === "issues")
    return { status: 403, body: { message: "Resource not accessible by personal access token" } };
  const show = ({ number, title, body, by, at, state }: RecordedIssue, kind = "issues") => ({
    number,
    html_url: `${call.url.origin}/${REPOSITORY}/${kind}/${number}`,
    title,
    body: body || null,
    state,
    user: userOf(by),
    created_at: at,
  });
  // Every pull request is an issue too, and its conversation is listed with theirs.
  const pulls = state.pullRequests.map(({ number, title, body }) => ({
    ...show(
      { number, title, body, by: TOKEN_OWNER, at: new Date().toISOString(), state: "open", comments: [] },
      "pull",
    ),
    pull_request: { url: `${call.url.origin}/pulls/${number}` },
  }));
  const issue = issueIn(call, state);
  switch (action) {
    case "GET /issues": {
      const changed = changedSince(
        state,
        call.url.searchParams.get("since"),
        call.url.searchParams.get("state") !== "all",
      );
      return linkedPage([...changed.map((each) => show(each)), ...pulls], call, state);
    }
    case "GET /issues/:n": {
      const body = issue ? show(issue) : pulls.find(({ number }) => number === pull?.number);
      return body && { status: 200, body };
    }
    case "GET /issues/:n/comments":
      return (
        issue &&
        linkedPage(
          commentsOf(issue).map(({ id, body, by, at }) => ({ id, body, user: userOf(by), created_at: at })),
          call,
          state,
        )
      );
    case "POST /issues/:n/comments":
      return issue && comment(issue, call.body.body);
    case "PATCH /issues/comments/:n":
      return edit(call, state, call.body.body);
    default:
      return undefined;
  }
}

/** `body` is the request's, once its quick actions have run. */
export function gitLabIssues(call: Call, state: ForgeState, body: unknown): Reply | undefined {
  if (!call.route.startsWith("/issues")) return undefined;
  if (state.withheld === "issues") return { status: 403, body: { message: "403 Forbidden" } };
  const author = (username: RecordedIssue["by"]) => ({ id: accountOf(username).id, username });
  const show = ({ number, title, body, by, at, state, confidential = false }: RecordedIssue) => ({
    confidential,
    id: 9000 + number,
    iid: number,
    web_url: `${call.url.origin}/${REPOSITORY}/-/issues/${number}`,
    title,
    description: body || null,
    state: state === "open" ? "opened" : state,
    author: author(by),
    created_at: at,
  });
  const { searchParams } = call.url;
  const issue = issueIn(call, state);
  switch (resolve(call, state).action) {
    case "GET /issues":
      return linkedPage(
        changedSince(state, searchParams.get("updated_after"), searchParams.get("state") === "opened").map(
          show,
        ),
        call,
        state,
      );
    case "GET /issues/:n":
      return issue && { status: 200, body: show(issue) };
    case "GET /issues/:n/notes": {
      const notes = (issue ? commentsOf(issue) : []).map(({ id, body, by, at, internal = false }) => ({
        id,
        body,
        system: false,
        internal,
        author: author(by),
        created_at: at,
      }));
      return issue && linkedPage(searchParams.get("sort") === "asc" ? notes : notes.reverse(), call, state);
    }
    case "POST /issues/:n/notes":
      return issue && comment(issue, body);
    case "PUT /issues/:n/notes/:n":
      return issue && edit(call, state, body);
    default:
      return undefined;
  }
}

/** What GitHub and GitLab do when a pull request is merged into the default branch. */
export function closeIssues(state: ForgeState, description: string): void {
  for (const [, number] of description.matchAll(/\b(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?):? #(\d+)/gi))
    for (const issue of state.issues) if (issue.number === Number(number)) issue.state = "closed";
}

function issueIn({ route }: Call, { issues }: ForgeState): RecordedIssue | undefined {
  return issues.find(({ number }) => route.split("/")[2] === String(number));
}

function changedSince({ issues }: ForgeState, since: string | null, onlyOpen: boolean): RecordedIssue[] {
  return issues.filter(
    (issue) =>
      (!onlyOpen || issue.state === "open") &&
      [issue, ...issue.comments].some(({ at }) => !since || Date.parse(at) >= Date.parse(since)),
  );
}

function commentsOf({ number, comments }: RecordedIssue) {
  return comments.map((each, index) => ({ ...each, id: number * IDS_PER_ISSUE + index }));
}

function comment(issue: RecordedIssue, body: unknown): Reply {
  if (typeof body !== "string" || !body) return { status: 422, body: { message: "body is missing" } };
  issue.comments.push({ by: TOKEN_OWNER, body, at: new Date().toISOString() });
  return { status: 201, body: commentsOf(issue).at(-1) };
}

function edit({ route }: Call, { issues }: ForgeState, body: unknown): Reply | undefined {
  const id = Number(route.split("/").at(-1));
  const found = issues.find(({ number }) => number === Math.floor(id / IDS_PER_ISSUE))?.comments[
    id % IDS_PER_ISSUE
  ];
  if (!found || typeof body !== "string") return undefined;
  if (found.by !== TOKEN_OWNER) return { status: 403, body: { message: "Forbidden" } };
  found.body = body;
  return { status: 200, body: { id, body } };
}
