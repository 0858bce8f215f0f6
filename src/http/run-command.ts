import type { Person } from "../protocol/accounts.ts";
import type { NewEvent } from "../protocol/events.ts";
import type { Run } from "../protocol/run.ts";
import type { RunState } from "../protocol/state.ts";
import { personOf } from "../runs/commands.ts";
import { getRun } from "../runs/listing.ts";
import { changeRun } from "../runs/slots.ts";
import type { Call } from "./route.ts";

/** The handler for a person's command on the run in the path. It replies with the run as it then is. */
export function runCommand<Body>(
  decide: (state: RunState, by: Person, body: Body) => NewEvent[],
): (call: Call<":id", undefined, Body>) => Promise<Run> {
  return ({ command, log, user, params, body }) =>
    command(async (tx) => {
      await changeRun(log, tx, params.id, (state) => decide(state, personOf(user), body));
      return getRun(tx, params.id);
    });
}
