import type { Tx } from "../store.ts";

/** One worker's turn at a run that is due. The run's row says that it is; a job only says whose turn it is. */
export interface Job {
  runId: string;
  /** Aborts once another worker may have the run. */
  lost: AbortSignal;
  isHeld(tx: Tx): Promise<boolean>;
  /** Never fails. If the run is still due, it gets a new job. */
  finish(): Promise<void>;
}

export interface Jobs {
  /** Given the due runs that this process does not have, takes its share of those that nobody has. */
  take(runIds: readonly string[]): Promise<Job[]>;
  /** How often to ask without being woken, since a process that dies wakes nobody. */
  pollMs: number;
  close(): Promise<void>;
}

/** A process that is alone has every job, and loses none. */
export const soleJobs: Jobs = {
  take: async (runIds) =>
    runIds.map((runId) => ({
      runId,
      lost: new AbortController().signal,
      isHeld: async () => true,
      finish: async () => {},
    })),
  pollMs: Infinity,
  close: async () => {},
};
