import type { Message } from "../protocol/message.ts";

/** Where a repository is found in its forge's API. */
export interface Address {
  /** Without a trailing slash. */
  apiUrl: string;
  /** `owner/name`, or on GitLab `group/subgroup/name`. */
  path: string;
}

/** Gives a short-lived token that is good for a while yet, and is not the one that was just `refused`. */
export type TokenSource = (signal: AbortSignal, refused?: string) => Promise<string>;

export interface Credentials {
  authorization: string | undefined;
  /** A GitHub App's, in place of `authorization`. Each that is used joins `secrets`. */
  tokens?: TokenSource;
  /** Each form in which a reply could echo the token. */
  secrets: string[];
}

export function splitUser(token: string): { user?: string; secret: string } {
  const colon = token.indexOf(":");
  return colon < 0 ? { secret: token } : { user: token.slice(0, colon), secret: token.slice(colon + 1) };
}

export type Connection = Address & Credentials & { publicOnly?: boolean };

/** One repository's API, and the words for explaining its failures. */
export interface Service extends Connection {
  name: string;
  /** Completes the sentence "The token needs …". */
  needs: Message;
  headers?: Record<string, string>;
}
