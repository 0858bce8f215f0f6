import type { RunEvent } from "../../protocol/run/events.ts";
import type { Cli } from "../command.ts";
import { eventsOf } from "./events.ts";
import { attend, type Request } from "./prompts.ts";
import { sentencesOf } from "./sentences.ts";

interface Progress {
  request?: Request;
  hasEnded?: boolean;
  isPublishing?: boolean;
}

/** Tells a run's story and takes its prompts, until the run is over or the signal aborts. */
export async function follow(
  cli: Cli,
  runId: string,
  signal: AbortSignal,
  { isViewer = false } = {},
): Promise<void> {
  let progress: Progress = {};
  let prompt = new AbortController();
  try {
    for await (const events of eventsOf(cli.client, runId, signal)) {
      const earlier = progress.request;
      progress = events.reduce(advance, progress);
      const { request, hasEnded, isPublishing } = progress;

      if (request !== earlier) prompt.abort();
      for (const event of events) cli.terminal.say(...sentencesOf(event));
      if (hasEnded && !isPublishing) break;
      if (request && request !== earlier) {
        // Not awaited: the log must still be read, since someone may answer on the page.
        prompt = new AbortController();
        void attend(cli, runId, request, { signal: prompt.signal, isViewer });
      }
    }
  } catch (error) {
    if (!signal.aborted) throw error;
  } finally {
    prompt.abort();
  }
}

function advance(progress: Progress, event: RunEvent): Progress {
  switch (event.type) {
    case "held":
    case "paused":
      return { ...progress, request: event };
    case "write_held":
    case "plan_proposed":
    case "question_asked":
      return event.waitUntil ? { ...progress, request: event } : progress;
    case "plan_approved":
    case "plan_changes_requested":
    case "question_answered":
    case "question_expired":
    case "held_write_decided":
    case "released":
    case "rewound":
    case "finishing":
      return { ...progress, request: undefined };
    case "unpaused":
      return progress.request?.type === "paused" ? { ...progress, request: undefined } : progress;
    case "publish_requested":
      return { ...progress, isPublishing: true };
    case "published":
    case "publish_failed":
      return { ...progress, isPublishing: false };
    case "ended":
      return { ...progress, hasEnded: true };
    default:
      return progress;
  }
}
