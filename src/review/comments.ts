import type { Person } from "../protocol/accounts.ts";
import type { NewComment, NewReply } from "../protocol/api/commands.ts";
import type { CommentReply } from "../protocol/api/run.ts";
import { Problem } from "../protocol/problem.ts";
import type { Comment } from "../protocol/run/comments.ts";
import type { NewEvent } from "../protocol/run/events.ts";
import { isKept, isNote } from "../protocol/run/notes.ts";
import { isOpen, type RunState } from "../protocol/run/state.ts";
import { assertContentsKept } from "../runs/contents.ts";
import { shortId } from "../runs/ids.ts";
import type { RunLog } from "../runs/log.ts";
import type { Reader, Tx } from "../store/store.ts";
import { findLines } from "./anchors.ts";
import { say } from "./messages.ts";
import { excerptOf } from "./quotes.ts";
import { suggest } from "./suggestions.ts";

/** Queued for the agent while the run is live, and a follow-up note after that. Returns its id. */
export async function addComment(
  log: RunLog,
  tx: Tx,
  runId: string,
  by: Person,
  { kind, body, suggestion, ...anchor }: NewComment,
  original?: Buffer,
): Promise<string> {
  const state = await log.lock(tx, runId);
  if (suggestion !== undefined && kind === "question")
    throw new Problem("invalid", say("suggestion.as_question"));
  const anchored = await findLines(tx, state, anchor, original);
  const { text, line, count, named, sighting, blobs } = anchored;
  const suggested = suggestion !== undefined && (await suggest(tx, state, anchored, suggestion));
  const comment = { id: shortId(), by, kind, body, ...named, ...excerptOf(text, line, count) };
  await log.append(tx, state, [{ type: "commented", ...comment, sighting, blobs, ...suggested }]);
  return comment.id;
}

/** It reaches the agent as a comment does, and leaves the comment open or closed as it was. */
export function addReply(state: RunState, by: Person, id: string, { body }: NewReply): NewEvent[] {
  assertStillHere(state, id);
  return [{ type: "comment_replied", by, id, body }];
}

function assertStillHere(state: RunState, id: string): void {
  assertContentsKept(state);
  const { rewound, continuedIn } = commentOf(state, id);
  if (rewound || continuedIn) throw new Problem("conflict", say("comment.gone"));
}

function commentOf(state: RunState, id: string): Comment {
  const comment = state.comments.find((comment) => comment.id === id);
  if (!comment) throw new Problem("not_found", say("comment.not_found"));
  return comment;
}

/** The run that has a comment now, which is where people's decisions on it go. */
export async function holderOf(log: RunLog, reader: Reader, state: RunState, id: string): Promise<RunState> {
  const { continuedIn } = commentOf(state, id);
  const next = continuedIn ? await log.read(reader, continuedIn) : undefined;
  return next?.comments.some((comment) => comment.id === id) ? holderOf(log, reader, next, id) : state;
}

/** A comment as it stands in its thread. One that a continuation took and no longer has is over. */
export async function currentComment(
  log: RunLog,
  reader: Reader,
  state: RunState,
  id: string,
): Promise<CommentReply> {
  const held = commentOf(await holderOf(log, reader, state, id), id);
  const current: Comment = held.continuedIn && !held.evidence ? { ...held, status: "resolved" } : held;
  const { continuedIn } = commentOf(state, id);
  return { ...current, continuedIn, replies: current.replies ?? [], open: isOpen(current) };
}

export function discardNote(state: RunState, by: Person, id: string): NewEvent[] {
  const comment = commentOf(state, id);
  if (!isNote(comment)) throw new Problem("conflict", say("comment.not_a_note"));
  return [{ type: "note_discarded", by, id }];
}

export function resolveComment(state: RunState, by: Person, id: string): NewEvent[] {
  if (commentOf(state, id).status === "resolved")
    throw new Problem("conflict", say("comment.already_resolved"));
  return [{ type: "comment_resolved", by, id }];
}

/** Sends a closed or declined comment to the agent again, or on an ended run keeps it for follow-up. */
export function reopenComment(state: RunState, by: Person, id: string): NewEvent[] {
  assertStillHere(state, id);
  const comment = commentOf(state, id);
  const isInHand = comment.status === "delivered" && comment.deliveredAt !== 0 && !state.finish;
  if (comment.status === "queued" || isKept(comment) || isInHand)
    throw new Problem("conflict", say("comment.still_open"));
  return [{ type: "comment_reopened", by, id }];
}

/** The agent's reply. Whether it closes the comment goes by the comment's kind and the write, never by its words. */
export function replyToComment(
  state: RunState,
  { id, text, writeId }: { id: string; text: string; writeId?: string },
): NewEvent[] {
  const readAt = state.comments.find((comment) => comment.id === id)?.deliveredAt;
  if (!readAt) throw new Problem("not_found", say("comment.never_sent", { id }));
  const write = state.writes.find((each) => each.id === writeId && !each.blocked);
  if (writeId && (write?.call?.reply ?? 0) < readAt)
    throw new Problem("invalid", say("comment.no_later_write"));
  return [{ type: "comment_answered", id, text, writeId }];
}
