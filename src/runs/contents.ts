import type { FileContent, NetChange } from "../git/types.ts";
import { compute } from "../guard/jobs.ts";
import { Problem } from "../protocol/problem.ts";
import { pathChangesOf } from "../protocol/run/changes.ts";
import type { RunState } from "../protocol/run/state.ts";
import type { FileRef, Write } from "../protocol/run/writes.ts";
import { getBlob } from "../store/blobs.ts";
import { sha256 } from "../store/hash.ts";
import type { Reader } from "../store/store.ts";
import { BYTES_A_FILE, createPacer } from "../threads/give-way.ts";
import { decodeText } from "../workspace/text.ts";
import { maskText, secretsOf } from "./masking.ts";
import { say } from "./messages.ts";

// The file contents behind a run's writes.

/** Retention may have removed an old run's blobs and its conversation. */
export function assertContentsKept({ contentsExpiredAt }: RunState): void {
  if (!contentsExpiredAt) return;
  throw new Problem("expired", say("run.contents_expired", { date: contentsExpiredAt.slice(0, 10) }));
}

export async function contentOf(
  reader: Reader,
  runId: string,
  file: FileRef | null,
): Promise<FileContent | null> {
  return file && { mode: file.mode, bytes: await getBlob(reader, runId, file.hash) };
}

export async function netChangesOf(reader: Reader, state: RunState): Promise<NetChange[]> {
  assertContentsKept(state);
  const changes: NetChange[] = [];
  const pace = createPacer();
  for (const { path, ...files } of pathChangesOf(state.writes)) {
    const before = await contentOf(reader, state.id, files.before);
    const after = await contentOf(reader, state.id, files.after);
    changes.push({ path, before, after });
    await pace(BYTES_A_FILE + (after?.bytes.length ?? 0));
  }
  return changes;
}

export function writeOf(state: RunState, writeId: string): Write {
  const write = [...state.writes, ...state.heldWrites.flatMap((held) => held.writes)].find(
    ({ id }) => id === writeId,
  );
  if (!write) throw new Problem("not_found", say("run.no_such_write"));
  return write;
}

export function refTo(content: FileContent | null): FileRef | null {
  return content && { hash: sha256(content.bytes), mode: content.mode };
}

/** A binary file has none, and nor has one that is not there. */
export async function storedText(reader: Reader, runId: string, hash: string | undefined): Promise<string> {
  return (hash && decodeText(await getBlob(reader, runId, hash))) ?? "";
}

export async function shownBlob(reader: Reader, state: RunState, hash: string): Promise<Buffer> {
  return masked(reader, state, await getBlob(reader, state.id, hash));
}

export async function masked(reader: Reader, state: RunState, content: Buffer): Promise<Buffer> {
  const bytes = await compute("maskContent", content);
  const secrets = await secretsOf(reader, state);
  const text = secrets.length > 0 ? decodeText(bytes) : undefined;
  return text && secrets.some((value) => text.includes(value)) ? Buffer.from(maskText(text, secrets)) : bytes;
}

export function maskedChanges(reader: Reader, state: RunState, changes: NetChange[]): Promise<NetChange[]> {
  const mask = async (file: FileContent | null): Promise<FileContent | null> =>
    file && { ...file, bytes: await masked(reader, state, file.bytes) };
  return Promise.all(
    changes.map(async ({ path, before, after }) => ({
      path,
      before: await mask(before),
      after: await mask(after),
    })),
  );
}

/** The run's files where they differ from its commit. Null is a deleted one. */
export async function overlayOf(
  reader: Reader,
  { id, writes }: RunState,
): Promise<Map<string, FileContent | null>> {
  const overlay = new Map<string, FileContent | null>();
  for (const { path, after } of pathChangesOf(writes)) overlay.set(path, await contentOf(reader, id, after));
  return overlay;
}

/** The writes that a rewind to before this one keeps: those of earlier steps. */
export function writesBefore(state: RunState, writeId: string): Write[] {
  const reply = writeOf(state, writeId).call?.reply;
  return state.writes.slice(
    0,
    state.writes.findIndex(({ call }) => call?.reply === reply),
  );
}
