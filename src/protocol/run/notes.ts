import type { Comment, Reply } from "./comments.ts";
import { linesOf, placeAt } from "./placement.ts";
import { isOpen, type RunState } from "./state.ts";
import type { Write } from "./writes.ts";

/** The comments that were kept for a continuation, or never reached the agent. */
export function notesOf(state: RunState): Comment[] {
  return state.comments.filter(isNote);
}

export function isNote(comment: Comment): boolean {
  return !comment.continuedIn && [comment, ...(comment.replies ?? [])].some(isKept);
}

export function isKept({ status }: Comment | Reply): boolean {
  return status === "follow_up" || status === "undelivered";
}

/** The replies that a continuation is to send in a comment's name, since the agent has had the comment itself. */
export function keptReplies(comment: Comment): Reply[] {
  return isKept(comment) ? [] : (comment.replies?.filter(isKept) ?? []);
}

/** The words that Continue offers to send. */
export function noteBodyOf(comment: Comment): string {
  return (
    keptReplies(comment)
      .map(({ body }) => body)
      .join("\n") || comment.body
  );
}

/** What Continue offers: the notes, and the comments that are still open. */
export function isOffered(comment: Comment): boolean {
  return isNote(comment) || (!comment.continuedIn && isOpen(comment));
}

/** Where a comment is, as `path:line`. A line that is gone goes by its number in the whole change. */
export function labelOf(comment: Comment, writes: readonly Write[]): string {
  const { place, side, sightings, path, line } = comment;
  if (!place) return path ? [path, line].filter(Boolean).join(":") : "(whole pull request)";
  const atStart = place.outdated ? placeAt(sightings, writes, 0) : undefined;
  if (atStart && !atStart.outdated) return `${place.path}:${atStart.line} (removed line)`;
  if (place.outdated && side === "old") return `${place.path}:${line} (removed line)`;
  const lines = linesOf(place);
  return `${place.path}:${lines.line}${lines.endLine > lines.line ? `-${lines.endLine}` : ""}`;
}

/** A comment's line in a continuation's task. */
export function taskLine(label: string, body: string): string {
  return `- ${label} — ${body.replace(/\s*[\r\n]\s*/g, " ")}`;
}
