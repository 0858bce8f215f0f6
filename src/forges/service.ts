import type { Message } from "../protocol/message.ts";
import type { Address } from "./address.ts";

/** Gives a short-lived token that is good for a while yet, and is not the one that was just `refused`. */
export type TokenSource = (signal: AbortSignal, refused?: string) => Promise<string>;

export interface Credentials {
  authorization: string | undefined;
  /** A GitHub App's, in place of `authorization`. Each that is used joins `secrets`. */
  tokens?: TokenSource;
  /** Each form in which a reply could echo the token. */
  secrets: string[];
}

export type Connection = Address & Credentials & { publicOnly?: boolean };

/** One repository's API, and the words for explaining its failures. */
export interface Service extends Connection {
  name: string;
  /** Completes the sentence "The token needs …". */
  needs: Message;
  headers?: Record<string, string>;
}
