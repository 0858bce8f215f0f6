import type { ForgeKind, PullRequest } from "../protocol/forges.ts";

export interface ForgeConfig {
  kind: ForgeKind;
  /** The repository's git address: http(s), ssh or a local path. */
  url: string;
  apiUrl?: string;
  token?: string;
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
  body: string;
}

export type Opening =
  | { opened: true; pullRequest: PullRequest }
  /** The forge understood and said no, so asking again will not help. */
  | { opened: false; reason: string };

/** One repository on one forge. Every method rejects with a `Problem` free of the token. */
export interface Forge {
  /** Resolves when the token may open pull requests. Creates nothing. */
  checkAccess(signal: AbortSignal): Promise<void>;
  getPullRequest(number: number, signal: AbortSignal): Promise<FoundPullRequest>;
  /** Looks before it creates, so a repeat adopts the branch's pull request. Cuts long text. */
  openPullRequest(request: NewPullRequest, signal: AbortSignal): Promise<Opening>;
  setBody(number: number, body: string, signal: AbortSignal): Promise<void>;
  /** Comments unless a comment with this key is already there. */
  commentOnce(number: number, comment: { key: string; body: string }, signal: AbortSignal): Promise<void>;
}
