import type { Message } from "../protocol/message.ts";
import { Problem } from "../protocol/problem.ts";
import { fileOf } from "../protocol/run/changes.ts";
import type { Comment, Place, WrittenComment } from "../protocol/run/comments.ts";
import type { RunState } from "../protocol/run/state.ts";
import type { Entry } from "../runs/log.ts";
import { secretsOf } from "../runs/masking.ts";
import { isOwnProblem } from "../store/failures.ts";
import { sha256 } from "../store/hash.ts";
import type { Reader } from "../store/store.ts";
import { assertStorableText } from "../workspace/edit/writable.ts";
import { splitLines, toLf } from "../workspace/text.ts";
import type { Change } from "../workspace/types.ts";
import type { Anchored } from "./anchors.ts";
import { say } from "./messages.ts";
import { quotableOf } from "./quotes.ts";
import { submit } from "./submit.ts";
import type { Files } from "./work.ts";

/** The log masks what it holds, and a mask must never reach a file. So the exact lines are kept in a blob. */
interface Replacement {
  before: readonly string[];
  after: readonly string[];
}

/** The exact lines that a suggestion would replace. Someone who sees a mask in them would overwrite what it hides. */
export async function editableLines(
  reader: Reader,
  state: RunState,
  { text, line, count, named }: Anchored,
): Promise<string[]> {
  if (named.side === "old") throw new Problem("invalid", say("suggestion.on_removed"));
  const lines = text.lines(line, count);
  const secrets = await secretsOf(reader, state);
  const joined = lines.join("\n");
  if (text.isMasked(line, count) || secrets.some((value) => joined.includes(value)))
    throw new Problem("invalid", say("suggestion.on_masked"));
  return lines;
}

/** What a comment holds of a suggestion, and the blob to store beside it. */
export async function suggest(
  reader: Reader,
  state: RunState,
  anchored: Anchored,
  suggestion: string,
): Promise<Pick<WrittenComment, "suggestion" | "suggestionHash"> & { blobs: Buffer[] }> {
  assertStorableText(suggestion, say("suggestion.text"));
  const before = await editableLines(reader, state, anchored);
  const after = splitLines(toLf(suggestion));
  if (areSame(before, after)) throw new Problem("invalid", say("suggestion.unchanged"));
  const blob = Buffer.from(JSON.stringify({ before, after } satisfies Replacement));
  return { suggestion, suggestionHash: sha256(blob), blobs: [...anchored.blobs, blob] };
}

/** Makes a suggestion its author's write. Where that cannot be, it is left to the agent as an ordinary comment. */
export async function applySuggestion(
  files: Files | undefined,
  state: RunState,
  comment: Comment,
): Promise<Entry[]> {
  const { id, by, place, suggestionHash = "" } = comment;
  const failed = (obstacle: Message): Entry => ({ type: "suggestion_failed", id, obstacle });
  if (!files || !place || wasOvertaken(state, comment)) return [failed(say("suggestion.lines_changed"))];
  await files.reloadGuard();
  const stored = await files.readContent({ hash: suggestionHash, mode: "100644" });
  const replacement: Replacement = JSON.parse(String(stored?.bytes));
  let change: Change;
  try {
    change = await changeFor(files, place, replacement);
  } catch (error) {
    if (!isOwnProblem(error)) throw error;
    return [failed(error.said)];
  }

  const verdict = await submit(files, state, { cause: "person", by, changes: [change] });
  const [write] = verdict.kind === "accepted" ? verdict.accepted : [];
  if (!write) {
    const broken = verdict.blocked
      .flatMap(({ findings }) => findings)
      .filter(({ action }) => action === "block");
    const rules = [...new Set(broken.map(({ rule }) => rule))];
    return [...verdict.entries, failed(say("suggestion.blocked", { rules }))];
  }
  const [before, after] = [quotableOf(change.before?.bytes), quotableOf(change.after?.bytes)];
  const evidence = {
    writeId: write.id,
    edit: fileOf([...state.writes, write], write.id)?.writes.length ?? 1,
    before: before.quote(place.line, place.count),
    after: after.quote(place.line, replacement.after.length),
    unfixed: before.digest(place),
  };
  return [...verdict.entries, { type: "suggestion_applied", id, ...evidence }];
}

/** A suggestion that only adds to its lines leaves them there, and the same one from elsewhere would add as much again. */
function wasOvertaken(
  { comments, writes }: RunState,
  { place, suggestionHash, writesBefore }: Comment,
): boolean {
  const unseen = writes.slice(writesBefore);
  return comments.some(
    (other) =>
      other.suggestionHash === suggestionHash &&
      other.place?.path === place?.path &&
      other.place?.line === place?.line &&
      unseen.some(({ id }) => id === other.tried?.writeId),
  );
}

/** The lines must be exactly as their author saw them: a comment's place lets indentation pass, and a suggestion cannot. */
async function changeFor(
  { workspace }: Files,
  { path, line, count }: Place,
  { before, after }: Replacement,
): Promise<Change> {
  const text = (await workspace.readText(path)) ?? "";
  const lines = splitLines(text);
  if (!areSame(lines.slice(line - 1, line - 1 + count), before))
    throw new Problem("conflict", say("suggestion.lines_changed"));
  const edited = [...lines.slice(0, line - 1), ...after, ...lines.slice(line - 1 + count)];
  const end = text.endsWith("\n") && edited.length > 0 ? "\n" : "";
  return workspace.prepareWrite(path, edited.join("\n") + end);
}

function areSame(a: readonly string[], b: readonly string[]): boolean {
  return a.length === b.length && a.every((line, index) => line === b[index]);
}
