import type { LiveMessage, RunEvent } from "../../src/protocol/events.ts";
import type { Page } from "../../src/protocol/run.ts";

const POLL_MS = 1_000;
/** The server sends a heartbeat every ten seconds, so this is two missed in a row. */
const SILENCE_MS = 25_000;
const FIRST_REDIAL_MS = 500;
const LAST_REDIAL_MS = 15_000;

export interface LogSource {
  read(after: number, signal: AbortSignal): Promise<Page<RunEvent>>;
  /** Opens a socket, and returns the function that closes it. */
  dial(after: number, onMessage: (message: LiveMessage) => void, onClose: () => void): () => void;
}

export interface LogListener {
  /** Every event, once, in order. */
  onEvents(events: RunEvent[]): void;
  /** A reply or a check's output so far, which follows event `after`. */
  onText(after: number, text: string): void;
  /** Everything that the server holds has arrived. */
  onCaughtUp(): void;
  onTrouble(error: unknown): void;
}

/**
 * Follows a run's log until the signal aborts. Polling covers every moment in which the socket has not
 * proved itself by delivering a message, so a proxy that refuses, buffers or cuts it costs only latency.
 * Both advance one cursor.
 */
export function followLog(source: LogSource, listener: LogListener, signal: AbortSignal): void {
  let cursor = 0;
  let socket: "unopened" | "doubtful" | "live" = "unopened";
  let redialMs = FIRST_REDIAL_MS;
  let hangUp = (): void => {};
  let pollTimer: ReturnType<typeof setTimeout> | undefined;
  let socketTimer: ReturnType<typeof setTimeout> | undefined;

  /** Returns false for events that would leave a gap. */
  function accept(events: readonly RunEvent[]): boolean {
    const fresh = events.filter(({ seq }) => seq > cursor);
    if (fresh.some(({ seq }, index) => seq !== cursor + index + 1)) return false;
    cursor += fresh.length;
    if (fresh.length > 0) listener.onEvents(fresh);
    return true;
  }

  async function catchUp(): Promise<void> {
    for (let more = true; more; ) {
      const page = await source.read(cursor, signal);
      signal.throwIfAborted();
      more = accept(page.items) && page.items.length > 0 && page.nextCursor !== undefined;
    }
    listener.onCaughtUp();
    if (socket === "unopened") dial();
  }

  async function poll(): Promise<void> {
    try {
      if (socket !== "live") await catchUp();
    } catch (error) {
      if (!signal.aborted && socket !== "live") listener.onTrouble(error);
    }
    if (!signal.aborted) pollTimer = setTimeout(poll, POLL_MS);
  }

  function dial(): void {
    socket = "doubtful";
    schedule(redial, SILENCE_MS);
    hangUp = source.dial(cursor, receive, redial);
  }

  function receive(message: LiveMessage): void {
    if (message.kind === "events" && !accept(message.events)) {
      redial();
      return;
    }
    if (message.kind === "text") listener.onText(message.after, message.text);
    if (socket !== "live") listener.onCaughtUp();
    socket = "live";
    redialMs = FIRST_REDIAL_MS;
    schedule(redial, SILENCE_MS);
  }

  function redial(): void {
    hangUp();
    socket = "doubtful";
    schedule(dial, redialMs);
    redialMs = Math.min(redialMs * 2, LAST_REDIAL_MS);
  }

  function schedule(next: () => void, ms: number): void {
    clearTimeout(socketTimer);
    socketTimer = setTimeout(next, ms);
  }

  signal.addEventListener("abort", () => {
    clearTimeout(pollTimer);
    clearTimeout(socketTimer);
    hangUp();
  });
  void poll();
}
