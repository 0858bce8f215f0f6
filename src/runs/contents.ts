import { fileOf, pathChangesOf } from "../protocol/changes.ts";
import { Problem } from "../protocol/problem.ts";
import type { RunState } from "../protocol/state.ts";
import type { FileRef, Write } from "../protocol/writes.ts";
import { getBlob } from "../store/blobs.ts";
import type { Reader } from "../store/store.ts";
import type { FileContent, NetChange } from "../workspace/types.ts";

// The file contents behind a run's writes.

export async function contentOf(
  reader: Reader,
  runId: string,
  file: FileRef | null,
): Promise<FileContent | null> {
  return file && { mode: file.mode, bytes: await getBlob(reader, runId, file.hash) };
}

export function netChangesOf(reader: Reader, { id, writes }: RunState): Promise<NetChange[]> {
  return Promise.all(
    pathChangesOf(writes).map(async ({ path, before, after }) => ({
      path,
      before: await contentOf(reader, id, before),
      after: await contentOf(reader, id, after),
    })),
  );
}

export function writeOf(state: RunState, writeId: string): Write {
  const write = state.writes.find(({ id }) => id === writeId);
  if (!write)
    throw new Problem("not_found", "This run has no write with that id. Take one from the run's changes.");
  return write;
}

/** The two sides of one write, or of its file from the start of the run up to that write. */
export async function sidesOf(
  reader: Reader,
  state: RunState,
  { writeId, scope }: { writeId: string; scope: "write" | "file" },
): Promise<[before: Buffer | null, after: Buffer | null]> {
  const write = writeOf(state, writeId);
  const upToWrite = state.writes.slice(0, state.writes.indexOf(write) + 1);
  const { before, after } = (scope === "file" && fileOf(upToWrite, writeId)) || write;
  const bytesOf = (file: FileRef | null): Promise<Buffer> | null =>
    file && getBlob(reader, state.id, file.hash);
  return [await bytesOf(before), await bytesOf(after)];
}
