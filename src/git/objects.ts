import { Problem } from "../protocol/problem.ts";
import { CacheLost } from "./damage.ts";
import { killGit, spawnGit } from "./git.ts";
import { say } from "./messages.ts";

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
  if (!/^[\da-f]{40}$/.test(id)) throw new Problem("invalid", say("git.invalid_commit", { id }));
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
      for (const { reject } of waiting.splice(0)) reject(new CacheLost());
      resolve();
    });
  });
  // A failure to start is followed by "close", which tells the callers.
  child.on("error", () => {});
  child.stderr.resume();

  const parse = createParser((bytes) => waiting.shift()?.resolve(bytes));
  child.stdout?.on("data", (chunk: Buffer) => {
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

/**
 * An answer is "ID TYPE SIZE\n", the bytes and "\n"; or "ID missing\n". The bytes are copied as they come, so a
 * huge object is never copied in one go, and a small one does not keep a whole chunk alive.
 */
function createParser(answer: (bytes: Buffer | undefined) => void): (chunk: Buffer) => void {
  let header = "";
  let body: Buffer | undefined;
  let filled = 0;
  return (chunk) => {
    for (let at = 0; at < chunk.length; ) {
      if (body) {
        const copied = chunk.copy(body, filled, at);
        at += copied;
        filled += copied;
        if (filled < body.length) return;
        answer(body.subarray(0, -1));
        body = undefined;
        continue;
      }
      const end = chunk.indexOf("\n", at);
      header += chunk.toString("latin1", at, end === -1 ? undefined : end);
      if (end === -1) return;
      const size = header.split(" ")[2];
      [header, filled, at] = ["", 0, end + 1];
      if (size === undefined) answer(undefined);
      else body = Buffer.allocUnsafeSlow(Number(size) + 1);
    }
  };
}
