import type { Message, ModelRequest, ReplyPart, ToolSpec } from "../models/model.ts";
import type { Message as Said } from "../protocol/message.ts";
import type { NewEvent } from "../protocol/run/events.ts";
import type { RunState } from "../protocol/run/state.ts";
import type { CallRef } from "../protocol/run/writes.ts";
import type { Claim } from "../runs/claim.ts";
import type { Seen } from "./tools/seen.ts";

/** How a conversation begins, exactly as rendered: an upgrade that rewords a prompt does not reach it. */
export interface Opening {
  role: "opening";
  system: string;
  tools: ToolSpec[];
  /** The task as first put, which each compaction repeats. */
  task: string;
  text: string;
  /** What came after the last reply before a compaction. It follows `text`. */
  latest?: string[];
}

/** What a result leaves for later calls to go by. The model is not sent it. */
export interface Traces {
  /** The guides that it carried, by path. */
  guides?: string[];
  seen?: Seen;
  /** Stands for a write that was refused once. */
  doubt?: string;
}

/** A call with a `refusal` had arguments that were not fit to keep. */
export type Part = ReplyPart & { refusal?: Said };

/** What is sealed beside an event. */
export type Utterance = Opening | (Message & Traces);

/** Sealed beside the result of an outside agent's call, whose replies are not kept. */
export type OutsideCall = Pick<Call, "ref" | "name" | "arguments"> & { role: "call"; text: string };

export type AgentEntry = NewEvent & { sealed?: Utterance; blobs?: readonly Buffer[] };

export type Call = Extract<Part, { type: "call" }> & { ref: CallRef };

type Result = Traces & { seq: number; tool: string; text: string };

/** The model's view of the log. It only grows, until an opening starts it afresh. */
export interface Conversation {
  readonly opening: Opening;
  readonly messages: readonly Message[];
  /** The last reply's calls that have no result yet. */
  readonly pendingCalls: readonly Call[];
  readonly results: readonly Result[];
  /** The length of what every conversation of the run begins with, of all, and of what came since the last reply. */
  readonly chars: { prompt: number; whole: number; sinceReply: number };
  hasGuide(path: string): boolean;
  request(): ModelRequest;
  /** Appends to the log, and then to this view. */
  record(decide: (state: RunState) => readonly AgentEntry[]): Promise<void>;
}

export function resumeConversation(
  claim: Claim,
  logged: readonly { seq: number; sealed: Utterance }[],
): Conversation {
  const first = logged[0]?.sealed;
  if (first?.role !== "opening") throw new Error("A conversation must begin with its opening.");
  let opening = first;
  let messages: Message[] = [];
  let pendingCalls: Call[] = [];
  let results: Result[] = [];
  const guides = new Set<string>();
  const chars = { prompt: 0, whole: 0, sinceReply: 0 };

  function hear(seq: number, said: Utterance): void {
    if (said.role === "opening") {
      opening = said;
      const text = [said.text, ...(said.latest ?? [])].join("\n\n");
      [messages, results] = [[{ role: "user", text }], []];
      guides.clear();
      chars.prompt = said.system.length + JSON.stringify(said.tools).length + said.task.length;
      chars.whole = chars.prompt - said.task.length + text.length;
      chars.sinceReply = text.length;
      return;
    }
    messages.push(said);
    chars.whole += charsOf(said);
    chars.sinceReply = said.role === "assistant" ? 0 : chars.sinceReply + charsOf(said);
    for (const path of said.guides ?? []) guides.add(path);
    if (said.role === "assistant") pendingCalls = callsOf(said.parts, seq);
    if (said.role !== "result") return;
    results.push({ ...said, seq, tool: pendingCalls[0]?.name ?? "" });
    pendingCalls = pendingCalls.slice(1);
  }
  for (const { seq, sealed } of logged) hear(seq, sealed);

  return {
    get opening() {
      return opening;
    },
    get messages() {
      return messages;
    },
    get pendingCalls() {
      return pendingCalls;
    },
    get results() {
      return results;
    },
    chars,
    hasGuide: (path) => guides.has(path),
    request: () => ({ system: opening.system, tools: opening.tools, messages, cacheKey: claim.state.id }),
    async record(decide) {
      let entries: readonly AgentEntry[] = [];
      let seq = 0;
      await claim.append((state) => {
        entries = decide(state);
        seq = state.seq;
        return entries;
      });
      for (const [index, { sealed }] of entries.entries()) if (sealed) hear(seq + index + 1, sealed);
    },
  };
}

export function charsOf(message: Message): number {
  if (message.role !== "assistant") return message.text.length;
  return message.parts.reduce(
    (sum, part) => sum + (part.type === "call" ? part.arguments : part.text).length,
    0,
  );
}

export function callsOf(parts: readonly Part[], reply: number): Call[] {
  return parts
    .filter((part) => part.type === "call")
    .map((call, index) => ({ ...call, ref: { reply, index } }));
}

export function proseOf(parts: readonly ReplyPart[]): string {
  return parts
    .flatMap((part) => (part.type === "text" ? [part.text] : []))
    .join("\n")
    .trim();
}
