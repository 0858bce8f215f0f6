import type { Comment, Reply } from "../comments.ts";
import type { EventOf } from "../events.ts";
import { placeAt } from "../placement.ts";
import type { Folds, RunState } from "../state.ts";
import { endWait } from "./clock.ts";
import { isWithAgent, queuedAmong, restated } from "./comments.ts";
import { withNews } from "./conversation.ts";

/** Goes back to the start of a step. Time, cost, steps and questions stay spent. */
export const rewindFolds: Folds<"rewound"> = {
  rewound(state, event) {
    const { kept, from, seq } = event;
    const writes = state.writes.slice(0, kept.writes);
    const comments = commentsAfterRewind(state, event);
    const unheard = state.inbox.filter((item) => item.type === "steered");
    return {
      ...withNews(seq),
      ...endWait(state, event.at),
      pausedBy: undefined,
      rewinds: [...state.rewinds, event],
      plan: kept.plan,
      conversationStart: kept.conversationStart,
      contextUsed: kept.contextUsed,
      writes,
      heldWrites: state.heldWrites.slice(0, kept.heldWrites),
      questions: state.questions.slice(0, kept.questions),
      checks: state.checks.slice(0, kept.checks),
      architectureEdits: state.architectureEdits.slice(0, kept.architectureEdits),
      memories: state.memories.filter((memory) => memory.seq < from),
      reportedStatus: undefined,
      sentBack: state.sentBack.filter((sent) => sent.seq < from),
      steering: [...state.steering.slice(0, kept.steering), ...unheard],
      comments,
      inbox: [event, ...unheard, ...queuedAmong(comments, seq)],
    };
  },
};

/**
 * A comment closes if what it is about is gone. One that the agent heard only in the abandoned part is queued again,
 * and so is a suggestion that had its turn there.
 */
export function commentsAfterRewind(
  { comments, writes }: RunState,
  { from, kept }: { from: number; kept: Pick<EventOf<"rewound">["kept"], "writes" | "evidence"> },
): Comment[] {
  const abandoned = new Set(writes.slice(kept.writes).map(({ id }) => id));
  return comments.map((comment) => {
    const place = placeAt(comment.sightings, writes, kept.writes);
    const earlier = comment.sightings.filter(({ version }) => version <= kept.writes);
    const sightings = earlier.length > 0 || !place ? earlier : [{ ...place, version: kept.writes }];
    const writesBefore = Math.min(comment.writesBefore ?? 0, kept.writes);
    const replies = comment.replies?.flatMap((reply) => replyAfterRewind(reply, from));
    const tried = comment.tried && comment.tried.seq < from ? comment.tried : undefined;
    const moved = { ...comment, place, sightings, writesBefore, replies, tried };
    if (comment.status === "resolved") return moved;
    const isGone =
      comment.side === "old" ? abandoned.has(comment.writeId ?? "") : earlier.length === 0 && place?.outdated;
    if (isGone)
      return { ...moved, replies: comment.replies, tried: comment.tried, status: "resolved", rewound: true };
    const { reply, deliveredAt, status } = comment;
    // One that is queued or kept for follow-up was reopened by a person, whose word stands.
    const evidence = isWithAgent(comment) ? kept.evidence[comment.id] : undefined;
    const isForgotten = deliveredAt !== undefined && deliveredAt >= from && !evidence;
    return restated({
      ...moved,
      evidence,
      status: isForgotten && isWithAgent(comment) ? "queued" : status,
      reply: reply && reply.seq < from ? reply : undefined,
    });
  });
}

function replyAfterRewind(reply: Reply, from: number): Reply[] {
  if ((reply.deliveredAt ?? 0) < from) return [reply];
  return reply.by ? [{ ...reply, status: "queued", deliveredAt: undefined }] : [];
}
