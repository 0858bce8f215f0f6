import { type Person, personOf } from "../protocol/accounts.ts";
import type { CommentReply, Run } from "../protocol/api/run.ts";
import type { NewEvent } from "../protocol/run/events.ts";
import type { RunState } from "../protocol/run/state.ts";
import { currentComment, holderOf } from "../review/comments.ts";
import { changeRun } from "../runs/change.ts";
import { getRun } from "../runs/listing.ts";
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

/** The same for a command on one comment, in whichever run of the thread has it now. */
export function commentCommand<Body>(
  decide: (state: RunState, by: Person, commentId: string, body: Body) => NewEvent[],
): (call: Call<":id/:commentId", undefined, Body>) => Promise<CommentReply> {
  return ({ command, log, user, body, params: { id, commentId } }) =>
    command(async (tx) => {
      const holder = await holderOf(log, tx, await log.read(tx, id), commentId);
      await changeRun(log, tx, holder.id, (state) => decide(state, personOf(user), commentId, body));
      return currentComment(log, tx, await log.read(tx, id), commentId);
    });
}
