import pLimit, { type LimitFunction } from "p-limit";
import type { AgentHost } from "../../agents/program.ts";

const lines = new WeakMap<AgentHost, LimitFunction>();

interface Place {
  /** It has to wait for another to leave. */
  isQueued: boolean;
  admitted: Promise<void>;
  leave(): void;
}

/** Each agent takes hundreds of megabytes, so only so many run at once in a process. */
export function joinLine(agents: AgentHost): Place {
  const line = lines.get(agents) ?? pLimit(agents.limit);
  lines.set(agents, line);
  const isQueued = line.activeCount + line.pendingCount >= line.concurrency;
  let leave = (): void => {};
  const left = new Promise<void>((resolve) => {
    leave = resolve;
  });
  const admitted = new Promise<void>(
    (admit) =>
      void line(() => {
        admit();
        return left;
      }),
  );
  return { isQueued, admitted, leave };
}
