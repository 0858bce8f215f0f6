import { END_YOUR_TURN } from "../src/drivers/prompts/outside.ts";
import type { SeenMessage } from "../test/support/model-server/server.ts";
import type { TurnCall } from "../test/support/model-server/turns.ts";
import {
  callsTo,
  commandFor,
  commentsIn,
  END,
  heardIn,
  LEDGER,
  ledgerOf,
  ownLines,
  PARTS,
  planFor,
  remarksIn,
  replyTo,
  taskOf,
} from "./script.ts";

// The same work, with opencode's tools. A crash makes an outside agent forget all since its last stop, so the model
// does as it is then told: it reads the ledger before it writes. A logged line that its folder lacks is logged twice.

export const AGENT = "opencode";

/** None ends the turn. */
export function nextOutsideCall(messages: readonly SeenMessage[]): TurnCall | undefined {
  const task = taskOf(messages);
  const heard = heardIn(messages);
  const turn = messages.slice(messages.findLastIndex(({ role }) => role === "user") + 1);
  if (turn.at(-1)?.text.includes(END_YOUR_TURN)) return undefined;
  if (!isApproved(messages)) return ours(planFor(task));
  if (turn.length === 0) return { name: "read", args: { filePath: LEDGER } };

  const ledger = [turn[1]?.text, ...callsTo("edit", turn).map(({ newString }) => newString)].join("\n");
  const remarks = [...new Set(remarksIn(heard))];
  const isAnswered = remarks.some((remark) => remark.startsWith("answer"));
  const wanted = [...ownLines(task).slice(0, isAnswered ? undefined : 3), ...remarks];
  const missing = wanted.filter((line) => !ledger.includes(line));
  if (missing.length > 0)
    return { name: "edit", args: { filePath: LEDGER, oldString: END, newString: ledgerOf(missing) } };

  const replied = callsTo("ridealong_reply_to_comment", messages).map(({ comment_id }) => comment_id);
  const comment = commentsIn(heard).find((id) => !replied.includes(id));
  if (comment) return ours(replyTo(comment));
  if (callsTo("bash", messages).length === 0 && !heard.includes(`- ${PARTS[0]} (added)`))
    return { name: "bash", args: { command: commandFor(task) } };
  return isAnswered
    ? ours({ name: "report_outcome", args: { summary: `${task} is in the ledger.` } })
    : ours({ name: "ask_human", args: { question: "More?" } });
}

/** It hears so at the time, or in a reminder after a crash. */
export function isApproved(messages: readonly SeenMessage[]): boolean {
  return /^(Your plan was approved|Approved):/m.test(heardIn(messages));
}

function ours({ name, args }: TurnCall): TurnCall {
  return { name: `ridealong_${name}`, args };
}
