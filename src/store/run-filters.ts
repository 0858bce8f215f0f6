import type { Expression, ExpressionBuilder, SqlBool } from "kysely";
import { EndStatus } from "../protocol/run/events.ts";
import type { Tables } from "./tables.ts";

// Conditions on rows of `runs`, for `where`.

type Where = ExpressionBuilder<Tables, "runs">;

/** The row's side of `isLive`: a run that has ended is due only while it is being published. */
export function liveRuns(where: Where): Expression<SqlBool> {
  return where("status", "not in", EndStatus.options).or("due_at", "is not", null);
}

export function runsInSlots(where: Where): Expression<SqlBool> {
  return where("status", "in", ["running", "waiting"]);
}
