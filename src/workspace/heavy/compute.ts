import { Worker } from "node:worker_threads";
import { Problem } from "../../protocol/problem.ts";
import { type Jobs, perform, revive } from "./jobs.ts";
import type { Answer, Order } from "./thread.ts";

/** Less than this takes a few milliseconds, and is better done at once than behind another run's large file. */
const HEAVY_BYTES = 128 * 1024;
/** A thread that is silent this long is either idle or stuck, and is ended in both cases. */
const SILENCE_MS = 60_000;
/** Tests run the source, which Node cannot load by itself. */
const LOAD_SOURCE =
  'import("tsx/esm/api").then((tsx) => tsx.register()).then(() => import(require("node:worker_threads").workerData))';

interface Thread {
  isAlive(): boolean;
  ask(name: keyof Jobs, args: unknown[]): Promise<unknown>;
}

interface Asker extends Order {
  resolve(result: unknown): void;
  reject(error: Error): void;
}

let thread: Thread | undefined;

export function isHeavy(...values: unknown[]): boolean {
  const sizeOf = (value: unknown): number =>
    typeof value === "string" || Buffer.isBuffer(value) ? value.length : 0;
  return values.reduce<number>((sum, value) => sum + sizeOf(value), 0) > HEAVY_BYTES;
}

/** Does a job here if its texts and buffers are small, and otherwise on a thread, where it stalls no other run. */
export async function compute<Name extends keyof Jobs>(
  name: Name,
  ...args: Parameters<Jobs[Name]>
): Promise<Awaited<ReturnType<Jobs[Name]>>> {
  const result = isHeavy(...args) ? onThread(name, args) : perform(name, args);
  return (await result) as Awaited<ReturnType<Jobs[Name]>>;
}

async function onThread(name: keyof Jobs, args: unknown[]): Promise<unknown> {
  const { PROGRAM } = await import("./thread.ts");
  if (!thread?.isAlive()) thread = startThread(PROGRAM);
  return thread.ask(name, args);
}

function startThread(program: string): Thread {
  const worker = program.endsWith(".ts")
    ? new Worker(LOAD_SOURCE, { eval: true, workerData: program })
    : new Worker(new URL(program), { workerData: program });
  const waiting = new Map<number, Asker>();
  let [alive, asked] = [true, 0];

  const end = (reason: Error): void => {
    alive = false;
    clearTimeout(silence);
    // The oldest job is the one that it was working on. The rest may be other runs', and get a new thread.
    const [culprit, ...behind] = waiting.values();
    waiting.clear();
    culprit?.reject(reason);
    for (const { name, args, resolve } of behind) resolve(onThread(name, args));
    void worker.terminate();
  };
  const silence = setTimeout(() => end(tooSlow()), SILENCE_MS).unref();
  worker.on("error", end);
  worker.on("message", (answer: Answer) => {
    const asker = waiting.get(answer.id);
    waiting.delete(answer.id);
    silence.refresh();
    if (waiting.size === 0) worker.unref();
    if ("result" in answer) asker?.resolve(revive(answer.result));
    else asker?.reject(answer.kind ? new Problem(answer.kind, answer.error.message) : answer.error);
  });

  return {
    isAlive: () => alive,
    ask: (name, args) =>
      new Promise((resolve, reject) => {
        const id = asked++;
        worker.postMessage({ id, name, args } satisfies Order);
        if (waiting.size === 0) silence.refresh();
        waiting.set(id, { id, name, args, resolve, reject });
        worker.ref();
      }),
  };
}

function tooSlow(): Problem {
  return new Problem(
    "too_large",
    `Work on a large file took over ${SILENCE_MS / 1000} seconds. Try again, or split the file.`,
  );
}
