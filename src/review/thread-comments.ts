import type { FileContent } from "../git/types.ts";
import { memoised } from "../protocol/derived.ts";
import type { Comment, Place } from "../protocol/run/comments.ts";
import type { EventOf } from "../protocol/run/events.ts";
import { isQueued } from "../protocol/run/folds/comments.ts";
import { isOffered, labelOf } from "../protocol/run/notes.ts";
import { copyOf, cross, sourceOf, traceOf } from "../protocol/run/placement.ts";
import type { RunState } from "../protocol/run/state.ts";
import type { Write } from "../protocol/run/writes.ts";
import type { Entry } from "../runs/log.ts";
import { getBlob } from "../store/blobs.ts";
import { sha256 } from "../store/hash.ts";
import type { Reader } from "../store/store.ts";
import { compare } from "../workspace/changes.ts";
import { excerptOf, type Quotable, quotableOf, regained } from "./quotes.ts";

// Between runs there is no write to follow, so a comment crosses by comparing the two contents.

/** A comment that a continuation could take over, placed in the latest content that the thread has of its file. */
export interface Takeable {
  runId: string;
  comment: Comment;
  label: string;
  /** What the comment names by hash: that content, and its suggestion. */
  blobs: Buffer[];
}

/** `thread` is oldest first, and `parent` is the run that is to be continued. */
export async function commentsToTake(
  reader: Reader,
  thread: readonly RunState[],
  parent: RunState,
): Promise<Takeable[]> {
  const contents = storedContents(reader);
  const carry = carrier();
  const takeable: Takeable[] = [];
  for (const [index, run] of thread.map((each) => (each.id === parent.id ? parent : each)).entries()) {
    const later = thread.slice(index + 1).filter((each) => each.pushed || leadsTo(thread, each, parent));
    for (const comment of run.comments) {
      if (!isOffered(comment) && (comment.status !== "addressed" || comment.continuedIn)) continue;
      const then = await contents(run.id, comment.place?.hash);
      const suggested = await contents(run.id, comment.suggestionHash);
      const blobsWith = (content?: Buffer): Buffer[] => [content, suggested].flatMap((blob) => blob ?? []);
      const latest = comment.place && latestVersion(comment.place.path, later);
      if (!comment.place || !latest) {
        takeable.push({
          runId: run.id,
          comment,
          label: labelOf(comment, run.writes),
          blobs: blobsWith(then),
        });
        continue;
      }
      const content = await contents(latest.runId, latest.hash);
      const moved = {
        ...comment,
        place: await carry(comment.place, then, latest.path, content),
        sightings: [],
      };
      takeable.push({ runId: run.id, comment: moved, label: labelOf(moved, []), blobs: blobsWith(content) });
    }
  }
  return takeable;
}

function leadsTo(thread: readonly RunState[], run: RunState, target: RunState | undefined): boolean {
  if (!target || target.id === run.id) return target !== undefined;
  return leadsTo(
    thread,
    run,
    thread.find(({ id }) => id === target.created.parentRunId),
  );
}

/** Follows a file through later runs' writes and renames. Undefined when none of them touched it. */
function latestVersion(
  path: string,
  runs: readonly RunState[],
): { runId: string; path: string; hash?: string } | undefined {
  let latest: ReturnType<typeof latestVersion>;
  for (const { id, writes } of runs) {
    const write = lastWriteTo(latest?.path ?? path, writes);
    if (write) latest = { runId: id, path: write.path, hash: write.after?.hash };
  }
  return latest;
}

function lastWriteTo(path: string, writes: readonly Write[]): Write | undefined {
  let last: Write | undefined;
  for (const write of writes) if (!write.blocked && sourceOf(write) === (last?.path ?? path)) last = write;
  const copy = last && copyOf(last, writes);
  return copy ? (lastWriteTo(copy.path, writes.slice(writes.indexOf(copy) + 1)) ?? copy) : last;
}

