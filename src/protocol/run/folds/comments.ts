import type { Comment, Reply } from "../comments.ts";
import { isKept } from "../notes.ts";
import { placeAt } from "../placement.ts";
import type { Folds, InboxItem, RunState } from "../state.ts";

/** What people write to the agent, and what becomes of it. */
export const commentFolds: Folds<
  | "steered"
  | "commented"
  | "comment_replied"
  | "suggestion_applied"
  | "suggestion_failed"
  | "comments_taken"
  | "comments_placed"
  | "comment_addressed"
  | "comment_answered"
  | "comment_resolved"
  | "comment_reopened"
  | "note_discarded"
  | "continued"
  | "comments_handed_over"
  | "handed_back"
> = {
  steered: (state, event) => ({ steering: [...state.steering, event], inbox: [...state.inbox, event] }),
  commented(state, { seq, type: _type, sighting, ...written }) {
    const { writes } = state;
    const placed = { sightings: [sighting], place: placeAt([sighting], writes), writesBefore: writes.length };
    return add(state, [{ ...written, ...placed, status: state.finish ? "follow_up" : "queued" }], seq);
  },
  comment_replied: (state, { id, by, body, at, seq }) =>
    send(state, id, seq, (comment) => ({
      ...withReply(comment, { by, body, at, status: state.finish ? "follow_up" : "queued" }),
      dormant: undefined,
    })),
  suggestion_applied(state, event) {
    const { id, seq, writeId, edit, before, after, unfixed } = event;
    return send({ ...state, inbox: [...state.inbox, event] }, id, seq, (comment) => ({
      ...comment,
      status: comment.status === "resolved" ? "resolved" : "addressed",
      tried: { seq, writeId },
      deliveredAt: seq,
      evidence: { writeId, edit, before, after, unfixed },
    }));
  },
  suggestion_failed: (state, { id, seq, obstacle }) =>
    send(state, id, seq, (comment) => ({ ...comment, tried: { seq, obstacle } })),
  comments_taken: (state, { comments, seq }) => add(state, comments, seq),
  comments_placed: (state, { placed, dropped = [] }) => ({
    comments: state.comments.flatMap((comment) => {
      if (dropped.includes(comment.id)) return [];
      const found = placed.find(({ id }) => id === comment.id);
      if (!found) return comment;
      const { sighting, ...quoted } = found;
      const sightings = [...comment.sightings, sighting];
      return { ...comment, ...quoted, sightings, place: placeAt([sighting], state.writes) };
    }),
  }),
  // A person may have reopened it while the write or the reply was on its way, and the agent has yet to read that.
  comment_addressed: (state, { id, writeId, edit, before, after, unfixed }) =>
    change(state, id, (comment) =>
      isWithAgent(comment)
        ? restated({ ...comment, evidence: { writeId, edit, before, after, unfixed } })
        : comment,
    ),
  comment_answered: (state, { id, text, writeId, seq, at }) =>
    change(state, id, (old) => {
      const comment = withReply(old, { body: text, at, status: "delivered", deliveredAt: seq, writeId });
      const reply = { text, writeId: writeId ?? old.reply?.writeId, seq };
      return old.status === "queued" ? comment : restated({ ...comment, reply });
    }),
  comment_resolved: (state, { id, by, rewound, seq }) =>
    send(state, id, seq, (comment) => ({ ...comment, status: "resolved", resolvedBy: by, rewound })),
  comment_reopened(state, { id, by, seq }) {
    const unclosed = { evidence: undefined, reply: undefined, dormant: undefined };
    if (!by)
      return change(state, id, (old) => {
        const reply = old.kind === "question" ? old.reply : undefined;
        return restated({ ...old, ...unclosed, reply, deliveredAt: old.deliveredAt || seq });
      });
    const status = state.finish ? "follow_up" : "queued";
    return send(state, id, seq, (comment) => ({ ...comment, ...unclosed, status, resolvedBy: undefined }));
  },
  note_discarded: (state, { id }) => ({
    comments: state.comments.flatMap((comment) => {
      if (comment.id !== id) return comment;
      return isKept(comment)
        ? []
        : { ...comment, replies: comment.replies?.filter((reply) => !isKept(reply)) };
    }),
  }),
  continued: (state, { runId, noteIds }) => ({
    continuedIn: [...state.continuedIn, runId],
    takenOverBy: [...state.takenOverBy, runId],
    comments: handOver(state, noteIds, runId),
  }),
  comments_handed_over: (state, { runId, ids }) => ({ comments: handOver(state, ids, runId) }),
  handed_back: (state, { runId }) => ({
    takenOverBy: state.takenOverBy.filter((id) => id !== runId),
    comments: state.comments.map((comment) =>
      comment.continuedIn === runId ? { ...comment, continuedIn: undefined } : comment,
    ),
  }),
};

