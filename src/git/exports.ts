import { randomUUID } from "node:crypto";
import { type FileHandle, open, unlink } from "node:fs/promises";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { LRUCache } from "lru-cache";
import { runGit } from "./git.ts";

const EXPORTS_KEPT = 4;
/** For all exports together. A commit that is larger by itself is not exported. */
const DISK_BYTES = 4 * 2 ** 30;
const IDLE_MS = 10 * 60_000;
const BLOCK_BYTES = 2 ** 20;
/** A line before each blob. Git's line for a missing one is shorter, so the length of a part tells if it is whole. */
const HEADER = "-".repeat(60);
/** Each is written by a process of its own. */
const PARTS = Math.min(availableParallelism(), 8);

export type ListedFile = [path: string, blob: { id: string; size: number }];

/** Fast when paths come in the order that they were written. Undefined for whatever must be read from git after all. */
export type ExportReader = (path: string) => Promise<Buffer | undefined>;

/**
 * A commit's files end to end in a few parts, which read many times faster than git's packs, and serve every run.
 * The parts are held open and have no names, so a crash leaves nothing behind.
 */
export interface Exports {
  /** Only the first call for a commit writes anything, so `files` must be the same each time. */
  open(gitDir: string, commit: string, files: ListedFile[]): Promise<ExportReader>;
  /** Lets go of those of one repository. */
  drop(gitDir: string): Promise<void>;
}

interface Part {
  file: FileHandle;
  spans: Map<string, { start: number; size: number }>;
}

interface Export {
  gitDir: string;
  /** Without any that could not be written, as on a full disk. */
  parts: Promise<Part[]>;
  removal: AbortController;
}

export function createExports(): Exports {
  const kept = new LRUCache<string, Export>({
    max: EXPORTS_KEPT,
    maxSize: DISK_BYTES,
    ttl: IDLE_MS,
    ttlAutopurge: true,
    updateAgeOnGet: true,
    dispose: (each) => void remove(each),
  });
  return {
    async open(gitDir, commit, files) {
      const key = join(gitDir, commit);
      const size = files.reduce((sum, [, blob]) => sum + blob.size, 1);
      if (size < DISK_BYTES && !kept.has(key)) {
        const removal = new AbortController();
        kept.set(key, { gitDir, parts: writeParts(gitDir, files, removal.signal), removal }, { size });
      }
      return readerOf((await kept.get(key)?.parts) ?? []);
    },
    async drop(gitDir) {
      const dropped = [...kept.entries()].filter(([, each]) => each.gitDir === gitDir);
      for (const [key] of dropped) kept.delete(key);
      await Promise.all(dropped.map(([, each]) => remove(each)));
    },
  };
}

async function writeParts(gitDir: string, files: ListedFile[], signal: AbortSignal): Promise<Part[]> {
  const each = Math.ceil(files.length / PARTS);
  const writing = Array.from({ length: PARTS }, (_, index) =>
    writePart(gitDir, files.slice(index * each, (index + 1) * each), signal).catch(() => []),
  );
  return (await Promise.all(writing)).flat();
}

/** Git writes straight to the file: taking the blobs through a pipe would double the time. */
async function writePart(gitDir: string, files: ListedFile[], signal: AbortSignal): Promise<Part> {
  const name = join(gitDir, `export-${randomUUID()}`);
  const file = await open(name, "wx+", 0o600);
  try {
    await unlink(name);
    const input = files.map(([, { id }]) => `${id}\n`).join("");
    await runGit(["cat-file", `--batch=${HEADER}`, "--buffer"], { gitDir, input, output: file.fd, signal });
    const spans: Part["spans"] = new Map();
    let length = 0;
    for (const [path, { size }] of files) {
      spans.set(path, { start: length + HEADER.length + 1, size });
      length += HEADER.length + size + 2;
    }
    if ((await file.stat()).size !== length) throw new Error("The cache lacks a blob.");
    return { file, spans };
  } catch (error) {
    await file.close();
    throw error;
  }
}

async function remove({ parts, removal }: Export): Promise<void> {
  removal.abort();
  await Promise.allSettled((await parts).map(({ file }) => file.close()));
}

function readerOf(parts: Part[]): ExportReader {
  const readBlock = (file: FileHandle, start: number, length: number) => ({
    file,
    start,
    end: start + length,
    // Reading fails once the export has made way for another.
    read: file.read(Buffer.alloc(length), 0, length, start).catch(() => undefined),
  });
  let block: ReturnType<typeof readBlock> | undefined;
  return async (path) => {
    const part = parts.find(({ spans }) => spans.has(path));
    const span = part?.spans.get(path);
    if (!part || !span) return undefined;
    const { start, size } = span;
    if (block?.file !== part.file || start < block.start || start + size > block.end)
      block = readBlock(part.file, start, Math.max(BLOCK_BYTES, size));
    const offset = start - block.start;
    return (await block.read)?.buffer.subarray(offset, offset + size);
  };
}
