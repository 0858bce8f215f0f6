import { commitEdits } from "../architecture/store.ts";
import type { Person } from "../protocol/accounts.ts";
import type { Steer } from "../protocol/api/commands.ts";
import { Problem } from "../protocol/problem.ts";
import type { NewEvent } from "../protocol/run/events.ts";
import { hasEnded, type RunState } from "../protocol/run/state.ts";
import type { RunLog } from "../runs/log.ts";
import { waitDeadline } from "../runs/waits.ts";
import type { Tx } from "../store/store.ts";
import { say } from "./messages.ts";

// What people can do to a run as a whole.

export function approveStart(state: RunState, by: Person): NewEvent[] {
  if (!state.hold) throw new Problem("conflict", say("run.not_held"));
  return [{ type: "released", by }];
}

export function steer(state: RunState, by: Person, { text }: Steer): NewEvent[] {
  assertUnfinished(state);
  return [{ type: "steered", by, text }];
}

/** A run that waits for something else, or has yet to start, pauses before its next step. */
export function pause(state: RunState, by: Person): NewEvent[] {
  assertUnfinished(state);
  if (state.pausedBy) throw new Problem("conflict", say("run.already_paused", { name: state.pausedBy.name }));
  return [{ type: "pause_requested", by }];
}

export function resume(state: RunState, by: Person): NewEvent[] {
  assertUnfinished(state);
  if (!state.pausedBy) throw new Problem("conflict", say("run.not_paused"));
  return [{ type: "unpaused", by }];
}

export function extendWait(state: RunState, by: Person): NewEvent[] {
  if (!state.wait) throw new Problem("conflict", say("run.not_waiting"));
  return [{ type: "wait_extended", by, waitUntil: waitDeadline(state, Date.parse(state.wait.until)) }];
}

/** Applies the architecture edits that the run left for a person, because they would loosen a rule. */
export async function acceptOfferedEdits(log: RunLog, tx: Tx, runId: string, by: Person): Promise<void> {
  const state = await log.lock(tx, runId);
  if (state.offeredEdits.length === 0) throw new Problem("conflict", say("run.no_offered_edits"));
  const { skippedEdits } = await commitEdits(tx, state.created.projectId, state.offeredEdits);
  const [first] = skippedEdits;
  if (first && skippedEdits.length === state.offeredEdits.length)
    throw new Problem("conflict", say("run.offered_edits_stale", { why: { code: "", ...first.reason } }));
  await log.append(tx, state, [{ type: "architecture_accepted", by, skippedEdits }]);
}

/** An outside agent at work may have changes that only its folder holds. Its worker reviews those, and then ends the run. */
export function cancel(state: RunState, by: Person): NewEvent[] {
  assertUnfinished(state);
  const finishing = { type: "finishing", status: "cancelled", by } as const;
  const isAgentAtWork = state.status === "running" && state.lastStart > (state.stops.at(-1) ?? 0);
  return isAgentAtWork ? [finishing] : [finishing, { type: "ended", status: "cancelled" }];
}

export function assertUnfinished(state: RunState): void {
  if (hasEnded(state) || state.finish?.status === "cancelled")
    throw new Problem("conflict", say("run.ended"));
  if (state.finish) throw new Problem("conflict", say("run.publishing"));
}
