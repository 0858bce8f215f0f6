export class Overdue extends Error {
  constructor(seconds: number) {
    super(`The server did not answer within ${seconds} s.`);
  }
}

/** Rejects with `Overdue` or the signal's reason, on time, even if `work` ignores its own signal. */
export async function within<Result>(
  seconds: number,
  signal: AbortSignal,
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  signal.throwIfAborted();
  const ended = new AbortController();
  const stop = (): void => ended.abort(signal.reason);
  const timer = setTimeout(() => ended.abort(new Overdue(seconds)), seconds * 1_000);
  signal.addEventListener("abort", stop);
  try {
    return await new Promise((resolve, reject) => {
      ended.signal.addEventListener("abort", () => reject(ended.signal.reason));
      work(ended.signal).then(resolve, reject);
    });
  } finally {
    clearTimeout(timer);
    signal.removeEventListener("abort", stop);
  }
}
