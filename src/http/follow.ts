import type { LiveMessage } from "../protocol/events.ts";
import { readEvents } from "../runs/log.ts";
import type { ApiContext } from "./context.ts";

const BATCH = 500;
const HEARTBEAT_MS = 10_000;

/**
 * A run's events after a cursor, as they happen. They always come from the database, and a wake-up only
 * says to look, so there is no gap between the stored and the live, and a slow reader buffers nothing.
 */
export async function* followRun(
  { store, wakeups }: ApiContext,
  { runId, after, signal }: { runId: string; after: number; signal: AbortSignal },
): AsyncGenerator<LiveMessage> {
  let cursor = after;
  let mayHaveEvents = true;
  let text: LiveMessage | undefined;
  let isHeartbeatDue = true;
  let resume = (): void => {};

  const unsubscribe = wakeups.subscribe(runId, (wakeup) => {
    if (wakeup.kind === "text") text = wakeup;
    else mayHaveEvents = true;
    resume();
  });
  const heartbeat = setInterval(() => {
    isHeartbeatDue = mayHaveEvents = true;
    resume();
  }, HEARTBEAT_MS);
  signal.addEventListener("abort", () => resume(), { once: true });

  try {
    while (!signal.aborted) {
      if (mayHaveEvents) {
        mayHaveEvents = false;
        const events = await readEvents(store, runId, { after: cursor, limit: BATCH });
        mayHaveEvents ||= events.length === BATCH;
        cursor = events.at(-1)?.seq ?? cursor;
        if (events.length > 0) yield { kind: "events", events };
      } else if (text) {
        const latest: LiveMessage = text;
        text = undefined;
        yield latest;
      } else if (isHeartbeatDue) {
        isHeartbeatDue = false;
        yield { kind: "heartbeat" };
      } else {
        await new Promise<void>((resolve) => {
          resume = resolve;
        });
      }
    }
  } finally {
    unsubscribe();
    clearInterval(heartbeat);
  }
}
