import type {
  LanguageModelV3Message,
  LanguageModelV3Prompt,
  LanguageModelV3ToolResultPart,
} from "@ai-sdk/provider";
import { isObject, parseObject } from "../protocol/json.ts";
import type { Message, ModelRequest, ReplyPart } from "./model.ts";

type AssistantPart = Extract<LanguageModelV3Message, { role: "assistant" }>["content"][number];

const NO_OUTPUT = "(no output)";
const INTERRUPTED = "This call was interrupted and has no result.";
const CARRY_ON = "Continue.";
const LEGAL_ID = /^[\w-]{1,64}$/;
const ANY_ID = /^[!-~]+$/;
/** Kimi reads the tool's name from an id such as `functions.read_file:0`, and writes new ones like those it sees. */
const NUMBERED_ID = /^(.+:)\d+$/;
const SURROGATE = /\\ud[89a-f]|\p{Surrogate}/iu;

/**
 * Turns any stored conversation into one that every provider accepts. Each repair depends only on what
 * comes before it, so a request always extends the one before: signatures hold and caches stay hot.
 */
type BuildPrompt = (request: Pick<ModelRequest, "system" | "messages">) => LanguageModelV3Prompt;

interface Draft {
  system: string;
  /** The messages that it was made from. */
  converted: Message[];
  prompt: LanguageModelV3Prompt;
  claimId(wanted: string): string;
  unanswered: LanguageModelV3ToolResultPart[];
}

/**
 * It converts only the messages that are new since its last prompt, whose own messages must be left as they are.
 * With `keepsIds`, a call's id may be in any form that the server gave it.
 */
export function createPromptBuilder({ keepsIds = false } = {}): BuildPrompt {
  let draft: Draft | undefined;
  return ({ system, messages }) => {
    if (!draft || !canExtend(draft, { system, messages })) {
      const prompt: LanguageModelV3Prompt = isBlank(system)
        ? []
        : [{ role: "system", content: system.toWellFormed() }];
      const claimId = createIdClaimer(keepsIds ? ANY_ID : LEGAL_ID);
      draft = { system, converted: [], prompt, claimId, unanswered: [] };
    }
    for (const message of messages.slice(draft.converted.length)) addMessage(draft, message);
    return draft.prompt.concat(handOverToModel(draft.prompt));
  };
}

/** A late result would change a message that has been handed out. */
function canExtend(draft: Draft, { system, messages }: Parameters<BuildPrompt>[0]): boolean {
  return (
    draft.system === system &&
    draft.unanswered.length === 0 &&
    draft.converted.every((message, index) => message === messages[index])
  );
}

function addMessage(draft: Draft, message: Message): void {
  const { converted, prompt, claimId } = draft;
  converted.push(message);
  if (message.role === "user") {
    if (!isBlank(message.text)) prompt.push(userMessage(message.text));
  } else if (message.role === "result") {
    const result = draft.unanswered.shift();
    const value = isBlank(message.text) ? NO_OUTPUT : message.text.toWellFormed();
    if (result) result.output = { type: message.isError ? "error-text" : "text", value };
  } else {
    prompt.push(...handOverToModel(prompt));
    const content = replayable(message.parts).map((part) => replay(part, claimId));
    // Each call's result takes its place now, ahead of anything that people say meanwhile.
    const results = content.flatMap(interruptedResult);
    if (content.length > 0) prompt.push({ role: "assistant", content });
    if (results.length > 0) prompt.push({ role: "tool", content: results });
    draft.unanswered = [...results];
  }
}

function userMessage(text: string): LanguageModelV3Message {
  return { role: "user", content: [{ type: "text", text: text.toWellFormed() }] };
}

function handOverToModel(prompt: LanguageModelV3Prompt): LanguageModelV3Message[] {
  const role = prompt.at(-1)?.role;
  return role === "user" || role === "tool" ? [] : [userMessage(CARRY_ON)];
}

/** Providers reject blank text, reasoning that leads to nothing, and reasoning that they cannot decrypt. */
function replayable(parts: readonly ReplyPart[]): ReplyPart[] {
  const sent = parts.filter((part) => part.type !== "text" || !part.isNote);
  const isSigned = (index: number): boolean => Boolean(sent[index]?.metadata?.anthropic?.signature);
  const kept = sent.flatMap((part, index): ReplyPart[] => {
    if (part.type === "reasoning") return lacksContent(part, sent) ? [] : [part];
    if (part.type === "call" || !isBlank(part.text)) return [part];
    // Anthropic takes two thinking blocks that have moved together for altered ones.
    return isSigned(index - 1) && isSigned(index + 1) ? [{ ...part, text: part.text || " " }] : [];
  });
  const isSaid = (part: ReplyPart): boolean =>
    part.type === "call" || (part.type === "text" && !isBlank(part.text));
  return kept.slice(0, kept.findLastIndex(isSaid) + 1);
}

/** One of OpenAI's reasoning items may span several parts, of which the last holds the content. */
function lacksContent(reasoning: ReplyPart, parts: readonly ReplyPart[]): boolean {
  const itemId = reasoning.metadata?.openai?.itemId;
  if (!itemId) return false;
  const last = parts.findLast((part) => part.metadata?.openai?.itemId === itemId);
  return !last?.metadata?.openai?.reasoningEncryptedContent;
}

function replay(part: ReplyPart, claimId: Draft["claimId"]): AssistantPart {
  const providerOptions =
    part.metadata && (wellFormedObject(JSON.stringify(part.metadata)) as ReplyPart["metadata"]);
  if (part.type !== "call") return { type: part.type, text: part.text.toWellFormed(), providerOptions };
  return {
    type: "tool-call",
    toolCallId: claimId(part.id),
    toolName: part.name.replace(/[^\w-]/g, "_").slice(0, 64) || "unnamed",
    input: wellFormedObject(part.arguments) ?? {},
    providerOptions,
  };
}

function interruptedResult(part: AssistantPart): LanguageModelV3ToolResultPart[] {
  if (part.type !== "tool-call") return [];
  const { toolCallId, toolName } = part;
  return [{ type: "tool-result", toolCallId, toolName, output: { type: "error-text", value: INTERRUPTED } }];
}

/** A made-up id is nine letters and digits, the only form that Mistral's models take. */
function createIdClaimer(legal: RegExp): Draft["claimId"] {
  const used = new Set<string>();
  return (wanted) => {
    const stem = legal.test(wanted) && NUMBERED_ID.exec(wanted)?.[1];
    let id = wanted;
    for (let n = used.size; used.has(id) || !legal.test(id); n++) {
      id = stem ? stem + n : `call${String(n).padStart(5, "0")}`;
    }
    used.add(id);
    return id;
  };
}

function wellFormedObject(json: string): object | undefined {
  return parseObject(json, SURROGATE.test(json) ? wellFormed : undefined);
}

function wellFormed(_key: string, value: unknown): unknown {
  if (typeof value === "string") return value.toWellFormed();
  if (!isObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, field]) => [key.toWellFormed(), field]));
}

function isBlank(text: string): boolean {
  return !/\S/.test(text);
}
