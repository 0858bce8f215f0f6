import { withDeadline } from "../net/deadline.ts";
import { Problem } from "../protocol/problem.ts";
import { say } from "./messages.ts";

export class Overdue extends Problem {
  constructor(seconds: number) {
    super("unreachable", say("connector.timed_out", { seconds }));
  }
}

export function within<Result>(
  seconds: number,
  signal: AbortSignal,
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  return withDeadline({ seconds, overdue: () => new Overdue(seconds), signal }, work);
}
