import type { Run } from "../src/protocol/api/run.ts";
import type { Comment } from "../src/protocol/run/comments.ts";
import type { RunEvent } from "../src/protocol/run/events.ts";
import type { SeenMessage } from "../test/support/model-server/server.ts";
import type { Moment } from "./moments.ts";

// What happened in one trial, as plain data: all that the verdict is drawn from. Times are epoch milliseconds.

/** `process` names one life of a process, such as `worker-1.7`. `moment` is the one that a kill was aimed at, and saw come. */
export type Fault =
  | { kind: "kill"; at: number; process: string; moment?: Moment }
  | { kind: "freeze"; at: number; process: string; until: number }
  | { kind: "restart"; at: number };

export interface Claim {
  at: number;
  process: string;
  runId: string;
}

/** Something that a reviewer said. `text` is unique in the trial. */
export interface Remark {
  kind: "answer" | "comment" | "steering";
  text: string;
  /** `kept` is a comment that came after the agent had finished. */
  fate: "accepted" | "kept" | "refused";
}

/** A task as its reviewer knows it. */
export interface Review {
  task: string;
  isOutside: boolean;
  /** From then on, an outside agent has a stored home to resume from. */
  hasWaited?: boolean;
  /** Set once the start was acknowledged. */
  runId?: string;
  remarks: Remark[];
  /** Every write that the API ever showed. */
  writeIds: Set<string>;
}

export interface RunHistory {
  run: Run;
  events: RunEvent[];
  comments: Comment[];
  /** The conversation of each request to the model. */
  requests: SeenMessage[][];
}

export interface Branch {
  name: string;
  /** Those that the base branch lacks. */
  commits: number;
  /** Only the files that differ from the base branch's. */
  files: Record<string, string>;
}

export interface History {
  processes: number;
  slots: number;
  /** How many runs of an outside agent were asked for at a time. */
  outsideRuns: number;
  faults: Fault[];
  claims: Claim[];
  reviews: Review[];
  runs: RunHistory[];
  pushes: { at: number; branch: string }[];
  branches: Branch[];
  pullRequests: { number: number; branch: string }[];
  /** Sandboxed processes that outlived their server, or every run. */
  strays: string[];
  /** Why the provider turned requests away. */
  rejections: string[];
  /** What went wrong before the harness's eyes, such as a process that exited by itself. */
  mishaps: string[];
  /** Attempts at a command that got no acknowledgement. */
  retries: number;
}
