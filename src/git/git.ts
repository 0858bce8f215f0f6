import { type ChildProcessByStdio, type StdioOptions, spawn } from "node:child_process";
import { statfsSync } from "node:fs";
import { mkdir, mkdtemp, rename, rm, writeFile } from "node:fs/promises";
import { devNull, tmpdir } from "node:os";
import { join } from "node:path";
import type { Readable, Writable } from "node:stream";
import { setImmediate as nextTurn } from "node:timers/promises";
import { Problem } from "../protocol/problem.ts";
import { say } from "./messages.ts";

const LOCAL_TIMEOUT_MS = 120_000;
const GRACE_MS = 2_000;
const NEARLY_FULL_BYTES = 1024 * 1024;
const STDERR_CHARS = 16_000;

/** Given through the environment, so they do not reach the other side of a local push. */
const SETTINGS = {
  "core.hooksPath": devNull,
  "core.fsmonitor": "false",
  "gc.auto": "0",
  "maintenance.auto": "false",
};

export interface GitOptions {
  gitDir?: string;
  env?: Record<string, string | undefined>;
  config?: Record<string, string>;
  input?: Buffer | string | readonly Buffer[];
  /** An open file, which gets what git prints. */
  output?: number;
  signal?: AbortSignal;
  timeoutMs?: number;
  /** Hears it as it comes, unredacted. */
  onStderr?(chunk: string): void;
}

export interface GitResult {
  code: number;
  stdout: Buffer;
  stderr: string;
}

type GitProcess = ChildProcessByStdio<Writable, Readable | null, Readable>;

/** Starts git in a process group of its own, with none of the server's environment or git settings. */
export function spawnGit(args: string[], options: GitOptions): GitProcess {
  const settings = Object.entries({ ...SETTINGS, ...options.config });
  const env: NodeJS.ProcessEnv = {
    PATH: process.env.PATH,
    LC_ALL: "C",
    GIT_DIR: options.gitDir,
    GIT_CONFIG_GLOBAL: devNull,
    GIT_CONFIG_NOSYSTEM: "1",
    GIT_ATTR_NOSYSTEM: "1",
    GIT_LITERAL_PATHSPECS: "1",
    GIT_TERMINAL_PROMPT: "0",
    GIT_CONFIG_COUNT: String(settings.length),
    ...options.env,
  };
  for (const [index, [key, value]] of settings.entries()) {
    env[`GIT_CONFIG_KEY_${index}`] = key;
    env[`GIT_CONFIG_VALUE_${index}`] = value;
  }
  const stdio: StdioOptions = ["pipe", options.output ?? "pipe", "pipe"];
  const child = spawn("git", args, { cwd: "/", env, detached: true, stdio }) as GitProcess;
  // Git may exit before it has read its input. Its exit code tells why.
  child.stdin.on("error", () => {});
  return child;
}

/** Ends git and whatever it started. SIGTERM comes first, since it lets git remove its locks. */
export function killGit(child: GitProcess): void {
  const send = (signal: NodeJS.Signals): void => {
    try {
      if (child.pid !== undefined) process.kill(-child.pid, signal);
    } catch {
      // The group has already gone.
    }
  };
  send("SIGTERM");
  const timer = setTimeout(() => {
    send("SIGKILL");
    child.stdout?.destroy();
    child.stderr.destroy();
  }, GRACE_MS);
  child.once("close", () => clearTimeout(timer));
}

let lastStart = Promise.resolve();

/** Runs git to its end and leaves the exit code to the caller. */
export async function tryGit(args: string[], options: GitOptions = {}): Promise<GitResult> {
  const { signal, timeoutMs = LOCAL_TIMEOUT_MS } = options;
  // Starting a process stops this one for milliseconds, so each start has a turn of the event loop to itself.
  lastStart = lastStart.then(() => nextTurn());
  await lastStart;
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const child = spawnGit(args, options);
    const stdout: Buffer[] = [];
    let stderr = "";
    let failure: unknown;

    const stop = (reason: unknown): void => {
      if (failure !== undefined) return;
      failure = reason;
      killGit(child);
    };
    const abort = (): void => stop(signal?.reason);
    const timer = setTimeout(() => stop(tooSlow(args, timeoutMs)), timeoutMs);
    signal?.addEventListener("abort", abort);

    child.stdout?.on("data", (chunk: Buffer) => stdout.push(chunk));
    child.stderr.setEncoding("utf8").on("data", (chunk: string) => {
      options.onStderr?.(chunk);
      stderr += chunk;
      // Whole lines are dropped, because half a token would escape redaction.
      if (stderr.length > STDERR_CHARS) stderr = stderr.slice(-STDERR_CHARS).replace(/^[^\r\n]*/, "");
    });
    child.on("error", (error) => {
      failure ??= new Problem("unreachable", say("git.not_started", { cause: error.message }));
    });
    child.on("close", (code) => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", abort);
      if (failure !== undefined) reject(failure);
      else if (code !== 0 && isOutOfRoom(stderr, options.gitDir)) reject(diskFull());
      else resolve({ code: code ?? -1, stdout: Buffer.concat(stdout), stderr });
    });
    child.stdin.cork();
    for (const part of [options.input ?? []].flat()) child.stdin.write(part);
    child.stdin.end();
  });
}

export class GitFailed extends Error {}

/** Runs a local git command that has no reason to fail. */
export async function runGit(args: string[], options: GitOptions = {}): Promise<Buffer> {
  const { code, stdout, stderr } = await tryGit(args, options);
  if (code !== 0) throw new GitFailed(`git ${args[0]} failed with code ${code}: ${stderr.trim()}`);
  return stdout;
}

/** The fields of output that was asked for with `-z`. */
export function splitFields(output: Buffer): string[] {
  return output.toString().split("\0").slice(0, -1);
}

/** What `git init --bare` makes, without a process, templates or a lock that a crash could leave. */
export async function initBare(gitDir: string): Promise<void> {
  await mkdir(join(gitDir, "objects"), { recursive: true, mode: 0o700 });
  await mkdir(join(gitDir, "refs"), { recursive: true });
  await writeFile(join(gitDir, "config"), "[core]\n\trepositoryformatversion = 0\n\tbare = true\n");
  // Last and whole, because its presence says that the rest is there. A full disk would leave it empty.
  await writeFile(join(gitDir, "HEAD.new"), "ref: refs/heads/main\n");
  await rename(join(gitDir, "HEAD.new"), join(gitDir, "HEAD"));
}

export async function withScratch<T>(work: (dir: string) => Promise<T>): Promise<T> {
  const dir = await mkdtemp(join(tmpdir(), "ridealong-git-"));
  try {
    return await work(dir);
  } finally {
    await rm(dir, { recursive: true, force: true });
  }
}

function tooSlow(args: string[], timeoutMs: number): Problem {
  return new Problem(
    "unreachable",
    say("git.too_slow", { command: args[0] ?? "", seconds: timeoutMs / 1000 }),
  );
}

/** Git does not always say why it could not write, so then the disk is asked. */
function isOutOfRoom(stderr: string, gitDir: string | undefined): boolean {
  const complaints = stderr.match(/^(fatal|error): .*/gm)?.join("\n") ?? "";
  if (/No space left on device|Disk quota exceeded|Out of diskspace/.test(complaints)) return true;
  if (!gitDir || !/write|create/.test(complaints)) return false;
  try {
    const { bavail, bsize } = statfsSync(gitDir);
    return bavail * bsize < NEARLY_FULL_BYTES;
  } catch {
    return false;
  }
}

function diskFull(): Problem {
  return new Problem("storage_full", say("git.disk_full"));
}
