import { setTimeout as sleep } from "node:timers/promises";
import { createParser } from "eventsource-parser";
import { Problem } from "../../protocol/problem.ts";
import type { RunEvent } from "../../protocol/run/events.ts";
import type { Client } from "../client/client.ts";
import { readLog } from "../client/log.ts";

/** Several of the server's heartbeats, and more than the client waits for a restart. */
const SILENCE_MS = 75_000;
const RECONNECT_MS = 200;

/**
 * A run's log in batches, with no gap or repeat across a lost connection, until the signal aborts. All
 * that has already happened is one batch, so that a question answered long ago is not asked again.
 */
export async function* eventsOf(
  client: Client,
  runId: string,
  signal: AbortSignal,
): AsyncGenerator<RunEvent[]> {
  const history = await readLog(client, runId, signal);
  yield history;

  let after = history.at(-1)?.seq ?? 0;
  while (!signal.aborted) {
    for await (const events of readStream(client, `/runs/${runId}/stream?after=${after}`, signal)) {
      after = events.at(-1)?.seq ?? after;
      yield events;
    }
    await sleep(RECONNECT_MS, undefined, { signal });
  }
}

/** Ends quietly when the connection breaks or falls silent. */
async function* readStream(client: Client, path: string, signal: AbortSignal): AsyncGenerator<RunEvent[]> {
  const connection = new AbortController();
  const hangUp = (): void => connection.abort();
  const silence = setTimeout(hangUp, SILENCE_MS);
  signal.addEventListener("abort", hangUp);

  const events: RunEvent[] = [];
  const parser = createParser({ onEvent: ({ data }) => events.push(JSON.parse(data)) });
  const decoder = new TextDecoder();
  try {
    for await (const chunk of await client.stream(path, connection.signal)) {
      silence.refresh();
      parser.feed(decoder.decode(chunk, { stream: true }));
      if (events.length > 0) yield events.splice(0);
    }
  } catch (error) {
    if (error instanceof Problem) throw error;
  } finally {
    clearTimeout(silence);
    signal.removeEventListener("abort", hangUp);
    hangUp();
  }
}
