import type { Person } from "../protocol/accounts.ts";
import { Problem } from "../protocol/problem.ts";
import type { NewEvent } from "../protocol/run/events.ts";
import type { RunState } from "../protocol/run/state.ts";
import { hasWork } from "../review/conflicts.ts";
import { say } from "./messages.ts";

export function requestPublishing(state: RunState, by: Person): NewEvent[] {
  if (!hasWork(state)) {
    throw new Problem("conflict", say("delivery.no_changes"));
  }
  if (state.publication?.status === "published" && (state.pullRequest || !state.publication.reason)) {
    throw new Problem("conflict", say("delivery.already_published"));
  }
  return [{ type: "publish_requested", by }];
}
