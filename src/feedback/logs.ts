import { printable } from "../delivery/forge-text.ts";
import type { FeedbackSource } from "../forges/forge.ts";
import { RateLimited } from "../forges/rate-limit.ts";
import { Problem } from "../protocol/problem.ts";

const LOGS_READ = 3;
/** What CI puts before each line. It would also keep the mask from knowing a private key. */
const LINE_STAMP = /^\uFEFF?\d{4}-\d\d-\d\dT[\d:.]+Z (?:\d\d[OE][ +])?/gm;
/** GitHub Actions marks a step's failure, and then logs a page of cleaning up. */
const UP_TO_LAST_ERROR = /^[\s\S]*\n##\[error\].*/;

export interface CiLogs {
  logs: { name: string; text: string }[];
  /** Why there are no more. */
  unread?: string;
}

/** The masked logs of a commit's first failed jobs. The failure is worth acting on without them. */
export async function readCiLogs(
  forge: FeedbackSource,
  commit: string,
  signal: AbortSignal,
): Promise<CiLogs> {
  const logs: CiLogs["logs"] = [];
  try {
    // A workflow that runs for the push and for the pull request fails twice.
    const byName = new Map((await forge.listFailedLogs(commit, signal)).map((log) => [log.name, log]));
    for (const { name, read } of [...byName.values()].slice(0, LOGS_READ)) {
      const text = printable((await read()).replace(LINE_STAMP, ""));
      if (text) logs.push({ name, text: UP_TO_LAST_ERROR.exec(text)?.[0] ?? text });
    }
    return { logs };
  } catch (error) {
    if (!(error instanceof Problem) || error instanceof RateLimited || signal.aborted) throw error;
    return { logs, unread: error.message };
  }
}
