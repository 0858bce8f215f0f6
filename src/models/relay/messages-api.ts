import { z } from "zod";
import { at } from "../../protocol/json.ts";
import { tokenCount } from "../usage.ts";
import {
  type Format,
  flag,
  type Heard,
  inert,
  number,
  objectsAt,
  onlyHeaders,
  stopAt,
  text,
  textAt,
  textOr,
} from "./format.ts";

/** Without their dates. None runs anything at the provider, keeps anything there, or has a price of its own. */
const BETAS = new Set([
  "claude-code",
  "context-1m",
  "context-management",
  "effort",
  "fine-grained-tool-streaming",
  "interleaved-thinking",
  "mid-conversation-output-config",
  "mid-conversation-system",
  "mid-conversation-system-clear-at",
  "mid-conversation-tool-changes",
  "per-turn-control",
  "redact-thinking",
  "structured-outputs",
  "thinking-binding-controls",
  "thinking-display-updates",
  "thinking-token-count",
]);

/** Without its `ttl`, since a longer life costs more than the prices know. */
const cache_control = z.object({ type: z.literal("ephemeral") }).nullish();
const source = z.object({ type: z.enum(["base64", "text"]), media_type: z.string(), data: z.string() });
const output_config = z.object({ effort: text, format: inert }).nullish();

const Text = z.object({ type: z.literal("text"), text: z.string(), cache_control });
const Attachment = z.object({ type: z.enum(["image", "document"]), source, title: text, cache_control });
const ToolReference = z.object({ type: z.literal("tool_reference"), name: text, tool_name: text });

const Block = z.discriminatedUnion("type", [
  Text,
  Attachment,
  z.object({ type: z.literal("thinking"), thinking: z.string(), signature: text }),
  z.object({ type: z.literal("redacted_thinking"), data: z.string() }),
  z.object({ type: z.literal("tool_use"), id: z.string(), name: z.string(), input: inert, cache_control }),
  z.object({
    type: z.literal("tool_result"),
    tool_use_id: z.string(),
    content: textOr(z.discriminatedUnion("type", [Text, Attachment, ToolReference])).optional(),
    is_error: flag,
    cache_control,
  }),
  z.object({ type: z.enum(["tool_addition", "tool_removal"]), tool: ToolReference, cache_control }),
]);

const Tool = z.object({
  type: z.literal("custom").nullish(),
  name: z.string(),
  description: text,
  input_schema: inert,
  strict: flag,
  defer_loading: flag,
  eager_input_streaming: flag,
  cache_control,
});

const Edit = z.object({
  type: z.enum(["clear_thinking_20251015", "clear_tool_uses_20250919"]),
  keep: inert,
  trigger: inert,
  clear_at_least: inert,
  clear_tool_inputs: inert,
  exclude_tools: inert,
});

const Request = z.strictObject({
  model: z.string(),
  system: textOr(Text).optional(),
  tools: z.array(Tool).optional(),
  messages: z.array(z.object({ role: z.string(), content: textOr(Block), output_config, clear_at: text })),
  tool_choice: z.object({ type: z.string(), name: text, disable_parallel_tool_use: flag }).optional(),
  thinking: z
    .object({ type: z.string(), budget_tokens: number, display: text, block_binding: inert })
    .optional(),
  context_management: z.object({ edits: z.array(Edit) }).nullish(),
  metadata: z.object({ user_id: text }).optional(),
  service_tier: z.enum(["auto", "standard_only"]).optional(),
  stop_sequences: z.array(z.string()).optional(),
  max_tokens: number,
  temperature: number,
  top_p: number,
  top_k: number,
  stream: flag,
  output_config,
  cache_control,
});

/** Anthropic's Messages. */
export const messagesApi: Format = {
  request: Request,
  errorEvent: (error) => ({ event: "error", data: { type: "error", error } }),

  headers(sent) {
    const betas = (sent.get("anthropic-beta") ?? "")
      .split(",")
      .map((beta) => beta.trim())
      .filter((beta) => BETAS.has(beta.replace(/-\d{4}-?\d\d-?\d\d$/, "")));
    return { ...onlyHeaders(sent, []), ...(betas.length > 0 && { "anthropic-beta": betas.join(",") }) };
  },

  hearEvent(event, heard) {
    switch (event.type) {
      case "message_start":
        // Its count of the output is only of what has come so far.
        heard.usage = { ...withCounts(heard, at(event, "message", "usage")), output: 0 };
        break;
      case "content_block_start":
        hearPiece(event.content_block, heard);
        break;
      case "content_block_delta":
        hearPiece(event.delta, heard);
        break;
      case "content_block_stop":
        heard.isDecisive ||= heard.tools.length > 0;
        break;
      case "message_delta":
        heard.usage = withCounts(heard, event.usage);
        heard.stop = stopAt(event, "delta", "stop_reason");
        heard.isDecisive = true;
        break;
      case "message_stop":
        heard.whole = true;
    }
  },

  hearWhole(reply, heard) {
    for (const block of objectsAt(reply, "content")) hearPiece(block, heard);
    heard.usage = withCounts(heard, reply.usage);
    heard.stop = stopAt(reply, "stop_reason");
  },
};

function hearPiece(piece: unknown, heard: Heard): void {
  if (at(piece, "type") === "tool_use") heard.tools.push(textAt(piece, "name"));
  heard.text += textAt(piece, "text");
  for (const field of ["text", "thinking", "partial_json"]) heard.chars += textAt(piece, field).length;
}

function withCounts({ usage }: Heard, counts: unknown): Heard["usage"] {
  return {
    input: tokenCount(at(counts, "input_tokens")) || usage.input,
    output: tokenCount(at(counts, "output_tokens")),
    cacheRead: tokenCount(at(counts, "cache_read_input_tokens")) || usage.cacheRead,
    cacheWrite: tokenCount(at(counts, "cache_creation_input_tokens")) || usage.cacheWrite,
  };
}
