import type { NewEvent, RunEvent } from "../../src/protocol/run/events.ts";
import { fold } from "../../src/protocol/run/fold.ts";

/** The state of a run with this task whose log goes on with these events. Its profile has only a model and prices. */
export function stateAfter(task: string, ...events: NewEvent[]) {
  const profile = { model: "a-model", prices: { input: 1, output: 1 } };
  const created = {
    type: "created",
    runId: "run-1",
    threadId: "run-1",
    by: { id: "starter", name: "Starter" },
    task,
    profile,
  };
  const at = "2027-01-05T10:00:00.000Z";
  return fold(
    undefined,
    [created, ...events].map((event, index) => ({ ...event, seq: index + 1, at }) as RunEvent),
  );
}
