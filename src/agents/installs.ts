import { execFile } from "node:child_process";
import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, readdir, rename, rm, writeFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { promisify } from "node:util";
import { messageOf, Problem } from "../protocol/problem.ts";
import type { Release } from "./kinds/kind.ts";
import { say } from "./messages.ts";
import { runNpm } from "./npm.ts";

/** The agents that this process has installed. They are a cache: whoever lacks one installs it. */
export interface Installs {
  /** The program, once it is there. Callers share one attempt, and after a failure the next caller tries again. */
  install(title: string, release: Release): Promise<string>;
  /** Undefined when it is absent, and this process has not tried. */
  stateOf(release: Release): Promise<InstallState | undefined>;
  /** Stops and removes all others, with whatever a crash left behind. */
  keepOnly(releases: Release[]): Promise<void>;
  stop(): Promise<void>;
}

export type InstallState =
  { status: "ready" } | { status: "installing"; megabytes: number } | { status: "failed"; problem: Problem };

interface Attempt {
  done: Promise<void>;
  stopping: AbortController;
  /** Where npm works. Only a whole install is moved to its place. */
  staging: string;
  problem?: Problem;
}

export function installedProgram(ownDir: string, release: Release): string {
  return join(ownDir, "agents", folderOf(release), "node_modules", release.package, release.bin);
}

export function createInstalls(ownDir: string, env: NodeJS.ProcessEnv): Installs {
  const root = join(ownDir, "agents");
  const attempts = new Map<string, Attempt>();

  /** A new name each time, since the npm of a server that was killed may still be writing. */
  const scratch = (): string => join(root, `unfinished-${randomUUID()}`);

  async function download(
    title: string,
    release: Release,
    staging: string,
    signal: AbortSignal,
  ): Promise<void> {
    const folder = join(root, folderOf(release));
    try {
      await mkdir(staging, { recursive: true });
      const dependencies = { [release.package]: release.version, ...release.pins };
      await writeFile(join(staging, "package.json"), JSON.stringify({ private: true, dependencies }));
      await runNpm(title, staging, env, signal);
      await remove(folder);
      await rename(staging, folder);
    } finally {
      await remove(staging);
    }
  }

  function begin(title: string, release: Release): Attempt {
    const [staging, stopping] = [scratch(), new AbortController()];
    const done = download(title, release, staging, stopping.signal).then(
      () => void attempts.delete(folderOf(release)),
      (error: unknown) => {
        const said = say("agents.not_installed", { agent: title, detail: messageOf(error) });
        attempt.problem = error instanceof Problem ? error : new Problem("unreachable", said);
      },
    );
    const attempt: Attempt = { done, staging, stopping };
    attempts.set(folderOf(release), attempt);
    return attempt;
  }

  async function stopAllBut(kept: string[]): Promise<void> {
    const others = [...attempts].filter(([folder]) => !kept.includes(folder));
    for (const [folder, { stopping }] of others) {
      attempts.delete(folder);
      stopping.abort();
    }
    await Promise.all(others.map(([, { done }]) => done));
  }

  return {
    async install(title, release) {
      const program = installedProgram(ownDir, release);
      if (existsSync(program)) return program;
      const last = attempts.get(folderOf(release));
      const attempt = last && !last.problem ? last : begin(title, release);
      await attempt.done;
      if (attempt.problem) throw attempt.problem;
      return program;
    },
    async stateOf(release) {
      if (existsSync(installedProgram(ownDir, release))) return { status: "ready" };
      const attempt = attempts.get(folderOf(release));
      if (attempt?.problem) return { status: "failed", problem: attempt.problem };
      return attempt && { status: "installing", megabytes: await megabytesIn(attempt.staging) };
    },
    async keepOnly(releases) {
      const kept = releases.map(folderOf);
      await stopAllBut(kept);
      for (const name of await readdir(root).catch(() => [])) {
        const path = join(root, name);
        const isStaging = [...attempts.values()].some(({ staging }) => staging === path);
        if (kept.includes(name) || isStaging) continue;
        // Moved first, so that half of an install is never taken for a whole one. Another caller may have been quicker.
        const moved = scratch();
        await rename(path, moved).then(
          () => remove(moved),
          () => undefined,
        );
      }
    },
    stop: () => stopAllBut([]),
  };
}

function folderOf(release: Release): string {
  return `${basename(release.package)}@${release.version}`;
}

function remove(path: string): Promise<void> {
  return rm(path, { recursive: true, force: true, maxRetries: 3 });
}

async function megabytesIn(staging: string): Promise<number> {
  // du fails when a file goes while it counts, and still gives the sum.
  const { stdout } = await promisify(execFile)("du", ["-sk", join(staging, "node_modules")]).catch(
    (failure: { stdout?: string }) => failure,
  );
  return Math.round((Number.parseInt(stdout ?? "", 10) || 0) / 1024);
}
