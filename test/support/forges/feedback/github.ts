import {
  type Account,
  type Call,
  type ForgeState,
  linkedPage,
  type RecordedJob,
  type Reply,
  resolve,
  type Site,
} from "../state.ts";
import {
  ACCOUNTS,
  accountOf,
  jobsOn,
  latestOf,
  lineOf,
  type NumberedJob,
  remarksOn,
  replyTo,
} from "./accounts.ts";

const NOT_ACCESSIBLE = { status: 403, body: { message: "Resource not accessible by personal access token" } };
/** Each job has a workflow run of its own, whose id is this much higher. */
const WORKFLOW_IDS = 5_000;

export function gitHubFeedback(call: Call, { state, logOf }: Site): Reply | undefined {
  const { action, pull } = resolve(call, state);
  const id = Number(call.route.split("/").at(-2));
  if (pull && action === "POST /pulls/:n/comments/:n/replies") {
    const asked = remarksOn(state, pull).find((remark) => remark.id === id);
    // Replies to replies are not supported.
    if (!asked || !lineOf(asked) || asked.replyTo) return undefined;
    replyTo(state, pull, id, String(call.body.body));
    return { status: 201, body: {} };
  }
  if (call.method !== "GET") return undefined;
  if (call.route.startsWith("/actions/") && state.withheld === "actions") return NOT_ACCESSIBLE;
  if (action === "GET /actions/jobs/:n/logs") return logOf(id);
  if (action === "GET /actions/runs/:n/jobs") {
    const job = state.jobs[id - WORKFLOW_IDS - 1];
    return (
      job && { status: 200, body: { total_count: 1, jobs: [{ ...checkRun(job), id: id - WORKFLOW_IDS }] } }
    );
  }
  const [, login] = call.route.match(/^\/collaborators\/([^/]+)\/permission$/) ?? [];
  if (login) {
    const account = ACCOUNTS.find(({ name }) => userOf(name).login === decodeURIComponent(login));
    if (!account) return { status: 404, body: { message: `${login} is not a user` } };
    return { status: 200, body: { permission: account.writes ? "write" : "read" } };
  }
  if (call.route === "/actions/runs") {
    const jobs = jobsOn(state, call.url.searchParams.get("head_sha") ?? "").filter((job) => job.checkRun);
    const page = linkedPage(latestOf(jobs).map(workflowRun), call, state);
    return { ...page, body: { workflow_runs: page.body } };
  }
  const [, commit, kind] = call.route.match(/^\/commits\/(\w+)\/(statuses|check-runs)$/) ?? [];
  if (!commit) return comments(call, state);

  const jobs = jobsOn(state, commit);
  if (kind === "statuses")
    return linkedPage(
      jobs
        .filter((job) => !job.checkRun)
        .map(status)
        .reverse(),
      call,
      state,
    );
  if (state.token.startsWith("github_pat_")) return NOT_ACCESSIBLE;
  const checkRuns = latestOf(jobs.filter((job) => job.checkRun)).map(checkRun);
  const page = linkedPage(checkRuns, call, state);
  return { ...page, body: { total_count: checkRuns.length, check_runs: page.body } };
}

function comments(call: Call, state: ForgeState): Reply | undefined {
  const { action, pull } = resolve(call, state);
  const listed = (pull ? remarksOn(state, pull) : []).flatMap((remark): object[] => {
    const { id, body, at, on, pending } = remark;
    const written = { id, body, user: userOf(remark.by) };
    const place = lineOf(remark);
    if (action === "GET /issues/:n/comments") return on ? [] : [{ ...written, created_at: at }];
    if (action === "GET /pulls/:n/reviews") {
      const progress = pending ? { state: "PENDING" } : { state: "COMMENTED", submitted_at: at };
      // A comment on a line always belongs to a review, which then has an empty body.
      return on ? [{ ...written, body: place ? "" : body, ...progress }] : [];
    }
    if (!place) return [];
    const { path, line, removed } = place;
    const side = removed ? "LEFT" : "RIGHT";
    return [
      {
        ...written,
        created_at: at,
        pull_request_review_id: id,
        path,
        line,
        original_line: line,
        side,
        in_reply_to_id: remark.replyTo,
      },
    ];
  });
  const isListing = /^GET \/(issues\/:n\/comments|pulls\/:n\/(comments|reviews))$/.test(action);
  return pull && isListing ? linkedPage(listed, call, state) : undefined;
}

export function userOf(name: Account) {
  return accountOf(name).bot ? { login: `${name}[bot]`, type: "Bot" } : { login: name, type: "User" };
}

function status({ name, state, description, at }: RecordedJob, index: number) {
  return {
    id: index + 1,
    context: name,
    state,
    description: description ?? null,
    target_url: null,
    updated_at: at,
  };
}

function workflowRun(job: NumberedJob) {
  const { name, status, conclusion, html_url } = checkRun(job);
  return { id: WORKFLOW_IDS + job.id, name, status, conclusion, html_url, updated_at: job.at };
}

function checkRun({ name, state, description, at }: RecordedJob) {
  const progress =
    state === "pending"
      ? { status: "in_progress", conclusion: null, completed_at: null }
      : { status: "completed", conclusion: state, completed_at: at };
  return { name, ...progress, html_url: null, output: { title: description ?? null, summary: null } };
}
