import type { Comparison, Version } from "../protocol/api/changes.ts";
import { Problem } from "../protocol/problem.ts";
import { fileOf } from "../protocol/run/changes.ts";
import type { RunState } from "../protocol/run/state.ts";
import type { FileRef } from "../protocol/run/writes.ts";
import { type CommitsContext, filesAtBase, filesAtStart } from "../runs/commits.ts";
import { assertContentsKept, contentOf, masked, refTo, writeOf } from "../runs/contents.ts";
import { earlierRuns } from "../runs/thread.ts";
import { getBlob } from "../store/blobs.ts";
import { say } from "./messages.ts";
import { type FileVersion, marksOf } from "./seen.ts";

// Finds the versions of a file that a request names.

type Sides = [before: Buffer | null, after: Buffer | null];

/** What a diff compares, masked. */
export async function sidesOf(
  context: CommitsContext,
  state: RunState,
  userId: string,
  comparison: Comparison,
): Promise<Sides> {
  assertContentsKept(state);
  const { store } = context;
  const { writeId, scope, from, since } = comparison;
  const stored = async (file: FileRef | null): Promise<Buffer | null> =>
    (await contentOf(store, state.id, file))?.bytes ?? null;

  const write = writeId === undefined ? undefined : writeOf(state, writeId);
  const found = write ? undefined : await asFound(context, state, comparison.path);
  const after = write ? await stored(write.after) : (found?.bytes ?? null);

  async function readBefore(): Promise<Buffer | null> {
    if (since) return since === "nothing" ? null : knownContent(context, state, userId, since);
    if (scope === "branch") {
      const base = await filesAtBase(context, state);
      return (await base.read(from ?? write?.path ?? found?.path ?? ""))?.bytes ?? null;
    }
    if (!write) return after;
    const file = scope === "file" ? fileOf(state.writes, write.id) : undefined;
    const upToWrite = file?.writes.slice(0, file.writes.indexOf(write) + 1);
    return stored((upToWrite?.find(({ blocked }) => !blocked) ?? write).before);
  }
  const before = await readBefore();
  return [before && (await masked(store, state, before)), after && (await masked(store, state, after))];
}

/** A content that one of the run's writes replaced, or that this person has seen anywhere in the thread. */
async function knownContent(
  { store }: CommitsContext,
  state: RunState,
  userId: string,
  hash: string,
): Promise<Buffer> {
  if (state.writes.some(({ before }) => before?.hash === hash)) return getBlob(store, state.id, hash);
  const mark = (await marksOf(store, state, userId)).find(({ content }) => content?.hash === hash);
  if (!mark) throw new Problem("not_found", say("version.unknown_content"));
  return getBlob(store, mark.runId, hash);
}

/** What someone says that they have seen. The write may be an earlier run's, as the branch's list has those. */
export async function versionSeen(
  context: CommitsContext,
  state: RunState,
  { writeId, path }: Version,
): Promise<FileVersion> {
  assertContentsKept(state);
  if (writeId === undefined) return asFound(context, state, path);
  const hasIt = ({ writes }: RunState): boolean => writes.some(({ id }) => id === writeId);
  const earlier = hasIt(state)
    ? undefined
    : (await earlierRuns(context.log, context.store, state)).find(hasIt);
  const run = earlier ?? state;
  const write = writeOf(run, writeId);
  if (write.blocked || !hasIt(run)) throw new Problem("invalid", say("version.only_attempted"));
  const bytes = earlier && (await contentOf(context.store, earlier.id, write.after))?.bytes;
  return { path: write.path, content: write.after, bytes };
}

/** A file as the run found it. One that only the base has was deleted on the branch. */
async function asFound(context: CommitsContext, state: RunState, path?: string): Promise<FileVersion> {
  if (path === undefined) throw new Problem("invalid", say("version.not_named"));
  const start = await filesAtStart(context, state);
  const file = await start.read(path);
  if (!file && (start.entries.has(path) || !(await filesAtBase(context, state)).has(path)))
    throw new Problem("not_found", say("version.no_such_file", { path }));
  return { path, content: refTo(file), bytes: file?.bytes };
}
