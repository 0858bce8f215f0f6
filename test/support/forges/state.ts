import type { IncomingHttpHeaders } from "node:http";

export const REPOSITORY = "acme/widgets";

export interface RecordedPullRequest {
  number: number;
  title: string;
  body: string;
  branch: string;
  baseBranch: string;
  draft: boolean;
  state: "open" | "merged" | "closed";
  comments: string[];
  /** `owner/name`, when the branch is in a fork. */
  fork?: string;
  reviewers?: string[];
}

/** The people and the bot that every forge under test knows. `reviewer` and `linter` may push. */
export type Account = "reviewer" | "reader" | "linter";

/** What someone says on a pull request. */
export interface Remark {
  by: Account;
  body: string;
  /** In the conversation unless given. */
  on?: "review" | { path: string; line: number; removed?: boolean };
  /** Part of a review that is not submitted yet. */
  pending?: boolean;
}

export interface RecordedRemark extends Remark {
  number: number;
  at: string;
  /** The id of the remark whose thread it is in. */
  replyTo?: number;
}

export interface RecordedIssue {
  number: number;
  title: string;
  body: string;
  by: Account;
  at: string;
  state: "open" | "closed";
  /** On GitLab. */
  confidential?: boolean;
  /** With those that were written with the token. */
  comments: { by: Account; body: string; at: string; internal?: boolean }[];
}

export interface Job {
  name: string;
  state: "pending" | "success" | "failure";
  description?: string;
}

export interface RecordedJob extends Job {
  commit: string;
  at: string;
  /** On GitHub, a check run and not a commit status. */
  checkRun?: boolean;
  /** Makes it a job of the forge's own CI. */
  log?: string;
}

/** What a test may read and change on a stand-in. */
export interface ForgeState {
  /** What the API and git accept from now on. On Bitbucket, `email:token` makes it an API token. */
  token: string;
  /** False makes the API treat the token as one with read scopes only. */
  tokenMayWrite: boolean;
  pullRequests: RecordedPullRequest[];
  issues: RecordedIssue[];
  /** What others said. `comments` on a pull request holds what was said with the token. */
  remarks: RecordedRemark[];
  /** Every report from CI, oldest first. */
  jobs: RecordedJob[];
  /** The quick actions that GitLab would have run. */
  quickActions: string[];
  /** GitLab can take a while to see a pushed branch. It turns down this many more merge requests for that. */
  branchLag?: number;
  /** What a fine-grained token was not given. On GitHub, that is one that starts with `github_pat_`. */
  withheld?: "repository" | "actions" | "issues";
  /** Only GitHub has repositories without drafts. */
  draftsSupported: boolean;
  pullRequestsEnabled: boolean;
  /** On GitLab, where it is otherwise private. */
  visibility?: "internal" | "public";
  /** The longest page of any list. */
  maxPageSize: number;
}

export interface Call {
  method: string;
  url: URL;
  /** What follows the repository's own address in the API. */
  route: string;
  headers: IncomingHttpHeaders;
  body: Record<string, unknown>;
}

export interface Reply {
  status: number;
  body?: unknown;
  headers?: Record<string, string>;
}

export interface Site {
  state: ForgeState;
  hasBranch(branch: unknown): branch is string;
  headOf(branch: string): string;
  hasCommitsBetween(baseBranch: string, branch: string): boolean;
  /** A redirect to where a job's log is kept, on another host. */
  logOf(job: number): Reply | undefined;
}

/** One forge's wire format and rules. */
export interface Personality {
  apiPath: string;
  repositoryRoute: string;
  accepts(headers: IncomingHttpHeaders, token: string): boolean;
  error(status: number, message: string): Reply;
  /** Undefined for an unknown route. */
  answer(call: Call, site: Site): Reply | undefined;
  /** For the routes that are not under the repository's address. Here `route` follows `apiPath`. */
  answerElsewhere?(call: Call, site: Site): Reply | undefined;
  /** For `/api/graphql`. */
  answerGraphQl?(call: Omit<Call, "route">, site: Site): Reply;
}

export function addPullRequest(
  state: ForgeState,
  fields: Pick<RecordedPullRequest, "title" | "body" | "branch" | "baseBranch" | "draft">,
  numberedWith: readonly RecordedIssue[] = [],
): RecordedPullRequest {
  const number = nextNumber([...state.pullRequests, ...numberedWith]);
  const pull: RecordedPullRequest = { number, ...fields, state: "open", comments: [] };
  state.pullRequests.push(pull);
  return pull;
}

export function nextNumber(taken: readonly { number: number }[]): number {
  return Math.max(0, ...taken.map(({ number }) => number)) + 1;
}

/** Forges allow a branch one open pull request for each base. */
export function duplicateOf(
  state: ForgeState,
  branch: string,
  baseBranch: string,
): RecordedPullRequest | undefined {
  return state.pullRequests.find(
    (pull) => pull.state === "open" && !pull.fork && pull.branch === branch && pull.baseBranch === baseBranch,
  );
}

/** Turns `GET /pulls/7` into the action `GET /pulls/:n` and pull request 7. */
export function resolve(call: Call, state: ForgeState): { action: string; pull?: RecordedPullRequest } {
  const number = Number(call.route.match(/\d+/)?.[0]);
  return {
    action: `${call.method} ${call.route.replace(/(?<=\/)\d+(?=\/|$)/g, ":n") || "/"}`,
    pull: state.pullRequests.find((pull) => pull.number === number),
  };
}

export function pageOf<T>(items: T[], { url }: Call, size: number): { values: T[]; next?: string } {
  const page = Number(url.searchParams.get("page") ?? 1);
  const next = new URL(url);
  next.searchParams.set("page", String(page + 1));
  return {
    values: items.slice((page - 1) * size, page * size),
    next: page * size < items.length ? next.href : undefined,
  };
}

/** A page in GitHub's and GitLab's manner. */
export function linkedPage(items: unknown[], call: Call, state: ForgeState): Reply {
  const size = Math.min(Number(call.url.searchParams.get("per_page") ?? 20), state.maxPageSize);
  const { values, next } = pageOf(items, call, size);
  return { status: 200, body: values, headers: next ? { link: `<${next}>; rel="next"` } : {} };
}

export function isText(value: unknown, limit: number): value is string {
  return typeof value === "string" && [...value].length <= limit;
}
