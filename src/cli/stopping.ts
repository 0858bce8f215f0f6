import { setTimeout as sleep } from "node:timers/promises";

/** Closing says goodbye to the database, which may be out of reach. Nothing is lost without it. */
const CLOSE_MS = 3_000;

/** The first SIGINT or SIGTERM drains, and a second stops at once. It listens from the moment it is called. */
export async function runUntilStopped(running: {
  drain(): Promise<void>;
  close(): Promise<void>;
}): Promise<never> {
  let hear = (): void => {};
  const nextSignal = (): Promise<void> =>
    new Promise((resolve) => {
      hear = resolve;
    });
  for (const name of ["SIGINT", "SIGTERM"]) process.on(name, () => hear());

  await nextSignal();
  console.log("Stopping after the steps in hand. To stop at once, press Ctrl-C or send the signal again.");
  await Promise.race([nextSignal(), running.drain()]);
  await Promise.race([running.close(), sleep(CLOSE_MS)]);
  process.exit(0);
}
