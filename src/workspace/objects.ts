import { Problem } from "../protocol/problem.ts";
import { killGit, spawnGit } from "./git.ts";

/** A reader that is silent this long is either idle or stuck, and is ended in both cases. */
const SILENCE_MS = 30_000;

export interface ObjectReader {
  /** Undefined when the repository lacks the object. */
  read(id: string): Promise<Buffer | undefined>;
  /** Ends the process. A later read starts another. */
  stop(): Promise<void>;
}

interface Batch extends ObjectReader {
  isAlive(): boolean;
}

export function assertCommitId(id: string): void {
  if (!/^[\da-f]{40}$/.test(id))
    throw new Problem("invalid", `${JSON.stringify(id)} is not a full commit id.`);
}

export function createObjectReader(gitDir: string): ObjectReader {
  let batch: Batch | undefined;
  const read = (id: string): Promise<Buffer | undefined> => {
    if (!batch?.isAlive()) batch = startBatch(gitDir);
    return batch.read(id);
  };
  return {
    read: (id) => read(id).catch(() => read(id)),
    stop: async () => batch?.stop(),
  };
}

/** One `git cat-file --batch`, which answers in the order it was asked. */
function startBatch(gitDir: string): Batch {
  const child = spawnGit(["cat-file", "--batch"], { gitDir });
  const waiting: { resolve(bytes: Buffer | undefined): void; reject(error: Error): void }[] = [];
  let alive = true;

  const silence = setTimeout(() => {
    alive = false;
    killGit(child);
  }, SILENCE_MS);
  const closed = new Promise<void>((resolve) => {
    child.on("close", () => {
      alive = false;
      clearTimeout(silence);
      for (const { reject } of waiting.splice(0)) reject(cacheLost());
      resolve();
    });
  });
  // A failure to start is followed by "close", which tells the callers.
  child.on("error", () => {});
  child.stderr.resume();

  const parse = createParser((bytes) => waiting.shift()?.resolve(bytes));
  child.stdout.on("data", (chunk: Buffer) => {
    silence.refresh();
    parse(chunk);
  });

  return {
    isAlive: () => alive,
    read: (id) =>
      new Promise((resolve, reject) => {
        silence.refresh();
        waiting.push({ resolve, reject });
        child.stdin.write(`${id}\n`);
      }),
    stop: () => {
      alive = false;
      child.stdin.end();
      return closed;
    },
  };
}

/** An answer is "ID TYPE SIZE\n", the bytes and "\n"; or "ID missing\n". */
function createParser(answer: (bytes: Buffer | undefined) => void): (chunk: Buffer) => void {
  let chunks: Buffer[] = [];
  let length = 0;
  let needed = 0;
  return (chunk) => {
    chunks.push(chunk);
    length += chunk.length;
    if (length < needed) return;

    let rest = Buffer.concat(chunks);
    needed = 0;
    for (let end = rest.indexOf("\n"); end !== -1; end = rest.indexOf("\n")) {
      const size = rest.toString("latin1", 0, end).split(" ")[2];
      const next = size === undefined ? end + 1 : end + Number(size) + 2;
      if (rest.length < next) {
        needed = next;
        break;
      }
      answer(size === undefined ? undefined : rest.subarray(end + 1, next - 1));
      rest = rest.subarray(next);
    }
    chunks = [rest];
    length = rest.length;
  };
}

export function cacheLost(cause?: unknown): Problem {
  return new Problem(
    "conflict",
    "The server's copy of the repository lacks this commit or cannot be read. Try again, which fetches it anew.",
    { cause },
  );
}
