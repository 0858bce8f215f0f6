import type { ForgeKind, PullRequest } from "../protocol/forges.ts";
import type { Message } from "../protocol/message.ts";
import type { GitHubApp } from "../protocol/settings.ts";

export interface ForgeConfig {
  kind: ForgeKind;
  /** The repository's git address: http(s), ssh or a local path. */
  url: string;
  /** Its path on the forge, where that is known and need not be read from the address. */
  path?: string;
  apiUrl?: string;
  token?: string;
  githubApp?: GitHubApp;
  /** The API is reached only at a public address. */
  publicOnly?: boolean;
}

export interface NewPullRequest {
  branch: string;
  baseBranch: string;
  title: string;
  body: string;
  draft: boolean;
}

export interface FoundPullRequest extends PullRequest {
  state: "open" | "merged" | "closed";
  title: string;
  body: string;
  fromFork: boolean;
  branch: string | undefined;
  baseBranch: string | undefined;
  /** The branch's latest commit. Bitbucket abbreviates it, and GitLab does not know it at first. */
  head: string | undefined;
}

export interface Author {
  /** What the forge's API knows them by. */
  id: string;
  name: string;
}

export interface Issue {
  number: number;
  url: string;
  title: string;
  body: string;
  isOpen: boolean;
  /** Closed to people who can read the repository's pull requests. */
  isConfidential?: boolean;
  /** Undefined once the account is deleted. */
  author: Author | undefined;
  /** In the form of `Date.toISOString`. */
  postedAt: string;
}

/** A number, `#12`, `owner/name#12`, or the address of its page. */
export type Reference = number | string;

/** A comment of Ridealong's own. It is found again by its key, and is never listed among people's. */
export interface OwnComment {
  key: string;
  body: string;
}

/** A comment on a line, in a review's body, or in the conversation of a pull request or an issue. */
export interface ReviewComment {
  /** Unique within its pull request. */
  id: string;
  author: Author;
  body: string;
  /** When others could first read it, in the form of `Date.toISOString`. */
  postedAt: string;
  place?: { path: string; line?: number; removed: boolean };
  /** The commit whose numbers `place` goes by, where the forge tells. */
  commit?: string;
  /** What a reply to it is addressed to, where the listing tells. */
  thread?: string;
}

/** A check run or a commit status. */
export interface CiJob {
  name: string;
  /** `settled` is every end but failure: passed, skipped, cancelled or allowed to fail. */
  state: "pending" | "failed" | "settled";
  /** In the form of `Date.toISOString`. */
  endedAt?: string;
  detail?: string;
  url?: string;
}

export interface JobLog {
  name: string;
  /** The end of the log, as the forge serves it. */
  read(): Promise<string>;
}

/** What people and CI say about a pull request. */
export interface FeedbackSource {
  /** Leaves out reviews that are not submitted yet, and the forge's own notes. */
  listReviewComments(number: number, signal: AbortSignal): Promise<ReviewComment[]>;
  /** Whether the author is a person, not a bot, who may push to the repository. */
  isWriter(author: Author, signal: AbortSignal): Promise<boolean>;
  /** The latest attempt of each job. */
  listCiJobs(commit: string, signal: AbortSignal): Promise<CiJob[]>;
  /** Of the jobs that failed in the forge's own CI. */
  listFailedLogs(commit: string, signal: AbortSignal): Promise<JobLog[]>;
}

export interface Issues {
  /** Refuses a pull request, and what is in another repository. */
  find(reference: Reference, signal: AbortSignal): Promise<Issue>;
  /** The open issues that were written or commented on since then. */
  listChanged(since: string, signal: AbortSignal): Promise<Issue[]>;
  /** Oldest first. */
  listComments(number: number, signal: AbortSignal): Promise<ReviewComment[]>;
  /** Comments, or rewrites the comment with this key. */
  keepComment(number: number, comment: OwnComment, signal: AbortSignal): Promise<void>;
}

export type Opening =
  | { opened: true; pullRequest: PullRequest }
  /** The forge understood and said no, so asking again will not help. */
  | { opened: false; reason: Message };

/** One repository on one forge. Every method rejects with a `Problem` free of the token. */
export interface Forge extends FeedbackSource {
  /** Resolves when the token may open pull requests. Creates nothing. */
  checkAccess(signal: AbortSignal): Promise<void>;
  getPullRequest(number: number, signal: AbortSignal): Promise<FoundPullRequest>;
  /** For what a person typed. Refuses an issue, and what is in another repository. */
  findPullRequest(reference: Reference, signal: AbortSignal): Promise<FoundPullRequest>;
  /** The open pull request from this branch of the repository, if there is one. */
  pullRequestOf(branch: string, signal: AbortSignal): Promise<PullRequest | undefined>;
  /** Looks before it creates, so a repeat adopts the branch's pull request. Cuts long text. */
  openPullRequest(request: NewPullRequest, signal: AbortSignal): Promise<Opening>;
  setBody(number: number, body: string, signal: AbortSignal): Promise<void>;
  /** Resolves only once the pull request is as asked, which it may have been already. */
  setDraft(number: number, draft: boolean, signal: AbortSignal): Promise<void>;
  /** Comments unless a comment with this key is already there. */
  commentOnce(number: number, comment: OwnComment, signal: AbortSignal): Promise<void>;
  /**
   * The same, in the thread of the review comment `to`, unless that was deleted. One that has no thread is answered in
   * the conversation, under `quote`.
   */
  replyOnce(
    number: number,
    reply: OwnComment & { to: string; quote: string },
    signal: AbortSignal,
  ): Promise<void>;
  /** Throws a `Problem` where the forge has none. */
  issues(): Issues;
}
