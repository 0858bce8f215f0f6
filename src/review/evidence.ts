import { fileOf } from "../protocol/run/changes.ts";
import type { Comment, Place } from "../protocol/run/comments.ts";
import type { NewEvent } from "../protocol/run/events.ts";
import { isWithAgent } from "../protocol/run/folds/comments.ts";
import { copyOf, crossWrite, sourceOf, traceOf } from "../protocol/run/placement.ts";
import type { RunState } from "../protocol/run/state.ts";
import type { FileRef, Write } from "../protocol/run/writes.ts";
import { giveWay } from "../threads/give-way.ts";
import { saysSomething } from "../workspace/trace.ts";
import type { Change } from "../workspace/types.ts";
import { type Quotable, quotableOf, regained } from "./quotes.ts";
import type { Files } from "./work.ts";

/** How many writes back a line may have been copied before it was deleted, for the two to count as a move. */
const WRITES_SEARCHED = 20;

export interface Attempt {
  change: Change;
  write: Write;
}

type Texts = (file: FileRef | null) => Promise<Quotable>;

/** Opens each content once, however many comments are on it. That of `attempts` is not stored yet. */
export function textsFor(files: Pick<Files, "readContent">, attempts: readonly Attempt[]): Texts {
  const opened = new Map<string | undefined, Quotable>();
  const unstored = new Map(
    attempts.flatMap(({ change, write }) => [
      [write.before?.hash, change.before],
      [write.after?.hash, change.after],
    ]),
  );
  return async (file) => {
    const known = opened.get(file?.hash);
    if (known) return known;
    const content = unstored.get(file?.hash) ?? (await files.readContent(file));
    const text = quotableOf(content?.bytes);
    opened.set(file?.hash, text);
    await giveWay(content?.bytes.length ?? 0);
    return text;
  };
}

/** What the next write does to the comments. It is read from the lines, never from the agent's word. */
export async function evidenceOf(state: RunState, write: Write, texts: Texts): Promise<NewEvent[]> {
  const writes = [...state.writes, write];
  const copy = copyOf(write, writes);
  const events: NewEvent[] = [];
  for (const comment of state.comments) {
    const { id, place, evidence, side } = comment;
    if (!place || comment.status === "resolved") continue;
    const { place: now, changed } = crossWrite(place, write);
    if (!now.outdated) continue;

    const copied =
      copy && place.path === write.path ? followed({ ...place, path: copy.path }, copy, writes) : undefined;
    const found = copied ?? (await findItsLines(comment, now, changed, writes, texts));
    if (found)
      events.push({
        type: "comments_placed",
        placed: [{ id, sighting: { ...found, version: writes.length } }],
      });
    if (copied || !(found || changed)) continue;

    const [before, after] = [await texts(write.before), await texts(write.after)];
    // Lines that turn up elsewhere stand where none did.
    const replaced = changed ? place : { line: 1, count: 0 };
    const unfixed = evidence?.unfixed ?? before.digest(replaced);
    // A comment on removed lines is dealt with by their return, and is not once they are removed again.
    const isRemovedAgain = side === "old" && !place.outdated && now.count === 0;
    const isDealtWith = found ? side === "old" : after.digest(now) !== unfixed && !isRemovedAgain;
    if (evidence && !isDealtWith) events.push({ type: "comment_reopened", id });
    if (evidence || !isDealtWith || !isWithAgent(comment)) continue;

    const edit = fileOf(writes, write.id)?.writes.length ?? 1;
    const { line, count } = found ?? now;
    const shown = { before: before.quote(replaced.line, replaced.count), after: after.quote(line, count) };
    events.push({ type: "comment_addressed", id, writeId: write.id, edit, unfixed, ...shown });
  }
  return events;
}

/** The very lines that were commented on, where the last write's hunks do not lead to them. */
async function findItsLines(
  comment: Comment,
  now: Place,
  changed: boolean,
  writes: readonly Write[],
  texts: Texts,
): Promise<Place | undefined> {
  const { place, side, sightings, writesBefore = 0 } = comment;
  const write = writes.at(-1);
  if (!write) return undefined;
  const here = changed ? await regained(await texts(write.after), comment, now) : undefined;
  if (here || !saysSomething(comment.lineText)) return here;
  if (side === "old") return place?.path === sourceOf(write) ? addedBy(write, comment, texts) : undefined;
  if (now.count > 0) return undefined;

  // Lines that are deleted in one write and added in another have only moved. Within one, the trace has told.
  if (!changed) return addedBy(write, comment, texts);
  const since = Math.max(writesBefore, sightings.at(-1)?.version ?? 0, writes.length - WRITES_SEARCHED);
  for (const earlier of place?.outdated ? [] : writes.slice(since, -1).reverse()) {
    const added = await addedBy(earlier, comment, texts);
    const found = added && followed(added, earlier, writes);
    if (found) return found;
  }
  return undefined;
}

/** A comment's lines among those that a write added. Of several, the nearest to where it stood. */
async function addedBy(write: Write, comment: Comment, texts: Texts): Promise<Place | undefined> {
  const { hunks } = traceOf(write);
  const [first, last] = [hunks[0], hunks.at(-1)];
  if (!write.after || write.blocked || !first || !last) return undefined;
  const { place, line: written = 1, endLine = written } = comment;
  const margin = endLine - written;
  const line = Math.max(1, first.newStart - margin);
  const stood = place?.hash ? place.line : written;
  const text = await texts(write.after);
  const [span] = (await text.find(comment, { line, count: last.newStart + last.newLines + margin - line }))
    .filter(({ line, count }) =>
      hunks.some(
        ({ newStart, newLines }) => newLines > 0 && newStart < line + count && line < newStart + newLines,
      ),
    )
    .sort((a, b) => Math.abs(a.line - stood) - Math.abs(b.line - stood));
  return span && { path: write.path, hash: write.after.hash, ...span, outdated: false };
}

/** Takes a place from just after one write to the end. Undefined when a later write changed it. */
function followed(place: Place, from: Write, writes: readonly Write[]): Place | undefined {
  let at = place;
  for (const write of writes.slice(writes.indexOf(from) + 1)) {
    const next = crossWrite(at, write);
    if (next.changed) return undefined;
    at = next.place;
  }
  return at;
}
