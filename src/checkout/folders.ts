import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { Problem } from "../protocol/problem.ts";
import { say } from "./messages.ts";

// What a command leaves behind can be huge, deeper than a path may be long, and closed to its owner.
// The system's own tools cope with all that, off the event loop, and follow no links.

export const TOOL_TIMEOUT_MS = 10 * 60_000;

export async function runTool(name: string, args: string[], signal?: AbortSignal): Promise<string> {
  const env = { PATH: process.env.PATH, LC_ALL: "C" };
  return (await promisify(execFile)(name, args, { env, signal, timeout: TOOL_TIMEOUT_MS })).stdout;
}

/** Never fails: what cannot be removed now is tried again at the next start. */
export async function discard(folder: string): Promise<void> {
  const remove = (): Promise<string> => runTool("rm", ["-rf", "--", folder]);
  await remove()
    .catch(() => runTool("chmod", ["-R", "u+rwX", "--", folder]).then(remove))
    .catch(() => {});
}

/** The tools run with no locale, and this is all that they give to tell it by. */
export function asFullDisk(error: Error): Error {
  const isFull = /No space left on device|Disk quota exceeded/.test(error.message);
  return isFull ? new Problem("storage_full", say("check.disk_full")) : error;
}

export async function bytesUnder(folder: string, signal?: AbortSignal): Promise<number> {
  // du fails when a file vanishes under it, and still prints the total.
  const total = await runTool("du", ["-sk", "--", folder], signal).catch(
    (error: { stdout?: string }) => error.stdout ?? "",
  );
  return (Number.parseInt(total, 10) || 0) * 1024;
}
