import { mkdirSync } from "node:fs";
import { rm } from "node:fs/promises";
import { join } from "node:path";

export interface Options {
  main: string;
  peers: boolean;
  cpuProf?: string;
}

/** What a scenario is given. */
export interface Bench extends Options {
  name: string;
  /** Its own folder, on a real disk. */
  dir: string;
  /** For what takes long to make and several scenarios need. */
  sharedDir: string;
  /** Runs when the scenario ends, however it ends, and last first. */
  defer(cleanUp: () => unknown): void;
}

export async function withBench<T>(
  root: string,
  name: string,
  options: Options,
  work: (bench: Bench) => Promise<T>,
): Promise<T> {
  const [dir, sharedDir] = [join(root, name), join(root, "shared")];
  for (const folder of [dir, sharedDir]) mkdirSync(folder, { recursive: true });
  const cleanUps: (() => unknown)[] = [() => rm(dir, { recursive: true, force: true, maxRetries: 5 })];
  try {
    return await work({ ...options, name, dir, sharedDir, defer: (cleanUp) => cleanUps.unshift(cleanUp) });
  } finally {
    for (const cleanUp of cleanUps) await cleanUp();
  }
}
