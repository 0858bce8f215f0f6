import { parentPort, workerData } from "node:worker_threads";
import { Problem, type ProblemKind } from "../../protocol/problem.ts";
import { type Jobs, perform, revive } from "./jobs.ts";

export interface Order {
  id: number;
  name: keyof Jobs;
  args: unknown[];
}

/** An error loses its class between threads, so a Problem's kind goes beside it. */
export type Answer = { id: number } & ({ result: unknown } | { error: Error; kind?: ProblemKind });

/** This module is the thread's program. It is imported lazily, so the build gives it a file of its own. */
export const PROGRAM = import.meta.url;

async function answer({ id, name, args }: Order): Promise<Answer> {
  try {
    return { id, result: await perform(name, args.map(revive)) };
  } catch (error) {
    return { id, error: error as Error, kind: error instanceof Problem ? error.kind : undefined };
  }
}

if (workerData === PROGRAM) {
  parentPort?.on("message", async (order: Order) => parentPort?.postMessage(await answer(order)));
}
