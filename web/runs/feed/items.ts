import type { PlanStep } from "../../../src/protocol/commands.ts";
import type { EventOf, RunEvent } from "../../../src/protocol/events.ts";
import { comparePlans, type PlanEdits } from "../../../src/protocol/plan-edits.ts";
import type { CallRef, Write } from "../../../src/protocol/writes.ts";
import type { en } from "./strings.ts";

/** A translated sentence. `subject` is a path, pattern or branch, which is set apart from the words. */
export interface Sentence {
  key: keyof typeof en.says;
  values?: Record<string, string | number>;
  subject?: string;
}

type Body =
  | { kind: "reply"; text: string }
  | { kind: "line"; says: Sentence; detail?: string; call?: CallRef }
  | { kind: "warning"; says: Sentence; detail?: string }
  | { kind: "write"; says: Sentence; write: Write }
  | { kind: "words"; says: Sentence; text: string }
  | { kind: "question"; says: Sentence; text: string }
  | { kind: "steering"; says: Sentence; text: string }
  | { kind: "comment"; says: Sentence; comment: EventOf<"commented"> }
  | { kind: "plan"; says: Sentence; summary?: string; steps: readonly PlanStep[]; edits?: PlanEdits }
  | { kind: "continued"; says: Sentence; runId: string };

/** An item never changes once it is in the feed. What does change, such as a status, comes from the state. */
export type FeedItem = Body & { seq: number; at: string };

/** What earlier events said that a later one's sentence needs. */
interface Earlier {
  plan?: readonly PlanStep[];
  writtenBy?: CallRef;
  finished: boolean;
}

/** Turns a log into the feed. Bookkeeping, and events from a newer server, give no item. */
export function feedOf(events: readonly RunEvent[]): FeedItem[] {
  const items: FeedItem[] = [];
  const earlier: Earlier = { finished: false };
  for (const event of events) {
    const body = bodyOf(event, earlier);
    if (body) items.push(Object.assign(body, { seq: event.seq, at: event.at }));

    if (event.type === "plan_proposed" || event.type === "plan_approved") earlier.plan = event.steps;
    if (event.type === "wrote") earlier.writtenBy = event.call;
    if (event.type === "finishing") {
      earlier.finished = true;
      // A closing reply doubles as the summary, which the result shows.
      const last = items.at(-1);
      if (last?.kind === "reply" && last.text === event.outcome?.summary.trim()) items.pop();
    }
  }
  return items;
}

function bodyOf(event: RunEvent, earlier: Earlier): Body | undefined {
  switch (event.type) {
    case "created":
      return { kind: "words", says: by(event, "created"), text: event.task };
    case "workspace_opened":
      return line({ key: event.continues ? "reopened" : "opened", subject: event.startBranch });
    case "resumed":
    case "compacted":
      return line({ key: event.type });
    case "nudged":
      return line({ key: event.reason });
    case "notice": {
      const values = { other: event.otherBranch };
      return { kind: "warning", says: { key: event.code, subject: event.branch, values } };
    }
    case "model_retrying": {
      const values = { attempt: event.attempt, seconds: Math.ceil(event.waitMs / 1000) };
      return { kind: "warning", says: { key: "retrying", values }, detail: event.reason };
    }

    case "replied":
      return event.text.trim() ? { kind: "reply", text: event.text.trim() } : undefined;
    case "tool_returned":
      return callBody(event, earlier);
    case "wrote":
      return { kind: "write", says: writeSentence(event), write: event };

    case "plan_proposed": {
      const { revision, summary, steps } = event;
      const says: Sentence = { key: earlier.plan ? "revised" : "proposed", values: { revision } };
      return { kind: "plan", says, summary, steps, edits: earlier.plan && comparePlans(earlier.plan, steps) };
    }
    case "plan_approved": {
      if (!event.edited) return line(by(event, "approved"));
      const edits = comparePlans(earlier.plan ?? [], event.steps);
      return { kind: "plan", says: by(event, "approvedEdited"), steps: event.steps, edits };
    }
    case "plan_changes_requested":
      return { kind: "words", says: by(event, "requestedChanges"), text: event.feedback };
    case "plan_step_updated": {
      const values = { step: event.step, title: event.title };
      return { kind: "line", says: { key: `step_${event.status}`, values }, detail: event.note };
    }

    case "question_asked":
      return { kind: "question", says: { key: "asked" }, text: event.question };
    case "question_answered":
      return { kind: "words", says: by(event, "answered"), text: event.text };
    case "question_expired":
      return { kind: "warning", says: { key: "unanswered" } };
    case "wait_extended":
      return line(by(event, "extended"));

    case "steered":
      return { kind: "steering", says: by(event, "steered"), text: event.text };
    case "commented": {
      const says = by(event, earlier.finished ? "noted" : "commented");
      return { kind: "comment", says: { ...says, subject: `${event.path}:${event.line}` }, comment: event };
    }
    case "note_discarded":
      return line(by(event, "discarded"));
    case "continued":
      return { kind: "continued", says: by(event, "continued"), runId: event.runId };

    case "finishing":
      return event.status === "cancelled" && event.by ? line(by({ by: event.by }, "cancelled")) : undefined;
    case "publish_requested":
      return line(by(event, "publishRequested"));
    case "pushed":
      return line({ key: "pushed", subject: event.branch });
    case "publish_failed":
      return { kind: "warning", says: { key: "publishFailed" } };
    default:
      return undefined;
  }
}

function line(says: Sentence): Body {
  return { kind: "line", says };
}

function by(event: { by: { name: string } }, key: Sentence["key"]): Sentence {
  return { key, values: { name: event.by.name } };
}

/** When one of these works, an event of its own says so. */
const TOLD_ELSEWHERE = new Set([
  "write_file",
  "edit_file",
  "delete_file",
  "move_file",
  "propose_plan",
  "update_plan",
  "ask_human",
  "report_outcome",
]);

function callBody(event: EventOf<"tool_returned">, { writtenBy }: Earlier): Body | undefined {
  const { call, tool, error } = event;
  const wrote = writtenBy?.reply === call.reply && writtenBy.index === call.index;
  if (wrote || (error === undefined && TOLD_ELSEWHERE.has(tool))) return undefined;
  return { kind: "line", says: callSentence(event), detail: error, call };
}

function callSentence({ tool, subject, error }: EventOf<"tool_returned">): Sentence {
  if (error !== undefined) return { key: subject ? "failedOn" : "failed", values: { tool }, subject };
  if (tool === "list_files")
    return subject && subject !== "." ? { key: "listed", subject } : { key: "listedAll" };
  if (tool === "read_file" && subject) return { key: "read", subject };
  if (tool === "search_files" && subject) return { key: "searched", subject };
  return { key: "called", subject: tool };
}

function writeSentence({ path: subject, from, before, after, blocked, call }: Write): Sentence {
  if (blocked) return { key: "blocked", subject };
  if (!call) return { key: "carried", subject };
  if (from) return { key: "moved", subject, values: { from } };
  if (!after) return { key: "deleted", subject };
  return { key: before ? "edited" : "added", subject };
}
