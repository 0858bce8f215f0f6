import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, readdir } from "node:fs/promises";
import { join } from "node:path";
import { discard } from "./folders.ts";

/** The folders on the server's disk that one command may write to. */
export interface Copy {
  /** Holds the other two, and files that the command cannot reach. */
  dir: string;
  repository: string;
  home: string;
}

export interface Copies {
  /** A place for a copy, which the caller makes and removes. */
  next(): Copy;
  /** Lends an empty copy, and removes it afterwards. */
  use<T>(work: (copy: Copy) => Promise<T>): Promise<T>;
}

export async function empty(copy: Copy): Promise<void> {
  if (existsSync(copy.dir)) await discard(copy.dir);
  await mkdir(copy.repository, { recursive: true, mode: 0o700 });
  await mkdir(copy.home, { mode: 0o700 });
}

/** `dir` belongs to one process. What an earlier one left there is removed in the background. */
export function createCopies(dir: string): Copies {
  const ours = randomUUID();
  let count = 0;

  async function removeLeftovers(): Promise<void> {
    for (const name of await readdir(dir).catch(() => [])) {
      if (!name.startsWith(ours)) await discard(join(dir, name));
    }
  }
  void removeLeftovers();

  function next(): Copy {
    const own = join(dir, `${ours}-${++count}`);
    return { dir: own, repository: join(own, "repository"), home: join(own, "home") };
  }

  return {
    next,
    async use(work) {
      const copy = next();
      try {
        await empty(copy);
        return await work(copy);
      } finally {
        await discard(copy.dir);
      }
    },
  };
}
