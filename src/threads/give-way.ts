import { setTimeout as sleep } from "node:timers/promises";

/** Parsing or encrypting this much takes some milliseconds. */
const STRETCH_BYTES = 1024 * 1024;
/** Judging or fetching a file, however small, takes as long as this much does. */
export const BYTES_A_FILE = 16 * 1024;
/** One turn of the event loop is not enough: another run's step takes a dozen. */
const PAUSE_MS = 25;

/** Goes between two pieces of work on something large that no thread can take, so that their stalls do not add up. */
export async function giveWay(bytes: number): Promise<void> {
  if (bytes >= STRETCH_BYTES) await sleep(PAUSE_MS);
}

/** `giveWay` for many small pieces of work, which it adds up. */
export function createPacer(): typeof giveWay {
  let stretch = 0;
  return (bytes) => {
    const done = stretch + bytes;
    stretch = done < STRETCH_BYTES ? done : 0;
    return giveWay(done);
  };
}
