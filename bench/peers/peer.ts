import { mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import type { Release } from "../../src/agents/kinds/kind.ts";
import type { Tools } from "../rig/workload.ts";

export interface Surroundings {
  /** The peer's own program or script. */
  program: string;
  home: string;
  modelUrl: string;
  env: NodeJS.ProcessEnv;
  /** The peer adds each process that it starts, so that its memory is counted. */
  pids: number[];
}

/** Another coding agent, set up to use the benchmark's model and to ask nothing of the network. */
export interface Peer {
  release: Release;
  /** The oldest Node that it runs on. */
  node?: number;
  tools: Tools;
  /** Gives a way to carry out a task in a checkout. */
  start(surroundings: Surroundings): Promise<(task: string, checkout: string) => Promise<void>>;
}

export function writeJson(path: string, value: object): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, JSON.stringify(value));
}
