import type { NewEvent } from "../protocol/run/events.ts";
import { openHeldWrite, openQuestion, type RunState } from "../protocol/run/state.ts";
import { stopped } from "./failures.ts";
import { say } from "./messages.ts";

export function waitDeadline(state: RunState, from = Date.now()): string {
  return new Date(from + state.created.profile.waitLimitSeconds * 1_000).toISOString();
}

/** Silence means opposite things: a run goes on without an answer or a held write, and never without its plan's review or out of a pause. */
export function expireWait(state: RunState): NewEvent[] {
  if (!state.wait || Date.parse(state.wait.until) > Date.now()) return [];
  const question = openQuestion(state);
  if (question) return [{ type: "question_expired", id: question.id }];
  const held = openHeldWrite(state);
  if (held) return [{ type: "held_write_decided", id: held.write.id, decision: "refuse" }];
  return [stopped(say(state.wait.for === "pause" ? "run.pause_expired" : "run.plan_unreviewed"))];
}
