/** Rejects the moment that `signal` aborts, and leaves `work` to go on for others or to tidy up after itself. */
export function untilAborted<T>(signal: AbortSignal, work: () => Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const abort = (): void => reject(signal.reason);
    signal.addEventListener("abort", abort);
    work()
      .then(resolve, reject)
      .finally(() => signal.removeEventListener("abort", abort));
  });
}

/** Rejects with what `overdue` gives or with the signal's reason, on time, even if `work` ignores its own signal. */
export async function withDeadline<Result>(
  { seconds, overdue, signal }: { seconds: number; overdue(): Error; signal?: AbortSignal },
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  signal?.throwIfAborted();
  const ended = new AbortController();
  const stop = (): void => ended.abort(signal?.reason);
  const timer = setTimeout(() => ended.abort(overdue()), seconds * 1_000);
  signal?.addEventListener("abort", stop);
  try {
    return await untilAborted(ended.signal, () => work(ended.signal));
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", stop);
  }
}
