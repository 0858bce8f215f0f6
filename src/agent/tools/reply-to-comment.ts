import { z } from "zod";
import { Problem } from "../../protocol/problem.ts";
import { openComments } from "../../protocol/state.ts";
import { requiredText } from "../../protocol/text.ts";
import { defineTool } from "./tool.ts";

export const replyToComment = defineTool({
  name: "reply_to_comment",
  description:
    "Answers a review comment whose line you will not change: say why not, or name the write that dealt with it elsewhere.",
  effect: "talks",
  input: z.object({ comment_id: z.string(), reply: requiredText(4_000), write_id: z.string().optional() }),
  run({ comment_id: id, reply: text, write_id }, { state }) {
    const comment = state.comments.find((each) => each.id === id && each.deliveredAt);
    if (!comment) {
      const open = openComments(state).map((each) => each.id);
      throw new Problem(
        "not_found",
        `You were sent no comment ${id}. Open comments: ${open.join(", ") || "none"}.`,
      );
    }
    const writeId = write_id || undefined;
    const isAnother = state.writes.some(
      (write) => write.id === writeId && !write.blocked && writeId !== comment.writeId,
    );
    if (writeId && !isAnother) {
      throw new Problem(
        "invalid",
        "write_id must be the id of another write of yours that went through. Make the change first, or leave it out.",
      );
    }
    return { text: "Replied.", entries: [{ type: "comment_answered", id, text, writeId }] };
  },
});
