import type { CommentReply } from "../../protocol/api/run.ts";
import { readText } from "../arguments.ts";
import type { ClientFlags } from "../command.ts";
import { commandOnRun, openRun } from "./run-command.ts";

export const replyCommand = commandOnRun("reply", "reply below a comment", [
  'runs reply 3f2a9c1e 7b41d0c2 "Yes, in both places"',
])
  .argument("<comment>", "the comment's id, as `runs view` shows it")
  .argument("<text>", "the reply; - reads standard input")
  .option("--json", "print the API's reply")
  .action(async (id: string, commentId: string, given: string, flags: ClientFlags) => {
    const { act } = await openRun(id, flags);
    await act<CommentReply>(
      `comments/${encodeURIComponent(commentId)}/replies`,
      { body: await readText(given) },
      ({ replies }) =>
        replies.at(-1)?.status === "follow_up"
          ? "Kept as a follow-up note."
          : "Queued for the agent's next step.",
    );
  });
