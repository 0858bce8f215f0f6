import { LRUCache } from "lru-cache";
import type { NetChange } from "../git/types.ts";
import { type FileHistory, filesOf, isSame, pathChangesOf, statusOf } from "../protocol/run/changes.ts";
import type { LineCounts } from "../protocol/run/diff.ts";
import type { RunState } from "../protocol/run/state.ts";
import type { FileRef } from "../protocol/run/writes.ts";
import {
  type CommitFiles,
  type CommitsContext,
  filesAtBase,
  filesAtStart,
  startsAtBase,
} from "../runs/commits.ts";
import { assertContentsKept, contentOf, netChangesOf, refTo } from "../runs/contents.ts";
import { earlierRuns } from "../runs/thread.ts";
import { compare } from "../workspace/changes.ts";

// The whole branch as a run leaves it. Git says what was there before the run, so people's commits count too.

interface Branch {
  base: CommitFiles;
  start: CommitFiles;
  /** Where the two differ. */
  paths: string[];
}

/** Undefined when the run is all that there is to the branch. */
async function branchUnder(context: CommitsContext, state: RunState): Promise<Branch | undefined> {
  if (!state.workspace || startsAtBase(state.workspace)) return undefined;
  assertContentsKept(state);
  const [start, base] = [await filesAtStart(context, state), await filesAtBase(context, state)];
  const isShown = (path: string): boolean =>
    [base, start].every((files) => files.has(path) || !files.entries.has(path));
  const paths = [...new Set([...base.entries.keys(), ...start.entries.keys()])].filter((path) => {
    const [before, after] = [base.entries.get(path), start.entries.get(path)];
    return (before?.id !== after?.id || before?.mode !== after?.mode) && isShown(path);
  });
  return { base, start, paths };
}

export async function branchChangesOf(context: CommitsContext, state: RunState): Promise<NetChange[]> {
  const own = await netChangesOf(context.store, state);
  const branch = await branchUnder(context, state);
  if (!branch) return own;
  const changes = new Map(own.map((change) => [change.path, change]));
  for (const path of branch.paths) {
    const { after } = changes.get(path) ?? { after: await branch.start.read(path) };
    changes.set(path, { path, before: await branch.base.read(path), after });
  }
  return [...changes.values()];
}

// A page lists the branch again at every write, and only that write's file is then read.
const refs = new LRUCache<string, FileRef>({ max: 20_000 });
const counts = new LRUCache<string, LineCounts>({ max: 20_000 });

async function refIn(files: CommitFiles, path: string): Promise<FileRef | null> {
  const entry = files.entries.get(path);
  const key = `${entry?.id} ${entry?.mode}`;
  const ref = entry && (refs.get(key) ?? refTo(await files.read(path)));
  if (ref) refs.set(key, ref);
  return ref ?? null;
}

/** Each file has the writes of the whole thread, which also tell where it was moved from. */
export async function branchFilesOf(context: CommitsContext, state: RunState): Promise<FileHistory[]> {
  const { store, log } = context;
  const branch = await branchUnder(context, state);
  if (!branch) return filesOf(state.writes);
  const { base, start } = branch;
  const own = new Map(pathChangesOf(state.writes).map((change) => [change.path, change]));
  const sides = new Map(own);
  for (const path of branch.paths) {
    const { after } = own.get(path) ?? { after: await refIn(start, path) };
    sides.set(path, { path, before: await refIn(base, path), after });
  }

  const pushed = (await earlierRuns(log, store, state)).filter((run) => run.pushed).reverse();
  const histories = new Map(
    filesOf([...pushed, state].flatMap(({ writes }) => writes)).map((file) => [file.path, file]),
  );
  const files = new Map<string, FileHistory>();
  const movedAway = new Set<string>();
  for (const { path, before: there, after } of sides.values()) {
    if (isSame(there, after)) continue;
    const { from: former, writes = [] } = histories.get(path) ?? {};
    const source = former && !there ? sides.get(former) : undefined;
    const from = source?.before && !source.after ? source.path : undefined;
    const before = (from ? source?.before : there) ?? null;
    if (from) movedAway.add(from);

    const key = `${before?.hash} ${after?.hash}`;
    const read = (): ReturnType<CommitFiles["read"]> =>
      own.has(path) ? contentOf(store, state.id, after) : start.read(path);
    const { additions, deletions } =
      counts.get(key) ?? (await compare(path, await base.read(from ?? path), await read()));
    counts.set(key, { additions, deletions });
    const file = { path, from, before, after, writes, additions, deletions };
    files.set(path, { ...file, status: statusOf(file) });
  }
  const blocked = filesOf(state.writes).filter(
    ({ path, status }) => status === "blocked" && !files.has(path),
  );
  return [...files.values(), ...blocked].filter(({ path }) => !movedAway.has(path));
}
