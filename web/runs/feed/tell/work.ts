import { isSameCall } from "../../../../src/protocol/run/changes.ts";
import type { EventOf } from "../../../../src/protocol/run/events.ts";
import type { Write } from "../../../../src/protocol/run/writes.ts";
import {
  type Earlier,
  line,
  reasonOf,
  type Sentence,
  silent,
  type Tellers,
  type Told,
  warning,
} from "./tellers.ts";

/** When one of these works, an event of its own says so. */
const TOLD_ELSEWHERE = new Set([
  "write_file",
  "edit_file",
  "delete_file",
  "move_file",
  "set_executable",
  "propose_plan",
  "update_plan",
  "ask_human",
  "report_outcome",
  "open_repository",
  "edit_architecture",
  "remember",
  "reply_to_comment",
  "run_check",
  "run_command",
]);

const ATTEMPTS = new Map<string, Sentence["key"]>([
  ["read_file", "readFailed"],
  ["write_file", "writeFailed"],
  ["edit_file", "writeFailed"],
  ["delete_file", "deleteFailed"],
]);

/** What the agent says and does. */
export const workTellers: Tellers<
  | "conversation_started"
  | "compacted"
  | "replied"
  | "tool_returned"
  | "nudged"
  | "sent_back"
  | "delivered"
  | "model_retrying"
  | "agent_started"
  | "agent_stopped"
  | "said"
  | "request_failed"
  | "wrote"
  | "remembered"
  | "connector_failed"
  | "connector_called"
  | "check_started"
  | "check_finished"
  | "command_started"
  | "command_finished"
> = {
  compacted: () => line({ key: "compacted" }),
  replied: reply,
  said: reply,
  agent_started: ({ queued }) => (queued ? line({ key: "agentQueued" }) : undefined),
  request_failed: (why) => warning({ key: "requestFailed" }, reasonOf(why)),
  tool_returned(event, { toldCall }) {
    const { call, tool, subject, error, cause } = event;
    if (isSameCall(toldCall, call)) return undefined;
    if (error !== undefined) {
      const key = subject ? (ATTEMPTS.get(tool) ?? "failedOn") : "failed";
      return {
        kind: "failure",
        says: { key, values: { tool }, subject },
        details: [cause ?? { text: error }],
        call,
      };
    }
    return TOLD_ELSEWHERE.has(tool) ? undefined : { kind: "line", says: callSentence(event), call };
  },
  nudged: ({ reason }) => line({ key: reason }),
  sent_back({ comments, checks, paths }, { places }) {
    if (paths) return warning({ key: "sentBackConflicts", subject: paths.join(", ") });
    const key =
      checks.length === 0 ? "sentBackComments" : comments.length === 0 ? "sentBackChecks" : "sentBackBoth";
    return warning({ key, values: { checks, comments: comments.map((id) => places.get(id) ?? id) } });
  },
  model_retrying: ({ attempt, waitMs, ...why }) =>
    warning({ key: "retrying", values: { attempt, seconds: Math.ceil(waitMs / 1000) } }, reasonOf(why)),

  wrote: (write, earlier) => ({
    kind: "write",
    says: writeSentence(write, earlier),
    write,
    namesStep: write.step !== earlier.step,
  }),
  remembered: ({ kind, content }) => ({ kind: "prose", says: { key: `remembered_${kind}` }, text: content }),
  connector_failed: ({ connector, tool, ...why }) =>
    warning(
      { key: tool ? "connectorToolFailed" : "connectorFailed", subject: tool, values: { connector } },
      reasonOf(why),
    ),
  check_started: ({ id, name, afterWrite }) => ({
    kind: "check",
    says: { key: "check", subject: name },
    check: { id, name, afterWrite },
  }),
  command_started: (run) => ({
    kind: "command",
    says: { key: run.folder ? "commandIn" : "command", subject: run.folder },
    run,
  }),

  conversation_started: silent,
  agent_stopped: silent,
  // Each of these shows on the row of what it completes, or of what completes it.
  delivered: silent,
  connector_called: silent,
  check_finished: silent,
  command_finished: silent,
};

function reply({ text }: { text: string }): Told | undefined {
  return text.trim() ? { kind: "reply", text: text.trim() } : undefined;
}

function callSentence({ tool, subject }: EventOf<"tool_returned">): Sentence {
  if (tool === "list_files")
    return subject && subject !== "." ? { key: "listed", subject } : { key: "listedAll" };
  if (tool === "read_architecture") return { key: subject ? "readElement" : "readArchitecture", subject };
  if (tool === "read_output") return { key: "readOutput" };
  if (tool === "show_diff") return { key: "readDiff" };
  if (tool === "read_file" && subject) return { key: "read", subject };
  if (tool === "search_files" && subject) return { key: "searched", subject };
  if (tool === "read_history") return { key: subject ? "readHistoryOf" : "readHistory", subject };
  if (tool === "recall" && subject) return { key: "recalled", subject };
  const [, connector, name] = /^(.+?)__(.+)$/.exec(tool) ?? [];
  return connector
    ? { key: "calledConnector", subject: name, values: { connector } }
    : { key: "called", subject: tool };
}

function writeSentence(
  { path: subject, from, before, after, blocked, cause, by }: Write,
  { isRewind }: Earlier,
): Sentence {
  if (blocked) return { key: "blocked", subject };
  if (by) return { key: "suggestionApplied", subject, values: { name: by.name } };
  if (cause === "carried") return { key: isRewind ? "restored" : "carried", subject };
  if (from) return { key: "moved", subject, values: { from } };
  if (!after) return { key: "deleted", subject };
  if (before?.hash === after.hash && before.mode !== after.mode)
    return { key: after.mode === "100755" ? "madeExecutable" : "madePlain", subject };
  return { key: before ? "edited" : "added", subject };
}
