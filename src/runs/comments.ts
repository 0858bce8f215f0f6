import type { Person } from "../protocol/accounts.ts";
import { clip } from "../protocol/clip.ts";
import type { NewComment } from "../protocol/commands.ts";
import type { NewEvent } from "../protocol/events.ts";
import { notesOf } from "../protocol/notes.ts";
import { Problem } from "../protocol/problem.ts";
import type { Comment } from "../protocol/run.ts";
import type { RunState } from "../protocol/state.ts";
import type { Tx } from "../store/store.ts";
import { decodeText } from "../workspace/text.ts";
import { contentOf, writeOf } from "./contents.ts";
import { shortId } from "./ids.ts";
import type { RunLog } from "./log.ts";

const QUOTED_CHARS = 500;

/** Queued for the agent while the run is live, and a follow-up note after that. */
export async function addComment(
  log: RunLog,
  tx: Tx,
  runId: string,
  by: Person,
  input: NewComment,
): Promise<Comment> {
  const state = await log.read(tx, runId);
  const write = writeOf(state, input.writeId);
  if (write.blocked) {
    throw new Problem(
      "invalid",
      "A blocked write takes no comments, because it never reached the file. Steer the agent instead.",
    );
  }

  const content = await contentOf(tx, runId, input.side === "new" ? write.after : write.before);
  const lines = linesOf((content && decodeText(content.bytes)) ?? "");
  const lineText = lines[input.line - 1];
  if (lineText === undefined) {
    const when = input.side === "new" ? "after" : "before";
    throw new Problem(
      "invalid",
      `There is no line ${input.line} in ${write.path} ${when} that write: it has ${lines.length} lines of text. Check the line and the side.`,
    );
  }

  const id = shortId();
  const comment = { id, by, ...input, path: write.path, lineText: clip(lineText, QUOTED_CHARS) };
  return commentOf(await log.append(tx, state, [{ type: "commented", ...comment }]), id);
}

export function commentOf(state: RunState, id: string): Comment {
  const comment = state.comments.find((comment) => comment.id === id);
  if (!comment)
    throw new Problem("not_found", "This run has no comment with that id. Take one from the run's comments.");
  return comment;
}

export function discardNote(state: RunState, by: Person, id: string): NewEvent[] {
  if (!notesOf(state).includes(commentOf(state, id))) {
    throw new Problem(
      "conflict",
      "Only a follow-up note can be discarded. To take back a comment, steer the agent.",
    );
  }
  return [{ type: "note_discarded", by, id }];
}

function linesOf(text: string): string[] {
  const lines = text.split("\n");
  return lines.at(-1) === "" ? lines.slice(0, -1) : lines;
}