/** What a run that is about to begin can read. A file that is absent or hidden is undefined. */
export interface StartingFiles {
  /** With the work that it carries. */
  read(path: string): Promise<Buffer | undefined>;
  /** Where a file is now, which had this path and this content. */
  pathOf(path: string, content: Buffer): Promise<string | undefined>;
  /** As the pull request showed it at a commit, or else at its head. */
  readOnForge(path: string, side: Comment["side"], commit?: string): Promise<Buffer | undefined>;
}

/** Places the comments that a run took over in its workspace, where people may have changed the files meanwhile. */
export async function placeTakenComments(
  reader: Reader,
  state: RunState,
  files: StartingFiles,
): Promise<Entry[]> {
  const { workspace, writes, comments } = state;
  const isAfresh =
    !workspace?.continues && workspace?.startBranch === workspace?.baseBranch && writes.length === 0;
  const dropped = comments.filter((comment) => isAfresh && !isQueued(comment)).map(({ id }) => id);
  const stored = storedContents(reader);
  const onForge = memoised(files.readOnForge);
  const carry = carrier();
  const opened = new Map<string, StartingFile>();
  const placed: EventOf<"comments_placed">["placed"] = [];
  const reopened: Entry[] = [];
  const blobs = new Set<Buffer>();

  for (const taken of comments.filter(({ id }) => !dropped.includes(id))) {
    const { id, side, line, evidence } = taken;
    const oldPath = taken.place?.path ?? taken.path;
    if (!oldPath || !line) continue;
    // One from the pull request has only a number so far.
    const then = await (taken.place
      ? stored(state.id, taken.place.hash)
      : onForge(oldPath, side, taken.commit));
    const source = taken.place ? undefined : quotableOf(then);
    if (source && line > source.lineCount) continue;
    const excerpt = source && excerptOf(source, line, 1);
    const was = taken.place ?? { path: oldPath, hash: then && sha256(then), line, count: 1, outdated: false };

    const file = opened.get(oldPath) ?? (await startingFile(files, oldPath, then));
    opened.set(oldPath, file);
    const { path, content, text } = file;
    const carried = await carry(was, then, path, content);
    const place = (await regained(text, { ...taken, ...excerpt }, carried)) ?? carried;
    placed.push({ id, sighting: { ...place, version: writes.length }, ...excerpt });
    if (content) blobs.add(content);
    const areBack = text.digest(place) === evidence?.unfixed || (side === "new" && !place.outdated);
    // A suggestion that only added to its lines never took them away.
    const neverLeft = side === "new" && taken.tried && !was.outdated;
    if (evidence && areBack && !neverLeft) reopened.push({ type: "comment_reopened", id });
  }
  if (placed.length + dropped.length === 0) return [];
  return [{ type: "comments_placed", placed, dropped, blobs: [...blobs] }, ...reopened];
}

interface StartingFile {
  path: string;
  content?: Buffer;
  text: Quotable;
}

/** A file that is gone may only have been renamed. */
async function startingFile(files: StartingFiles, path: string, then?: Buffer): Promise<StartingFile> {
  const kept = await files.read(path);
  const renamed = !kept && then && (await files.pathOf(path, then));
  const content = renamed ? await files.read(renamed) : kept;
  return { path: renamed || path, content, text: quotableOf(content) };
}

/** Takes places from one content to another, comparing each pair once. */
function carrier(): (
  place: Place,
  from: Buffer | undefined,
  path: string,
  to: Buffer | undefined,
) => Promise<Place> {
  const traces = new Map<string, ReturnType<typeof traceOf>>();
  const file = (bytes: Buffer | undefined): FileContent | null => (bytes ? { bytes, mode: "100644" } : null);
  return async (place, from, path, to) => {
    const hash = to && sha256(to);
    const key = `${place.hash} ${hash}`;
    const trace = traces.get(key) ?? traceOf(await compare(path, file(from), file(to)));
    traces.set(key, trace);
    return cross(place, { path, hash, trace }).place;
  };
}

function storedContents(reader: Reader): (runId: string, hash?: string) => Promise<Buffer | undefined> {
  return memoised(async (runId: string, hash?: string) => (hash ? getBlob(reader, runId, hash) : undefined));
}
