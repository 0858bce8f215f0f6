import { useEffect, useState } from "react";
import type { RunEvent } from "../../src/protocol/events.ts";
import { fold } from "../../src/protocol/fold.ts";
import type { RunState } from "../../src/protocol/state.ts";
import { isStatus } from "../api/client.ts";
import { refresh } from "../api/queries.ts";
import { followLog, type LogListener } from "./follow-log.ts";
import { logSourceOf } from "./log-source.ts";
import { lastBreakIn } from "./stream.ts";

/** However fast events come, the page renders at most once in this time. */
const BATCH_MS = 60;

export interface Log {
  state: RunState;
  events: readonly RunEvent[];
  isWhole: boolean;
}

interface LiveLog {
  /** Absent until the whole of it has loaded. */
  log?: Log;
  streamingText: string;
  /** Why the server cannot be read just now. */
  trouble?: unknown;
}

export function isMissing(trouble: unknown): boolean {
  return isStatus(trouble, 403) || isStatus(trouble, 404);
}

export function useLiveLog(runId: string): LiveLog {
  const [live, setLive] = useState<LiveLog>({ streamingText: "" });
  useEffect(() => {
    const stop = new AbortController();
    const listener = batching((next) => {
      if (stop.signal.aborted) return;
      // After a new sign-in the log is read again, and the old one stays on the page meanwhile.
      setLive(({ log }) => ({ ...next, log: next.log ?? log }));
      if (isMissing(next.trouble)) {
        stop.abort();
        void refresh("/projects");
      }
      if (isStatus(next.trouble, 401)) void refresh("/me");
    });
    followLog(logSourceOf(runId), listener, stop.signal);
    return () => stop.abort();
  }, [runId]);
  return live;
}

function batching(publish: (live: LiveLog) => void): LogListener {
  let log: Log | undefined;
  let pending: RunEvent[] = [];
  let loaded = false;
  let stream = { after: 0, text: "" };
  let brokenAt = 0;
  let trouble: unknown;
  // A timer, not an animation frame: a hidden tab gets no frames, and its title must still change.
  let timer: ReturnType<typeof setTimeout> | undefined;

  function flush(): void {
    clearTimeout(timer);
    timer = undefined;
    if (loaded && pending.length > 0) {
      log = { state: fold(log?.state, pending), events: (log?.events ?? []).concat(pending), isWhole: true };
      pending = [];
    }
    // Text that is ahead of the log waits for it, since only the log says whose text it is.
    const isCurrent = stream.after >= brokenAt && stream.after <= (log?.state.seq ?? 0);
    publish({ log, streamingText: isCurrent ? stream.text : "", trouble });
  }

  function flushSoon(): void {
    timer ??= setTimeout(flush, BATCH_MS);
  }

  return {
    onEvents(events) {
      pending = pending.concat(events);
      brokenAt = lastBreakIn(events)?.seq ?? brokenAt;
      flushSoon();
    },
    onText(after, text) {
      stream = { after, text };
      flushSoon();
    },
    onCaughtUp() {
      if (loaded && trouble === undefined) return;
      loaded = true;
      trouble = undefined;
      flush();
    },
    onTrouble(error) {
      trouble = error;
      flush();
    },
  };
}
