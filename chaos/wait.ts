import { setTimeout as sleep } from "node:timers/promises";

/** Gives what `look` finds, or undefined if it has found nothing in time. */
export async function waitFor<Found>(
  look: () => Found | undefined | false,
  patienceMs: number,
  signal?: AbortSignal,
  pollMs = 25,
): Promise<Found | undefined> {
  for (const deadline = Date.now() + patienceMs; Date.now() < deadline; ) {
    const found = look();
    if (found) return found;
    await sleep(pollMs, undefined, { signal });
  }
  return undefined;
}
