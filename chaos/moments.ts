export const OUTSIDE_MOMENTS = [
  "outside_request",
  "outside_shell",
  "checkpoint",
  "storing_home",
  "resuming",
] as const;

/** The places where a fault does most harm. At each, someone stands still until the fault has struck. A `command` is a person's, and `shell` the agent's. */
export type Moment =
  | "model_reply"
  | "waiting"
  | "command"
  | "shell"
  | "push"
  | "pull_request"
  | (typeof OUTSIDE_MOMENTS)[number];

/** The process to strike: a given one, or the one that works on a run. */
export type Target = { process: string } | { runId: string } | { branch: string };

export interface Moments {
  /** Returns at once unless a fault is lying in wait for this moment. */
  reach(moment: Moment, target: Target): Promise<void>;
  /** Holds up the next to reach this moment, until `release`. Undefined if nobody came in time. */
  ambush(moment: Moment, patienceMs: number): Promise<{ target: Target; release(): void } | undefined>;
}

export function createMoments(signal: AbortSignal): Moments {
  let trap: { moment: Moment; spring(target: Target, release: () => void): void } | undefined;
  return {
    async reach(moment, target) {
      if (trap?.moment !== moment) return;
      const { spring } = trap;
      await new Promise<void>((release) => spring(target, release));
    },
    ambush: (moment, patienceMs) =>
      new Promise((resolve) => {
        signal.throwIfAborted();
        const settle: typeof resolve = (caught) => {
          trap = undefined;
          clearTimeout(timer);
          signal.removeEventListener("abort", giveUp);
          resolve(caught);
        };
        const giveUp = (): void => settle(undefined);
        const timer = setTimeout(giveUp, patienceMs);
        signal.addEventListener("abort", giveUp);
        trap = { moment, spring: (target, release) => settle({ target, release }) };
      }),
  };
}
