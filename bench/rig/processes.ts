import { type ChildProcess, type SpawnOptions, spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";

// Memory is read from /proc, so the scenarios that report it need Linux.

const SAMPLE_MS = 200;
const START_MS = 60_000;
const STOP_MS = 30_000;
/** A process between fork and exec shows its parent's memory as its own. */
const FORKED_ONLY = 0x40;

export interface Started {
  pid: number;
  /** What the first line of its output that matches holds. */
  printed(pattern: RegExp): Promise<string>;
  exited: Promise<number | null>;
  stop(): Promise<void>;
}

const living = new Set<ChildProcess>();
process.on("exit", () => {
  for (const child of living) child.kill("SIGKILL");
});

export function startProcess(program: string, args: string[], options: SpawnOptions): Started {
  const child = spawn(program, args, { ...options, stdio: ["ignore", "pipe", "pipe"] });
  let complaints = "";
  child.stderr.on("data", (chunk) => {
    complaints = `${complaints}${chunk}`.slice(-2_000);
  });
  child.stdout.resume();
  living.add(child);
  const exited = once(child, "exit").then(([code]) => code);
  const forget = (): boolean => living.delete(child);
  exited.then(forget, forget);
  return {
    pid: child.pid ?? 0,
    exited,
    async printed(pattern) {
      for await (const line of createInterface({
        input: child.stdout,
        signal: AbortSignal.timeout(START_MS),
      })) {
        const found = line.match(pattern)?.[0];
        if (!found) continue;
        setImmediate(() => child.stdout.resume());
        return found;
      }
      throw new Error(`${program} did not start: ${complaints}`);
    },
    async stop() {
      child.kill();
      await Promise.race([exited, sleep(STOP_MS, undefined, { ref: false })]);
      child.kill("SIGKILL");
      await exited;
    },
  };
}

interface Stat {
  pid: number;
  parent: number;
  flags: number;
}

function procFile(pid: number | string, name: string): string {
  try {
    return readFileSync(`/proc/${pid}/${name}`, "latin1");
  } catch {
    // It has just ended.
    return "";
  }
}

function statOf(pid: number): Stat {
  const text = procFile(pid, "stat");
  const fields = text.slice(text.lastIndexOf(")") + 2).split(" ");
  return { pid, parent: Number(fields[1] ?? 0), flags: Number(fields[6] ?? 0) };
}

function descendantsOf(pids: readonly number[]): Stat[] {
  const all = readdirSync("/proc").map(Number).filter(Boolean).map(statOf);
  const below = (parent: number): Stat[] =>
    all.filter((stat) => stat.parent === parent).flatMap((child) => [child, ...below(child.pid)]);
  return pids.flatMap(below);
}

/** Resident memory, summed over these processes and all that they have started. */
export function memoryMibOf(pids: readonly number[]): number {
  const children = descendantsOf(pids).filter(({ flags }) => !(flags & FORKED_ONLY));
  return [...pids, ...children.map(({ pid }) => pid)]
    .map((pid) => Number(procFile(pid, "status").match(/^VmRSS:\s+(\d+)/m)?.[1] ?? 0) / 1024)
    .reduce((sum, mib) => sum + mib, 0);
}

/** Samples memory five times a second while `work` runs. `pids` may grow meanwhile. */
export async function withPeakMemory<T>(
  pids: readonly number[],
  work: () => Promise<T>,
): Promise<{ result: T; peakMib: number }> {
  let peakMib = 0;
  const sample = (): void => {
    peakMib = Math.max(peakMib, memoryMibOf(pids));
  };
  const timer = setInterval(sample, SAMPLE_MS);
  try {
    const result = await work();
    sample();
    return { result, peakMib };
  } finally {
    clearInterval(timer);
  }
}
