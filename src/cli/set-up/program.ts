import { execFile } from "node:child_process";

const DEADLINE_MS = 30_000;

type ProgramResult = { ok: true; output: string } | { ok: false; isMissing: boolean; complaint: string };

/** Runs git or gh as the person would, with their own settings. */
export function runProgram(name: "git" | "gh", args: string[]): Promise<ProgramResult> {
  const options = { env: { ...process.env, LC_ALL: "C" }, timeout: DEADLINE_MS, maxBuffer: 64 * 1024 * 1024 };
  return new Promise((resolve) => {
    execFile(name, args, options, (error, stdout, stderr) => {
      if (error) resolve({ ok: false, isMissing: error.code === "ENOENT", complaint: stderr.trim() });
      else resolve({ ok: true, output: stdout.replace(/\r?\n$/, "") });
    }).stdin?.end();
  });
}

/** Undefined if the program failed or is not installed. */
export async function outputOf(name: "git" | "gh", ...args: string[]): Promise<string | undefined> {
  const result = await runProgram(name, args);
  return result.ok ? result.output : undefined;
}
