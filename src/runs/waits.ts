import type { NewEvent } from "../protocol/events.ts";
import { openQuestion, type RunState } from "../protocol/state.ts";

export function waitDeadline(state: RunState, from = Date.now()): string {
  return new Date(from + state.created.profile.waitLimitSeconds * 1_000).toISOString();
}

/** Silence means opposite things: a question goes on without its answer, and a plan never without its review. */
export function expireWait(state: RunState): NewEvent[] {
  if (!state.wait || Date.parse(state.wait.until) > Date.now()) return [];
  const question = openQuestion(state);
  if (question) return [{ type: "question_expired", id: question.id }];
  const error =
    "Nobody reviewed the plan before the wait limit. Run it again, or raise the wait limit in the profile.";
  return [{ type: "finishing", status: "failed", error }];
}
