import type { NewEvent } from "../protocol/run/events.ts";
import type { RunState } from "../protocol/run/state.ts";
import { prepareToFinish } from "../review/finishing.ts";
import { sentBackMessage } from "./prompts/people.ts";
import type { Caller } from "./tools/tool.ts";

// How the work of any agent with a model comes to its end.

export const NUDGES_ALLOWED = 2;
export const STOP_AT_REPEATS = 6;

export function hasOpenStep({ plan }: RunState): boolean {
  return plan?.steps.some(({ status }) => status === "pending" || status === "in_progress") ?? false;
}

/** Closing words stand for a report. With none that can be believed, the work is unfinished. */
export function closingReport(state: RunState, summary: string | undefined): NewEvent {
  const status = summary === undefined ? "partial" : (state.reportedStatus ?? "done");
  const outcome = { status, summary: summary ?? "", assumptions: [], decisions: [], followUps: [] };
  return { type: "outcome_reported", outcome };
}

export async function finish(agent: Caller): Promise<void> {
  const decide = await prepareToFinish(agent);
  await agent.conversation.record((state) =>
    decide(state).map((entry) =>
      entry.type === "sent_back"
        ? { ...entry, sealed: { role: "user", text: sentBackMessage(state, entry, agent.conversation) } }
        : entry,
    ),
  );
}
