import type { Call, Script } from "./model.ts";
import { SMALL, sourcePath } from "./repository.ts";

export const STEPS = 60;

/** How an agent spells its three tools. */
export interface Tools {
  read(path: string): Call;
  edit(path: string, oldText: string, newText: string): Call;
  write(path: string, content: string): Call;
}

const OUR_TOOLS: Tools = {
  read: (path) => ["read_file", { path }],
  edit: (path, oldText, newText) => ["edit_file", { path, old_text: oldText, new_text: newText }],
  write: (path, content) => ["write_file", { path, content }],
};

/** The same work for every agent. Each three steps read a file, change one of its lines, and write a new file. */
export interface Workload {
  script: Script;
  /** Each file that it changes, with a text that the file then holds. */
  expected: Map<string, string>;
}

const [ORIGINAL, EDITED] = ['state = "original"', 'state = "edited"'];

export function workloadOf(run: number, { steps = STEPS, tools = OUR_TOOLS } = {}): Workload {
  const calls: Call[] = [];
  const expected = new Map<string, string>();
  for (let round = 0; round < steps / 3; round++) {
    const [source, note] = [sourcePath((run * 20 + round) % SMALL), `notes/${run}/${round}.txt`];
    const content = Array.from(
      { length: 30 },
      (_, line) => `Line ${line} of note ${round}, as the benchmark's model wrote it.\n`,
    ).join("");
    calls.push(tools.read(source), tools.edit(source, ORIGINAL, EDITED), tools.write(note, content));
    expected.set(source, EDITED).set(note, content);
  }
  return { script: (step) => calls[step], expected };
}

export function hasReadEverything(results: readonly string[]): boolean {
  return results.length > 0 && results.every((result, step) => step % 3 !== 0 || result.includes(ORIGINAL));
}
