import type { SeenMessage } from "../test/support/model-server/server.ts";
import type { TurnCall } from "../test/support/model-server/turns.ts";

// What the model does in every run. It keeps a ledger, in which an edit that is applied twice leaves its
// line twice. It decides from the conversation alone, so it may be asked the same thing any number of times.

export const LEDGER = "ledger.txt";
/** Each run's command adds the task's line to these, one after another. */
export const PARTS = ["part-1.txt", "part-2.txt", "part-3.txt"];
export const END = "(end)\n";

/** What reviewers say: a kind, the task's number and a count. A line that a comment quotes is not one. */
const REMARK = /(?<=^|answered: )(?:answer|comment|steering)-\d+-\d+$/gm;

export function ledgerOf(lines: readonly string[]): string {
  return lines.map((line) => `${line}\n`).join("") + END;
}

/** The lines that the agent writes unasked. */
export function ownLines(task: string): string[] {
  return [1, 2, 3, 4].map((count) => `${task}, edit ${count}`);
}

/** An outside agent's first message tells of earlier tasks before its own. */
export function taskOf(messages: readonly SeenMessage[]): string {
  return messages[0]?.text.match(/Task \d+/g)?.at(-1) ?? "";
}

/** The lines that the model has asked to add so far, in order. */
export function linesWritten(messages: readonly SeenMessage[]): string[] {
  return callsTo("edit_file", messages).map((args) => args.new_text?.split("\n")[0] ?? "");
}

export function nextCalls(messages: readonly SeenMessage[]): TurnCall[] {
  const task = taskOf(messages);
  const heard = heardIn(messages);
  if (!heard.includes("Your plan was approved")) return [planFor(task)];

  // A remark gets a line each time that it is heard, so one that is delivered twice shows too.
  const written = linesWritten(messages);
  const own = ownLines(task).filter((line) => written.includes(line)).length;
  const remarks = remarksIn(heard).slice(written.length - own);
  const replies = commentsIn(heard).slice(callsTo("reply_to_comment", messages).length).map(replyTo);
  if (remarks.length > 0) return [...remarks.map(addLine), ...replies];

  if (own === 0) return ownLines(task).slice(0, 3).map(addLine);
  if (!hasRunCommand(messages)) return [{ name: "run_command", args: { command: commandFor(task) } }];
  if (callsTo("ask_human", messages).length === 0)
    return [{ name: "ask_human", args: { question: "More?" } }];
  const rest = ownLines(task).slice(own).map(addLine);
  return rest.length > 0
    ? rest
    : [{ name: "report_outcome", args: { summary: `${task} is in the ledger.` } }];
}

export function heardIn(messages: readonly SeenMessage[]): string {
  return messages.flatMap(({ role, text }) => (role === "user" ? [text] : [])).join("\n");
}

export function remarksIn(heard: string): string[] {
  return heard.match(REMARK) ?? [];
}

export function commentsIn(heard: string): string[] {
  return heard.match(/(?<=review comment )\S+(?= on)/g) ?? [];
}

export function planFor(task: string): TurnCall {
  const steps = [{ title: "Keep the ledger", paths: [LEDGER, ...PARTS] }];
  return { name: "propose_plan", args: { summary: task, steps } };
}

export function replyTo(id: string): TurnCall {
  return { name: "reply_to_comment", args: { comment_id: id, reply: "It is in the ledger." } };
}

export function commandFor(task: string): string {
  return `for part in ${PARTS.join(" ")}; do echo '${task}' >>$part; sleep 0.2; done`;
}

/** One that was cut off is asked for again. It is alone in its reply, so its result comes next. */
function hasRunCommand(messages: readonly SeenMessage[]): boolean {
  return messages.some(
    (message, index) => message.role === "result" && !message.isError && asksForCommand(messages[index - 1]),
  );
}

export function asksForCommand(message: SeenMessage | undefined): boolean {
  return message?.role === "assistant" && message.calls[0]?.name === "run_command";
}

function addLine(line: string): TurnCall {
  return { name: "edit_file", args: { path: LEDGER, old_text: END, new_text: ledgerOf([line]) } };
}

export function callsTo(tool: string, messages: readonly SeenMessage[]): Record<string, string>[] {
  return messages
    .flatMap((message) => (message.role === "assistant" ? message.calls : []))
    .filter(({ name }) => name === tool)
    .map(({ args }) => args as Record<string, string>);
}
