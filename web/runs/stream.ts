import type { RunEvent } from "../../src/protocol/run/events.ts";
import type { RunState } from "../../src/protocol/run/state.ts";

const BREAKS = new Set<RunEvent["type"]>([
  "said",
  "agent_stopped",
  "replied",
  "model_retrying",
  "compacted",
  "check_started",
  "check_finished",
  "command_started",
  "command_finished",
  "tool_returned",
  "rewound",
  "resumed",
  "finishing",
]);

/** The last event after which whatever was streaming is in the log, or was given up. */
export function lastBreakIn(events: readonly RunEvent[]): RunEvent | undefined {
  return events.findLast(({ type }) => BREAKS.has(type));
}

/**
 * While a check or one of the built-in agent's commands runs, the streaming text is its output. Otherwise it is the
 * agent's words.
 */
export function streamingOutputId({ created }: RunState, events: readonly RunEvent[]): string | undefined {
  const last = lastBreakIn(events);
  const isOwnCommand = last?.type === "command_started" && !created.profile.agent;
  return last?.type === "check_started" || isOwnCommand ? last.id : undefined;
}

const CUTS = new Set<RunEvent["type"]>(["delivered", "agent_stopped", "rewound", "resumed", "finishing"]);

/** For a check or a command that has no result. An outside agent may have several under way, and talk meanwhile. */
export function isUnderWay(events: readonly RunEvent[], id: string): boolean {
  const last = events.findLast((event) => CUTS.has(event.type) || ("id" in event && event.id === id));
  return last !== undefined && !CUTS.has(last.type);
}
