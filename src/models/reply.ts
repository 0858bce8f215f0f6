import type {
  LanguageModelV3FinishReason,
  LanguageModelV3StreamPart,
  LanguageModelV3Usage,
  SharedV3ProviderMetadata,
} from "@ai-sdk/provider";
import type { Usage } from "../protocol/models.ts";
import { frameFailure } from "./failures.ts";
import { isTooLarge, REPLY_LIMITS, ReplyTooLarge } from "./limits.ts";
import { say } from "./messages.ts";
import { ContextOverflow, type Endpoint, type Reply, type ReplyOptions, type ReplyPart } from "./model.ts";
import type { PreparedCall } from "./providers/provider.ts";
import { TransientFailure } from "./retry.ts";
import { CHARS_PER_TOKEN, NO_USAGE, tokenCount } from "./usage.ts";

type Stream = ReadableStream<LanguageModelV3StreamPart>;
type Finish = Extract<LanguageModelV3StreamPart, { type: "finish" }>;
type CallPart = Extract<ReplyPart, { type: "call" }>;
type TextPart = Exclude<ReplyPart, CallPart>;

/** The providers' own stop reasons, where the SDKs' common ones say too little. */
const MALFORMED = /^(schema_enforcement_failed|MALFORMED_\w+|UNEXPECTED_TOOL_CALL|TOO_MANY_TOOL_CALLS)$/;
const CUT = /^(max_messages|steered|reasoning_deadline_exceeded|model_length)$/;
const BROKEN = /^(error|abort|insufficient_system_resource)$/;

/** What stays of a reply that passed a limit: its first few parts, of which only small ones stay whole. */
const REMNANT = { parts: 8, partChars: 32_000, textChars: 2_000, nameChars: 128 };

/** Sends the call. It rejects unless the stream reaches its end marker with no error, or passes a limit. */
export async function readReply(
  endpoint: Endpoint,
  call: PreparedCall,
  options: ReplyOptions,
): Promise<Reply> {
  const parts: ReplyPart[] = [];
  let stream: Stream | undefined;
  try {
    ({ stream } = await call.model.doStream(call.options));
    const ending = await gather(endpoint, stream, { ...options, reasonsInNotes: call.reasonsInNotes }, parts);
    call.annotate?.(parts);
    if (JSON.stringify(parts).length > REPLY_LIMITS.chars) throw new ReplyTooLarge();
    const hasNotes = call.reasonsInNotes && parts.some(({ type }) => type === "call");
    return { parts: hasNotes ? parts.flatMap(withNote) : parts, ...ending };
  } catch (error) {
    // An SDK trips over an event that refers to something which never came.
    if (stream && error instanceof TypeError) throw new TransientFailure(say("model.reply_unreadable"));
    if (!isTooLarge(error)) throw error;
    const chars = parts.reduce(
      (sum, part) => sum + (part.type === "call" ? part.arguments : part.text).length,
      0,
    );
    const usage = { ...NO_USAGE, output: Math.ceil(chars / CHARS_PER_TOKEN) };
    return { parts: parts.slice(0, REMNANT.parts).flatMap(remnantOf), stop: "cut", usage };
  }
}

function withNote(part: ReplyPart): ReplyPart[] {
  return part.type === "reasoning" && part.text
    ? [part, { type: "text", text: part.text, isNote: true }]
    : [part];
}

function remnantOf(part: ReplyPart): ReplyPart[] {
  if (JSON.stringify(part).length <= REMNANT.partChars) return [part];
  if (part.type === "call") {
    const [id, name] = [part.id.slice(0, REMNANT.nameChars), part.name.slice(0, REMNANT.nameChars)];
    return [{ type: "call", id, name, arguments: "" }];
  }
  // Reasoning is signed, so it stays whole or not at all.
  return part.type === "text"
    ? [{ type: "text", text: part.text.slice(0, REMNANT.textChars).toWellFormed() }]
    : [];
}

