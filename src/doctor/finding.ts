import { messageOf, Problem } from "../protocol/problem.ts";

export interface Verdict {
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
  | "profile"
  | "repository"
  | "connector";

export interface Finding extends Verdict {
  topic: Topic;
  /** Which provider, profile, project or connector. */
  name?: string;
}

export const passed = (message: string): Verdict => ({ result: "passed", message });
export const warning = (message: string): Verdict => ({ result: "warning", message });
export const failed = (message: string): Verdict => ({ result: "failed", message });
export const skipped = (message: string): Verdict => ({ result: "skipped", message });

/** One test's error is its verdict, and never the end of the others. */
export async function verdictOf(test: () => Verdict | Promise<Verdict>): Promise<Verdict> {
  try {
    return await test();
  } catch (error) {
    return failed(messageOf(error));
  }
}

/** Gives up on time even if the work does not heed its signal. */
export async function within<Result>(
  seconds: number,
  advice: string,
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const deadline = new AbortController();
  let timer: NodeJS.Timeout | undefined;
  const late = new Promise<never>((_, reject) => {
    timer = setTimeout(() => {
      reject(new Problem("unreachable", `No answer in ${seconds} s. ${advice} --timeout waits longer.`));
      deadline.abort();
    }, seconds * 1_000);
  });
  try {
    return await Promise.race([late, work(deadline.signal)]);
  } finally {
    clearTimeout(timer);
  }
}
