import { codeOf } from "../net/cause.ts";
import type { Message } from "../protocol/message.ts";
import { Problem } from "../protocol/problem.ts";

/** The database's own trouble, which passes. It is no fault of the work in hand, so it must never fail a run. */
export class StoreFailure extends Problem {}

/** The transaction is known to be undone, and may well succeed if it is run again. */
export class Undone extends StoreFailure {
  constructor(message: Message, options?: ErrorOptions) {
    super("unavailable", message, options);
  }
}

/** The database is out of reach or a disk is full, so the work should be tried later and not be called failed. */
export function isOutage(error: unknown): boolean {
  if (error instanceof Problem) return error instanceof StoreFailure || error.kind === "storage_full";
  return ["ENOSPC", "EDQUOT"].includes(codeOf(error));
}

/** A Problem with the work in hand. Only such a one may be caught and reported as that work's result. */
export function isOwnProblem(error: unknown): error is Problem {
  return error instanceof Problem && !isOutage(error);
}

/** PostgreSQL refused a row because its key is taken or its parent is gone: as a rule, a lost race. */
export function isKeyConflict(error: unknown): boolean {
  return ["23505", "23503"].includes(codeOf(error));
}
