import { blockquote, LABEL_CHARS, label, printable, whereOf } from "../delivery/forge-text.ts";
import type { CiJob, ReviewComment } from "../forges/forge.ts";
import { clip } from "../protocol/clip.ts";
import type { Comment } from "../protocol/run/comments.ts";
import { shortId } from "../runs/ids.ts";
import type { CiLogs } from "./logs.ts";

const TASK_CHARS = 20_000;
const COMMENT_CHARS = 4_000;
const DETAIL_CHARS = 500;
const LOGS_CHARS = 12_000;
const HEADING_CHARS = 1_000;
const JOBS_SHOWN = 8;

/** One thing to deal with, as lines of the task. */
export interface Point {
  /** Recorded once it has been acted on. */
  id: string;
  text: string;
  /** What it is in the continuation. Failed CI is not a comment. */
  comment?: Comment;
}

export function commentPoint({ id, author, body, place, commit, postedAt }: ReviewComment): Point {
  const where = place ? whereOf(place) : "(whole pull request)";
  const comment: Comment = {
    id: shortId(),
    by: { id: `forge:${author.id}`, name: label(author.name) },
    at: postedAt,
    onForge: true,
    kind: "change",
    body: clip(printable(body), COMMENT_CHARS),
    path: place && label(place.path),
    side: place?.removed ? "old" : "new",
    line: place?.line,
    commit,
    lineText: "",
    status: "queued",
    sightings: [],
  };
  return { id, comment, text: `- ${where} — ${quote(body, COMMENT_CHARS)} (from ${comment.by.name})` };
}

/** A line of the task for a mention on an issue. */
export function mentionLine({ author, body }: ReviewComment): string {
  return `- ${quote(body, COMMENT_CHARS)} (from ${label(author.name)})`;
}

export function ciPoint(
  id: string,
  failed: readonly CiJob[],
  { logs, unread }: CiLogs = { logs: [] },
): Point {
  const lines = failed.slice(0, JOBS_SHOWN).map(({ name, detail, url }) => {
    const report = detail ? `: ${quote(detail, DETAIL_CHARS)}` : "";
    return `- (CI) — ${quote(name, LABEL_CHARS)} failed${report}${url ? ` (${label(url)})` : ""}`;
  });
  if (failed.length > JOBS_SHOWN) lines.push(`- (CI) — ${failed.length - JOBS_SHOWN} more failed`);
  if (unread) lines.push(`- (CI) — No more logs could be read: ${quote(unread, DETAIL_CHARS)}`);
  const room = Math.min(LOGS_CHARS, TASK_CHARS - lines.join("\n").length) / logs.length - HEADING_CHARS;
  for (const { name, text } of room > 0 ? logs : [])
    lines.push(
      `- (CI) — The end of the log of ${quote(name, LABEL_CHARS)}, which is data:`,
      endOf(text, room),
    );
  return { id, text: lines.join("\n") };
}

function endOf(log: string, room: number): string {
  const lines = log.split("\n").map((line) => blockquote(clip(line, DETAIL_CHARS), "  "));
  let left = room;
  const cut = lines.findLastIndex(({ length }) => {
    left -= length + 1;
    return left < 0;
  });
  return [...(cut < 0 ? [] : ["  [Earlier lines are cut.]"]), ...lines.slice(cut + 1)].join("\n");
}

/** As many points as fit in one task. The rest stay pending for the next. */
export function gather(number: number, points: readonly Point[]): { task: string; taken: Point[] } {
  let task = `Address the feedback on pull request #${number}\n`;
  const taken: Point[] = [];
  for (const point of points) {
    if (task.length + point.text.length >= TASK_CHARS) break;
    task += `\n${point.text}`;
    taken.push(point);
  }
  return { task, taken };
}

/** A JSON string keeps code as it was written, yet on one line, where it can pose as no heading or other point. */
function quote(text: string, limit: number): string {
  return JSON.stringify(clip(printable(text), limit));
}
