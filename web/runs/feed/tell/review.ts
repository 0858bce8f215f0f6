import { firstLine } from "../../../../src/protocol/clip.ts";
import type { WrittenComment } from "../../../../src/protocol/run/comments.ts";
import type { EventOf } from "../../../../src/protocol/run/events.ts";
import { comparePlans } from "../../../../src/protocol/run/plan-edits.ts";
import { followRewordings } from "../../../plan/revision.ts";
import { by, line, PATHS_NAMED, type Sentence, silent, type Tellers, warning } from "./tellers.ts";

/** What passes between the agent and the people who watch it. */
export const reviewTellers: Tellers<
  | "plan_proposed"
  | "plan_approved"
  | "plan_changes_requested"
  | "plan_step_updated"
  | "question_asked"
  | "question_answered"
  | "question_expired"
  | "write_held"
  | "held_write_decided"
  | "wait_extended"
  | "pause_requested"
  | "paused"
  | "unpaused"
  | "steered"
  | "commented"
  | "comment_replied"
  | "suggestion_applied"
  | "suggestion_failed"
  | "comments_taken"
  | "comments_placed"
  | "comments_handed_over"
  | "comment_addressed"
  | "comment_answered"
  | "comment_resolved"
  | "comment_reopened"
  | "note_discarded"
  | "handed_back"
  | "rewound"
> = {
  plan_proposed({ revision, summary, steps }, { plan }) {
    const says: Sentence = { key: plan ? "revised" : "proposed", values: { revision } };
    return {
      kind: "plan",
      says,
      summary,
      steps,
      edits: plan && comparePlans(followRewordings(plan, steps), steps),
    };
  },
  plan_approved({ by: person, edited, steps }, { plan = [] }) {
    if (!edited) return line(by(person, "approved"));
    return { kind: "plan", says: by(person, "approvedEdited"), steps, edits: comparePlans(plan, steps) };
  },
  plan_changes_requested: (event) => ({
    kind: "words",
    says: by(event.by, "requestedChanges"),
    text: event.feedback,
  }),
  plan_step_updated: ({ step, title, status, note }) =>
    line({ key: `step_${status}`, values: { step, title } }, ...(note ? [{ text: note }] : [])),

  question_asked: ({ question }) => ({ kind: "prose", says: { key: "asked" }, text: question }),
  question_answered: (event) => ({ kind: "words", says: by(event.by, "answered"), text: event.text }),
  question_expired: () => warning({ key: "unanswered" }),
  write_held({ write: { path: subject, from, call }, reason, writes, holds }) {
    if (writes.length === 1 && !from) return { kind: "line", says: { key: `held_${reason}`, subject }, call };
    const says: Sentence =
      from && writes.length === 1
        ? { key: "heldMove", subject, values: { from } }
        : { key: "heldSeveral", count: writes.length };
    const details = holds
      .slice(0, PATHS_NAMED)
      .map(({ path, reason }): Sentence => ({ key: `hold_${reason}`, subject: path }));
    if (holds.length > PATHS_NAMED) details.push({ key: "heldMore", count: holds.length - PATHS_NAMED });
    return { kind: "line", says, details, call };
  },
  held_write_decided({ by: person, decision }, { held }) {
    const subject = held && decidedPaths(held, decision === "add_to_plan");
    return person ? line(by(person, `decided_${decision}`, subject)) : warning({ key: "undecided", subject });
  },
  wait_extended: (event) => line(by(event.by, "extended")),
  pause_requested: (event) => line(by(event.by, "askedToPause")),
  paused: () => line({ key: "paused" }),
  unpaused: (event) => line(by(event.by, "unpaused")),

  steered: (event) => ({ kind: "steering", says: by(event.by, "steered"), text: event.text }),
  commented: (comment, { finished }) => ({
    kind: "comment",
    says: by(
      comment.by,
      comment.suggestion !== undefined ? "suggested" : finished ? "noted" : "commented",
      placeOf(comment),
    ),
    comment,
  }),
  comment_replied: (event, { places }) => ({
    kind: "words",
    says: by(event.by, "personReplied", places.get(event.id)),
    text: event.body,
  }),
  // Its write has told of it.
  suggestion_applied: silent,
  suggestion_failed: ({ id, obstacle }, { places }) =>
    warning({ key: "suggestionFailed", subject: places.get(id) }, obstacle),
  comments_taken({ comments }) {
    const shown = comments.filter(({ dormant }) => !dormant);
    if (shown.length === 0) return undefined;
    const details = shown.map((comment) => ({
      text: comment.path
        ? `${placeOf(comment)} — ${firstLine(comment.body, 200)}`
        : firstLine(comment.body, 200),
    }));
    return line({ key: "commentsTaken", count: shown.length }, ...details);
  },
  comments_placed: silent,
  comments_handed_over: silent,
  comment_addressed(evidence, { places, dormant }) {
    if (dormant.has(evidence.id)) return undefined;
    const subject = places.get(evidence.id);
    return {
      kind: "evidence",
      says: { key: "addressed", subject, values: { edit: evidence.edit } },
      evidence,
    };
  },
  comment_answered: ({ id, text, writeId }, { places }) => ({
    kind: "prose",
    says: { key: "repliedTo", subject: places.get(id) },
    text,
    writeId,
  }),
  comment_resolved: (event, { places }) => line(by(event.by, "resolved", places.get(event.id))),
  comment_reopened(event, { places }) {
    const subject = places.get(event.id);
    return event.by
      ? line(by(event.by, "reopenedComment", subject))
      : warning({ key: "linesCameBack", subject });
  },
  handed_back: silent,
  note_discarded: (event) => line(by(event.by, "discarded")),
  rewound: (event, { places }) => ({
    kind: "words",
    says: by(event.by, "rewound", places.get(event.writeId)),
    text: event.instructions,
  }),
};

/** Where a comment was written. One on a whole pull request goes by its first words. */
export function placeOf({ path, line, endLine, body }: WrittenComment): string {
  if (!path) return firstLine(body, 40);
  if (line === undefined) return path;
  return endLine && endLine > line ? `${path}:${line}-${endLine}` : `${path}:${line}`;
}

/** Only the paths that were held join the plan. Any other decision is on all the files. */
function decidedPaths({ writes, holds }: EventOf<"write_held">, isAddition: boolean): string {
  const paths = isAddition
    ? holds.map(({ path }) => path)
    : writes.map(({ from, path }) => (from ? `${from} → ${path}` : path));
  return (paths.length > PATHS_NAMED ? [...paths.slice(0, PATHS_NAMED), "…"] : paths).join(", ");
}
