import type { PullRequest } from "../protocol/forges.ts";
import type { FeedbackSource, FoundPullRequest, Issue, NewPullRequest, ReviewComment } from "./forge.ts";
import type { Connection, Credentials, Service } from "./service.ts";

/** All that differs between forges. */
export interface Kind {
  /** Where the API is, unless the settings say. */
  apiUrl(remote: Remote): string;
  /** Adds what people leave out of the API's address. It comes without a trailing slash. */
  completeApiUrl?(given: string): string;
  /** By default, the last two segments. `given` is the path, where a connector has named it. */
  repositoryPath?(remote: Remote, apiUrl: string, given?: string): string[];
  /** For git over HTTP. */
  gitLogin(token: string): { username: string; token: string };
  /** By default, it is a bearer token. */
  apiLogin?(token: string): Credentials | undefined;
  dialect(connection: Connection): Dialect;
}

/** A repository's address on some server. */
export interface Remote {
  isHttp: boolean;
  /** The host is one of the forges' own. */
  isPublic: boolean;
  host: string;
  /** Of its web pages. */
  origin: string;
  segments: string[];
}

export interface OpenPullRequest extends PullRequest {
  branch: string;
  baseBranch: string | undefined;
  fromFork: boolean;
}

/** Whether a pull request's two repositories differ. A deleted fork is null; one that is not named is no fork. */
export function areDifferent<Id>(source: Id | null | undefined, target: Id | undefined): boolean {
  return source === null || (source !== undefined && target !== undefined && source !== target);
}

export interface RepositoryFacts {
  takesPullRequests: boolean;
  /** True only when the forge says so; some say nothing. */
  readOnly: boolean;
}

export interface FeedbackDialect extends FeedbackSource {
  /** False, with nothing posted, when the comment has no thread to reply in. */
  reply(number: number, to: ReviewComment, body: string, signal: AbortSignal): Promise<boolean>;
}

export interface IssueDialect {
  /** GitHub and Gitea number issues and pull requests together, and give either. */
  get(number: number, signal: AbortSignal): Promise<Issue & { isPullRequest: boolean }>;
  listChanged(since: string, signal: AbortSignal): Promise<Issue[]>;
  listComments(number: number, signal: AbortSignal): Promise<ReviewComment[]>;
  comment(number: number, body: string, signal: AbortSignal): Promise<unknown>;
  editComment(number: number, id: string, body: string, signal: AbortSignal): Promise<unknown>;
}

/** One repository's requests and replies. Everything that forges share is in hosted.ts. */
export interface Dialect {
  service: Service;
  feedback: FeedbackDialect;
  /** Bitbucket has no issues. */
  issues?: IssueDialect;
  /** Where pull requests are created. */
  pullsPath: string;
  /** Makes a body or a comment safe to send, and short enough. */
  fitBody(body: string): string;
  /** Whether an error from `create` is a final no. */
  isFinalRefusal?(error: unknown): boolean;
  describeRepository(signal: AbortSignal): Promise<RepositoryFacts>;
  /** May include other branches' pull requests, since forges ignore filters that they do not know. */
  listOpen(branch: string, signal: AbortSignal): Promise<OpenPullRequest[]>;
  get(number: number, signal: AbortSignal): Promise<FoundPullRequest>;
  create(pull: NewPullRequest, signal: AbortSignal): Promise<PullRequest>;
  setBody(number: number, body: string, signal: AbortSignal): Promise<unknown>;
  /** Asks for the change. Whether it was made is checked afterwards. */
  setDraft(number: number, draft: boolean, signal: AbortSignal): Promise<unknown>;
  listComments(number: number, signal: AbortSignal): Promise<string[]>;
  comment(number: number, body: string, signal: AbortSignal): Promise<unknown>;
}
