import { withDeadline } from "../net/deadline.ts";
import type { Message } from "../protocol/message.ts";
import { messageOf, Problem } from "../protocol/problem.ts";
import { sayToOperator } from "./messages.ts";

export interface Verdict extends Omit<Message, "text"> {
  /** A warning turns a feature off or is a risk. A failure stops the server or some runs. */
  result: "passed" | "warning" | "failed" | "skipped";
  /** What was found and, unless all is well, how to fix it. */
  message: string;
}

export type Topic =
  | "node"
  | "installation"
  | "git"
  | "settings"
  | "data_folder"
  | "disk"
  | "database"
  | "secret_key"
  | "public_url"
  | "sandbox"
  | "provider"
  | "agent"
  | "profile"
  | "repository"
  | "connector";

export interface Finding extends Verdict {
  topic: Topic;
  /** Which provider, agent, profile, project or connector. */
  name?: string;
}

const withResult =
  (result: Verdict["result"]) =>
  ({ text, ...coded }: Message): Verdict => ({ result, message: text, ...coded });

export const passed = withResult("passed");
export const warning = withResult("warning");
export const failed = withResult("failed");
export const skipped = withResult("skipped");

export function saidBy(error: unknown): Message {
  return error instanceof Problem ? error.said : sayToOperator("doctor.error", { detail: messageOf(error) });
}

/** One test's error is its verdict, and never the end of the others. */
export async function verdictOf(test: () => Verdict | Promise<Verdict>): Promise<Verdict> {
  try {
    return await test();
  } catch (error) {
    return failed(saidBy(error));
  }
}

/** Gives up on time even if the work does not heed its signal. */
export function within<Result>(
  seconds: number,
  fix: Message,
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const overdue = (): Error =>
    new Problem("unreachable", sayToOperator("doctor.no_answer", { seconds, fix }));
  return withDeadline({ seconds, overdue }, work);
}
