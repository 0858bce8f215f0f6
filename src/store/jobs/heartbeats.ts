import type { Logger } from "pino";
import { messageOf } from "../../protocol/problem.ts";

/** How long a job outlives its last heartbeat. pg-boss allows no less. */
export const LEASE_SECONDS = 10;
const BEAT_MS = 2_000;

interface Heartbeats {
  readonly count: number;
  /** `since` is when the job was asked for, by `performance.now()`. The signal aborts when it is lost. */
  add(jobId: string, since: number): AbortSignal;
  remove(jobId: string): void;
  stop(): void;
}

/** Keeps all of a process's jobs alive with one query. `touch` gives the ids that it still holds. */
export function startHeartbeats(
  touch: (jobIds: string[]) => Promise<readonly string[]>,
  logger: Logger,
): Heartbeats {
  const leases = new Map<string, { renewedAt: number; lost: AbortController }>();

  async function beat(): Promise<void> {
    const now = performance.now();
    // A process that wakes from a freeze, or is cut off, gives up without waiting to be told.
    for (const { renewedAt, lost } of leases.values()) {
      if (now - renewedAt > LEASE_SECONDS * 1_000) lost.abort();
    }
    const alive = [...leases].filter(([, { lost }]) => !lost.signal.aborted);
    if (alive.length === 0) return;

    const held = new Set(await touch(alive.map(([id]) => id)));
    for (const [id, lease] of alive) {
      if (held.has(id)) lease.renewedAt = Math.max(lease.renewedAt, now);
      else if (leases.has(id)) lease.lost.abort();
    }
  }

  const timer = setInterval(() => {
    beat().catch((error: unknown) => logger.warn({ reason: messageOf(error) }, "missed a heartbeat"));
  }, BEAT_MS);

  return {
    get count() {
      return leases.size;
    },
    add(jobId, since) {
      const lost = new AbortController();
      leases.set(jobId, { renewedAt: since, lost });
      return lost.signal;
    },
    remove: (jobId) => void leases.delete(jobId),
    stop: () => clearInterval(timer),
  };
}