/** Adds to `parts` as the stream comes. */
async function gather(
  endpoint: Endpoint,
  stream: Stream,
  { onText, onOutput, reasonsInNotes }: ReplyOptions & Pick<PreparedCall, "reasonsInNotes">,
  parts: ReplyPart[],
): Promise<Omit<Reply, "parts">> {
  const texts = new Map<string, TextPart>();
  const unfinishedCalls = new Map<string, CallPart>();
  const room = { chars: REPLY_LIMITS.chars, proseChars: REPLY_LIMITS.proseChars };
  let finish: Finish | undefined;

  function begin<Part extends ReplyPart>(open: Map<string, Part>, key: string, part: Part): Part {
    if (parts.push(part) > REPLY_LIMITS.parts) throw new ReplyTooLarge();
    open.set(key, part);
    return part;
  }
  const beginCall = (id: string, name: string): CallPart =>
    begin(unfinishedCalls, id, { type: "call", id, name, arguments: "" });

  for await (const event of stream) {
    const delta = "delta" in event ? event.delta : "";
    if (delta) onOutput?.(delta.length);
    switch (event.type) {
      case "text-start":
      case "text-delta":
      case "text-end":
      case "reasoning-start":
      case "reasoning-delta":
      case "reasoning-end": {
        const type = event.type.startsWith("text") ? "text" : "reasoning";
        const key = `${type} ${event.id}`;
        const open = event.type.endsWith("start") ? undefined : texts.get(key);
        const part = open ?? begin(texts, key, { type, text: "" });
        part.text += delta;
        room.proseChars -= delta.length;
        if (delta && room.proseChars >= 0 && (type === "text" || reasonsInNotes)) onText?.(delta);
        addMetadata(part, event.providerMetadata);
        break;
      }
      case "tool-input-start":
        beginCall(event.id, event.toolName);
        break;
      case "tool-input-delta": {
        const call = unfinishedCalls.get(event.id);
        if (call) call.arguments += event.delta;
        break;
      }
      case "tool-call": {
        const call = unfinishedCalls.get(event.toolCallId) ?? beginCall(event.toolCallId, event.toolName);
        // The SDKs put `{}` for arguments that never came, which would make a cut call look whole.
        if (event.input !== "{}") call.arguments = event.input;
        addMetadata(call, event.providerMetadata);
        unfinishedCalls.delete(event.toolCallId);
        break;
      }
      case "error":
        throw frameFailure(endpoint, event.error);
      case "finish":
        finish = event;
    }
    room.chars -= delta.length;
    if (room.chars < 0 || room.proseChars < 0) throw new ReplyTooLarge();
  }

  if (!finish) throw unfinished();
  const stated = stopOf(finish.finishReason);
  const stop = stated === "complete" && unfinishedCalls.size > 0 ? "cut" : stated;
  if (stop === "complete") {
    for (const part of parts) if (part.type === "call") part.arguments ||= "{}";
  }
  return { stop, usage: usageOf(finish.usage) };
}

function addMetadata(part: ReplyPart, metadata: SharedV3ProviderMetadata | undefined): void {
  for (const [provider, fields] of Object.entries(metadata ?? {})) {
    part.metadata = { ...part.metadata, [provider]: { ...part.metadata?.[provider], ...fields } };
  }
}

function stopOf({ unified, raw = "" }: LanguageModelV3FinishReason): Reply["stop"] {
  if (raw === "model_context_window_exceeded") {
    throw new ContextOverflow(say("model.reply_overflowed"));
  }
  if (MALFORMED.test(raw)) return "malformed";
  if (unified === "length" || CUT.test(raw)) return "cut";
  if (unified === "content-filter") return "refused";
  if (unified === "error" || BROKEN.test(raw) || (unified === "other" && !raw)) throw unfinished();
  return "complete";
}

function unfinished(): TransientFailure {
  return new TransientFailure(say("model.reply_unfinished"));
}

function usageOf({ inputTokens, outputTokens }: LanguageModelV3Usage): Usage {
  const cacheRead = tokenCount(inputTokens.cacheRead);
  const cacheWrite = tokenCount(inputTokens.cacheWrite);
  const input = tokenCount(tokenCount(inputTokens.total) - cacheRead - cacheWrite);
  return { input, output: tokenCount(outputTokens.total), cacheRead, cacheWrite };
}
