import type { Logger } from "pino";
import type { Wakeups } from "./wakeups.ts";

/** Also the longest that a lost wake-up can delay anything. */
const LONGEST_SLEEP_MS = 30_000;
export const RETRY_MS = 5_000;

export interface Service {
  stop(): Promise<void>;
}

/**
 * Looks for due work in the database: at the start, when its topic is woken, and at the time that the last
 * look gave, but at least every `pollMs`, even after one that failed. Looks never overlap, and there is one timer
 * however much is waiting.
 */
export function startTicker(
  { wakeups, logger }: { wakeups: Wakeups; logger: Logger },
  topic: string,
  look: (signal: AbortSignal) => Promise<string | null | undefined>,
  pollMs = Infinity,
): Service {
  const stopping = new AbortController();
  let timer: NodeJS.Timeout | undefined;
  let looking = Promise.resolve();
  let isQueued = false;
  let reportedAt = -Infinity;

  async function sleepAfterLook(): Promise<number> {
    try {
      const next = await look(stopping.signal);
      return Math.min(LONGEST_SLEEP_MS, pollMs, next ? Math.max(0, Date.parse(next) - Date.now()) : Infinity);
    } catch (error) {
      if (!stopping.signal.aborted && performance.now() - reportedAt >= RETRY_MS) {
        reportedAt = performance.now();
        logger.error({ err: error, topic }, "background work failed; trying again shortly");
      }
      return Math.min(RETRY_MS, pollMs);
    }
  }

  function wake(): void {
    if (isQueued) return;
    isQueued = true;
    looking = looking.then(async () => {
      if (stopping.signal.aborted) return;
      isQueued = false;
      clearTimeout(timer);
      timer = setTimeout(wake, await sleepAfterLook());
    });
  }

  const unsubscribe = wakeups.subscribe(topic, wake);
  wake();
  return {
    async stop() {
      stopping.abort();
      unsubscribe();
      await looking;
      clearTimeout(timer);
    },
  };
}
