export interface Remote {
  /** http(s), ssh or an absolute local path. Never holds a password. */
  url: string;
  credentials?: { username: string; token: string };
  /** For a token that expires: gives credentials that are good for a while yet, and not those just `refused`. */
  signIn?(signal: AbortSignal, refused?: string): Promise<Remote["credentials"]>;
  /** Over http(s), it is reached only at a public address, directly. */
  publicOnly?: boolean;
}

/** Git's modes for a file, an executable and a symbolic link. */
export type FileMode = "100644" | "100755" | "120000";

export interface FileContent {
  bytes: Buffer;
  mode: FileMode;
}

/** What a run did to one path, all told. A rename is two of these. */
export interface NetChange {
  path: string;
  before: FileContent | null;
  after: FileContent | null;
}

export interface CommitDetails {
  message: string;
  author: { name: string; email: string };
  /** ISO 8601. Logged by the caller, so that a retry makes the same commit. */
  date: string;
}
