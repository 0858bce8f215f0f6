import { fileOf } from "../protocol/changes.ts";
import type { Hunk } from "../protocol/diff.ts";
import type { NewEvent } from "../protocol/events.ts";
import { placeComment } from "../protocol/placement.ts";
import type { Comment } from "../protocol/run.ts";
import type { RunState } from "../protocol/state.ts";
import type { Write } from "../protocol/writes.ts";
import type { Reader } from "../store/store.ts";
import { quotedLinesOf } from "./contents.ts";

const LINES_SHOWN = 20;

interface Edit extends Hunk {
  removed: string[];
  added: string[];
}

/** What an accepted write does to the comments on its file. It is read from the lines, never from the agent's word. */
export async function evidenceOf(reader: Reader, state: RunState, write: Write): Promise<NewEvent[]> {
  if (state.comments.length === 0) return [];
  const history = fileOf(state.writes, write.id)?.writes ?? [];
  const position = history.findIndex(({ id }) => id === write.id);
  const earlier = history.slice(0, position).filter(({ blocked }) => !blocked);
  const comments = state.comments.filter(
    ({ status, writeId }) => status !== "resolved" && earlier.some(({ id }) => id === writeId),
  );
  if (comments.length === 0) return [];

  const [before, after] = [
    await quotedLinesOf(reader, state.id, write.before),
    await quotedLinesOf(reader, state.id, write.after),
  ];
  const edits = write.hunks.map((hunk) => ({
    ...hunk,
    removed: before.slice(hunk.oldStart - 1, hunk.oldStart - 1 + hunk.oldLines),
    added: after.slice(hunk.newStart - 1, hunk.newStart - 1 + hunk.newLines),
  }));

  return comments.flatMap((comment): NewEvent[] => {
    const { line, outdated } = lineNow(comment, earlier);
    const near = edits.filter((edit) => touches(edit, line, outdated));
    if (comment.evidence)
      return near.some((edit) => undoes(edit, comment)) ? [{ type: "comment_reopened", id: comment.id }] : [];

    const edit = near.find((each) => changes(each, comment));
    if (!edit) return [];
    const around = Math.max(0, line - edit.oldStart - LINES_SHOWN / 2);
    const shown = (lines: string[]): string[] =>
      lines.slice(Math.min(around, Math.max(0, lines.length - LINES_SHOWN))).slice(0, LINES_SHOWN);
    const evidence = {
      writeId: write.id,
      edit: position + 1,
      before: shown(edit.removed),
      after: shown(edit.added),
    };
    return [{ type: "comment_addressed", id: comment.id, ...evidence }];
  });
}

/** The comment's line in the file as these writes left it, or where that line was. */
function lineNow(comment: Comment, writes: readonly Write[]): { line: number; outdated: boolean } {
  const last = writes.at(-1);
  // Seen from one more write that changes nothing, every place is on the new side.
  const still = last ? [...writes, { ...last, id: "still", hunks: [] }] : [];
  return placeComment(comment, still, "still") ?? { line: comment.line, outdated: true };
}

/** A line that is gone left a gap, which an edit on either side of it reaches. */
function touches({ oldStart, oldLines }: Hunk, line: number, isGone: boolean): boolean {
  return isGone
    ? oldStart <= line + 1 && line <= oldStart + oldLines
    : oldStart <= line && line < oldStart + oldLines;
}

/** A line that is only indented differently has changed. One that a rewrite kept as it was has not. */
function changes({ added }: Edit, { side, lineText }: Comment): boolean {
  return side === "old" || !added.includes(lineText);
}

function undoes({ added, removed }: Edit, { side, lineText, evidence }: Comment): boolean {
  if (side === "new") return added.includes(lineText);
  return added.join("\n") === evidence?.before.join("\n") && removed.join("\n") === evidence.after.join("\n");
}