/** The status of a comment that the agent has had. Evidence outranks its word. */
function standingOf({ evidence, reply }: Comment): Comment["status"] {
  return evidence ? "addressed" : reply ? "answered" : "delivered";
}

export function isWithAgent({ status }: Comment): boolean {
  return status === "delivered" || status === "addressed" || status === "answered";
}

/** A comment stays queued until it is delivered, and resolved once it is, whatever happens to its lines. */
export function restated(comment: Comment): Comment {
  return isWithAgent(comment) ? { ...comment, status: standingOf(comment) } : comment;
}

/** Its suggestion has yet to have its turn. The agent hears of it only after that. */
export function isSuggestionDue({ status, suggestion, tried }: Comment): boolean {
  return status === "queued" && suggestion !== undefined && !tried;
}

/** Its evidence is its own suggestion. Once it is reopened, that is history. */
export function isApplied({ tried, evidence }: Comment): boolean {
  return evidence !== undefined && tried !== undefined && tried.writeId === evidence.writeId;
}

/** It, or a reply to it, has yet to reach the agent. */
export function isQueued({ status, replies = [] }: Comment): boolean {
  return status === "queued" || replies.some((reply) => reply.status === "queued");
}

export function queuedAmong(comments: readonly Comment[], seq: number): InboxItem[] {
  return comments
    .filter((comment) => isQueued(comment) && !isSuggestionDue(comment))
    .map(({ id }) => ({ type: "commented", seq, id }));
}

/** A person's reply never reopens what a write or a person closed. But where only words had answered, more are owed. */
export function afterDelivery(comment: Comment, seq: number): Comment {
  if (!isQueued(comment) || isSuggestionDue(comment)) return comment;
  const replies = comment.replies?.map(
    (reply): Reply =>
      reply.status === "queued" ? { ...reply, status: "delivered", deliveredAt: seq } : reply,
  );
  const isOwedAnew =
    comment.status === "queued" || (comment.status === "answered" && !comment.reply?.writeId);
  if (!isOwedAnew) return { ...comment, replies, deliveredAt: comment.deliveredAt || seq };
  return restated({ ...comment, replies, status: "delivered", reply: undefined, deliveredAt: seq });
}

function withReply(comment: Comment, reply: Reply): Comment {
  return { ...comment, replies: [...(comment.replies ?? []), reply] };
}

/** Changes a comment, which is then in the inbox once if the agent has something of it to hear, and else not at all. */
function send(
  state: RunState,
  id: string,
  seq: number,
  changed: (comment: Comment) => Comment,
): Partial<RunState> {
  const { comments } = change(state, id, changed);
  const others = state.inbox.filter((item) => !(item.type === "commented" && item.id === id));
  const own = comments.filter((comment) => comment.id === id);
  return { comments, inbox: [...others, ...queuedAmong(own, seq)] };
}

function add(state: RunState, comments: readonly Comment[], seq: number): Partial<RunState> {
  return {
    comments: [...state.comments, ...comments],
    inbox: [...state.inbox, ...queuedAmong(comments, seq)],
  };
}

function change(
  state: RunState,
  id: string,
  changed: (comment: Comment) => Comment,
): Pick<RunState, "comments"> {
  return { comments: state.comments.map((comment) => (comment.id === id ? changed(comment) : comment)) };
}

function handOver({ comments }: RunState, ids: readonly string[], runId: string): Comment[] {
  return comments.map((comment) => (ids.includes(comment.id) ? { ...comment, continuedIn: runId } : comment));
}
