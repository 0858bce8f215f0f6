import { Problem } from "../protocol/problem.ts";
import { codeOf, StoreFailure } from "./failures.ts";

/** A lost database or a full disk. It passes, and is no fault of a run, which resumes instead of failing. */
export function isOutage(error: unknown): boolean {
  if (error instanceof Problem) return error instanceof StoreFailure || error.kind === "storage_full";
  return ["ENOSPC", "EDQUOT"].includes(codeOf(error));
}
