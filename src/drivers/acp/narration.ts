import type { SessionUpdate, ToolCallUpdate } from "@agentclientprotocol/sdk";
import { createTranscript } from "../../checkout/transcript.ts";
import { clip } from "../../protocol/clip.ts";
import { LIMITS } from "../../protocol/limits.ts";
import type { CommandResult } from "../../protocol/run/commands.ts";
import type { ShowText } from "../../protocol/run/output.ts";
import type { CallRef } from "../../protocol/run/writes.ts";
import { shortId } from "../../runs/ids.ts";
import type { Entry } from "../../runs/log.ts";
import { maskText } from "../../runs/masking.ts";
import { keepOutput } from "../../runs/outputs.ts";
import { type CallFacts, withUpdate } from "./call-facts.ts";
import { say } from "./messages.ts";
import { callEntry } from "./records.ts";

const MOST_TEXT = 100_000;
/** Of calls under way, and of rows that wait to be logged. An agent could otherwise fill the server's memory. */
const MOST_KEPT = 200;

/** The feed tells these as it does the built-in agent's tools. Ridealong's own tools log themselves. */
const TOLD_AS = new Map([
  ["read", "read_file"],
  ["search", "search_files"],
  ["fetch", "fetch"],
  ["edit", "edit_file"],
  ["delete", "delete_file"],
  ["move", "move_file"],
]);
const CHANGING = ["edit", "delete", "move"];

/** An event for the feed, which is given its place in the step when it is logged. */
export type Row = (call: CallRef) => Entry;

/** What the agent says that it has done since it was last asked. Only a checkpoint finds out what changed. */
interface Deeds {
  rows: Row[];
  paths: string[];
  /** The last one, if no edit came with it. */
  command?: string;
  hasFailedEdit: boolean;
}

/** Turns an agent's account of its turn into the feed. */
export interface Narration {
  hear(update: SessionUpdate): void;
  /** Its last message, if it has announced no call since. */
  readonly lastWords: string;
  readonly isAtWork: boolean;
  /** For when it turns to something that it may not announce. What it says next is a new message. */
  pause(): void;
  takeRows(): Row[];
  take(): Deeds;
  beginTurn(): void;
  endTurn(): void;
}

type Call = CallFacts & { started?: { id: string; at: number } };

/** `onRows` asks for rows to be logged before the next checkpoint, so that a command shows while it runs. */
export function createNarration(showText: ShowText, isTrial: boolean, onRows: () => void): Narration {
  const calls = new Map<string, Call>();
  let deeds: Deeds = { rows: [], paths: [], hasFailedEdit: false };
  let [unlogged, lastWords] = ["", ""];
  let hasEdited = false;

  function endWords(): void {
    const text = unlogged.trim();
    if (text) add(() => ({ type: "said", text }));
    unlogged = "";
  }

  function add(row: Row): void {
    if (deeds.rows.length < MOST_KEPT) deeds.rows.push(row);
    if (deeds.rows.length === MOST_KEPT / 2) onRows();
  }

  function follow(update: ToolCallUpdate): void {
    const known: Call = calls.get(update.toolCallId) ?? {};
    const call: Call = { ...withUpdate(known, update), started: known.started };
    const isOver = call.status === "completed" || call.status === "failed";
    // Its input may come after its first mention.
    const named = call.command ?? (call.status === "pending" ? undefined : call.title);
    const command = call.kind === "execute" && !call.isRemote && named;
    if (command && !call.started) {
      const id = shortId();
      call.started = { id, at: Date.now() };
      add((ref) => ({ type: "command_started", id, call: ref, command }));
      if (!isOver) onRows();
    }
    if (command) deeds.command = command;
    calls.delete(update.toolCallId);
    if (isOver) finish(call);
    else if (calls.size < MOST_KEPT) calls.set(update.toolCallId, call);
  }

  function finish(call: Call): void {
    const { kind = "", status, title, started, input = "{}", output = "", exitCode } = call;
    const hasFailed = status === "failed" || !!exitCode;
    const ending = { status: hasFailed ? "failed" : "passed", exitCode, isTrial } as const;
    if (started) add(commandEnding(started, output, ending));
    const name = TOLD_AS.get(kind);
    if (started || !name) return;
    const isChange = CHANGING.includes(kind);
    hasEdited ||= isChange;
    deeds.hasFailedEdit ||= isChange && hasFailed;
    const subject = kind === "search" ? call.pattern : call.path;
    const about = {
      subject: subject ?? title,
      path: kind === "search" || subject?.startsWith("/") ? undefined : subject,
    };
    if (about.path && deeds.paths.length < MOST_KEPT) deeds.paths.push(about.path);
    const text = clip(output, LIMITS.toolResultChars);
    const cause = hasFailed
      ? say(isChange && isTrial ? "acp.read_only" : "acp.call_failed", { text })
      : undefined;
    add((ref) =>
      callEntry({ ref, name, arguments: input }, { text: text || (cause?.text ?? ""), cause }, about),
    );
  }

  return {
    hear(update) {
      if (update.sessionUpdate === "agent_message_chunk" && update.content.type === "text") {
        unlogged = (unlogged + update.content.text).slice(0, MOST_TEXT);
        if (unlogged.trim()) lastWords = unlogged;
        showText(unlogged);
      } else if (update.sessionUpdate === "tool_call") {
        endWords();
        lastWords = "";
        follow(update);
      } else if (update.sessionUpdate === "tool_call_update" && calls.has(update.toolCallId)) follow(update);
    },
    get lastWords() {
      return lastWords.trim();
    },
    get isAtWork() {
      return calls.size > 0;
    },
    pause() {
      // The rest of a word may be on its way, and half a key would escape the mask.
      if (!/[\w+/=-]$/.test(unlogged)) endWords();
    },
    takeRows: () => deeds.rows.splice(0),
    take() {
      const taken = { ...deeds, command: hasEdited ? undefined : deeds.command };
      [deeds, hasEdited] = [{ rows: [], paths: [], hasFailedEdit: false }, false];
      return taken;
    },
    endTurn() {
      endWords();
      calls.clear();
    },
    beginTurn() {
      lastWords = "";
    },
  };
}

function commandEnding(
  { id, at }: NonNullable<Call["started"]>,
  printed: string,
  ending: Pick<CommandResult, "status" | "exitCode" | "isTrial">,
): () => Entry {
  const transcript = createTranscript();
  transcript.add(printed);
  const { output, transcript: whole } = transcript.end();
  const result = { output: maskText(output, []), durationMs: Date.now() - at, ...keepOutput(whole) };
  return () => ({
    type: "command_finished",
    id,
    ...ending,
    leftOut: { paths: [], count: 0 },
    ...result,
  });
}
