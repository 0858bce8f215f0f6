import pLimit from "p-limit";
import { untilAborted } from "../net/deadline.ts";

const PATIENCE_MS = 5_000;

/** Calls `stir` at each sign of progress. Work that is silent for too long lets the next in the queue begin. */
type Work<T> = (signal: AbortSignal, stir: () => void) => Promise<T>;

export interface Queue {
  /**
   * Runs `work` when its turn comes. Callers with the same key share work that has not begun; work under
   * way is never joined, as it may have read the remote before the caller asked. Shared work is aborted
   * only when every caller has given up. Work that falls silent goes on, but holds up only its first caller.
   */
  run<T>(key: string, signal: AbortSignal, work: Work<T>): Promise<T>;
  /** Resolves once everything queued so far has ended. */
  drained(): Promise<unknown>;
}

interface Job {
  result: Promise<unknown>;
  silent: Promise<void>;
  controller: AbortController;
  callers: number;
}

export function createQueue(patienceMs = PATIENCE_MS): Queue {
  const waiting = new Map<string, Job>();
  const unended = new Set<Promise<unknown>>();
  const inTurn = pLimit(1);

  function enqueue(key: string, work: Work<unknown>): Job {
    const controller = new AbortController();
    let fallSilent = (): void => {};
    const silent = new Promise<void>((resolve) => {
      fallSilent = resolve;
    });
    const result = new Promise((resolve, reject) => {
      inTurn(() => {
        controller.signal.throwIfAborted();
        waiting.delete(key);
        const timer = setTimeout(fallSilent, patienceMs);
        const working = work(controller.signal, () => timer.refresh()).finally(() => clearTimeout(timer));
        resolve(working);
        return Promise.race([working, silent]);
      }).catch(reject);
    });
    unended.add(result);
    void Promise.allSettled([result]).then(() => unended.delete(result));
    const job = { result, silent, controller, callers: 0 };
    waiting.set(key, job);
    return job;
  }

  async function run<T>(key: string, signal: AbortSignal, work: Work<T>): Promise<T> {
    signal.throwIfAborted();
    const shared = waiting.get(key);
    const job = shared ?? enqueue(key, work);
    const answered = new AbortController();
    const askedAgain = shared ? [job.silent.then(() => run(key, answered.signal, work))] : [];
    job.callers++;
    try {
      return await untilAborted(signal, () => Promise.race([job.result as Promise<T>, ...askedAgain]));
    } finally {
      answered.abort();
      if (--job.callers === 0) {
        if (waiting.get(key) === job) waiting.delete(key);
        job.controller.abort(signal.reason);
      }
    }
  }

  return { run, drained: () => Promise.allSettled(unended) };
}
