import { Problem } from "../protocol/problem.ts";
import { Superseded } from "../runs/claim.ts";
import { isOutage } from "../store/failures.ts";
import type { WorkerContext } from "./context.ts";

/** What to tell people about an error. One that is not the run's own is thrown on, and the run is tried again later. */
export function reasonFor(error: unknown, { logger }: WorkerContext, runId: string): string {
  if (error instanceof Superseded || isOutage(error)) throw error;
  if (error instanceof Problem) return error.message;
  logger.error({ err: error, runId }, "unexpected error");
  return "Ridealong met an unexpected error, and the work so far is kept. The server's log has the details.";
}
