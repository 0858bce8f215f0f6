import type { Hunk, LineCounts } from "../protocol/diff.ts";

export interface Remote {
  /** http(s), ssh or an absolute local path. Never holds a password. */
  url: string;
  credentials?: { username: string; token: string };
  /** Over http(s), it is reached only at a public address, directly. */
  publicOnly?: boolean;
}

/** Git's modes for a file, an executable and a symbolic link. */
export type FileMode = "100644" | "100755" | "120000";

export interface FileContent {
  bytes: Buffer;
  mode: FileMode;
}

/** One write, worked out and not yet made. */
export interface Change extends LineCounts {
  /** The real path: links followed, look-alikes resolved. */
  path: string;
  /** Where a moved file was. */
  from?: string;
  /** Null when the write creates the file. For a move, the file at `from`. */
  before: FileContent | null;
  /** Null when the write deletes the file. */
  after: FileContent | null;
  hunks: Hunk[];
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
