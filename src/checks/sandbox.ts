import type { Captured } from "../checkout/capture.ts";
import type { Ending } from "../checkout/confine.ts";
import type { Residence, Resident } from "../checkout/resident.ts";
import type { RepositoryCache } from "../git/cache.ts";
import type { FileContent } from "../git/types.ts";
import type { SandboxAvailability } from "../protocol/api/check-settings.ts";
import type { CheckResult } from "../protocol/run/checks.ts";
import type { ShowText } from "../protocol/run/output.ts";
import type { Reader } from "../store/store.ts";

export interface Job {
  projectId: string;
  runId: string;
  cache: RepositoryCache;
  /** The content: this commit under this overlay, without the hidden paths. */
  commit: string;
  overlay: ReadonlyMap<string, FileContent | null>;
  isHidden(path: string): boolean;
  /** Fetches the tip of the project's base branch, which is all that a shared set-up may ever see. */
  baseCommit(): Promise<string>;
  signal: AbortSignal;
  /** The end of the output so far. */
  onOutput: ShowText;
}

export interface CheckJob extends Job {
  /** One of the project's checks. */
  name: string;
  /** Where the work left the branch that it is meant for. */
  forkCommit(): Promise<string | undefined>;
}

export interface AgentCommand {
  /** For `/bin/sh`. */
  command: string;
  folder?: string;
  timeoutSeconds?: number;
  /** For before the plan is approved: it has no network, and gives no changes. The next command finds them undone. */
  isTrial: boolean;
}

export interface CommandJob extends Job, AgentCommand {
  /** After a rewind the checkout is made afresh, so that no ignored file is left from the abandoned part. */
  rewinds: number;
}

export interface ResidentJob extends Resident, Pick<CommandJob, "runId" | "rewinds" | "signal"> {
  /** The content as it is now. With no repository open there is none, and the folder is empty. */
  content(): Promise<Job | undefined>;
}

/** The changes are for `submit`, and `transcript` is for `keepOutput`. One that was stopped has no changes. */
export interface Outcome extends Ending, Captured {
  durationMs: number;
}

/** Only a fixer has changes. */
export type CheckOutcome = Outcome & Pick<CheckResult, "dependencies" | "hidden" | "onBase">;

/** With no sandbox, a result is `not_run` and says why. Nothing is fetched or written. */
export interface Sandbox {
  availability(): Promise<SandboxAvailability>;
  /** Does `work` once few enough others are at theirs. `onQueued` is called first if that is not at once. */
  inTurn<T>(signal: AbortSignal, onQueued: () => Promise<unknown>, work: () => Promise<T>): Promise<T>;
  run(reader: Reader, job: CheckJob): Promise<CheckOutcome>;
  /** Runs the set-up afresh, for an admin to watch, and keeps nothing. */
  trySetup(reader: Reader, job: Job): Promise<Outcome>;
  /** Syncs the run's own checkout, runs the command there, and captures what it changed. */
  runCommand(reader: Reader, job: CommandJob): Promise<Outcome>;
  /** Keeps a program running in the run's own checkout, for as long as `work` takes. */
  house<T>(reader: Reader, job: ResidentJob, work: (residence: Residence) => Promise<T>): Promise<T>;
  /** Removes a run's checkouts. */
  sweep(runId: string): Promise<void>;
  /** Removes the cached set-ups of all other projects, and those last used before a time. */
  pruneSetups(projectIds: readonly string[], unusedSinceMs: number): Promise<void>;
}
