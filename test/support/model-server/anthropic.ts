import {
  type Answer,
  type AssistantEntry,
  type Content,
  demand,
  type Entry,
  event,
  type Format,
  pieces,
  textOf,
} from "./format.ts";

type Block = { cache_control?: object } & (
  | { type: "text"; text: string }
  | { type: "thinking"; thinking: string; signature: string }
  | { type: "tool_use"; id: string; name: string; input: unknown }
  | { type: "tool_result"; tool_use_id: string; content: Content; is_error?: boolean }
);

interface Body {
  model: string;
  max_tokens?: number;
  thinking?: { display?: string };
  cache_control?: object;
  system?: string | Block[];
  tools?: { name: string; description?: string; input_schema: object; cache_control?: object }[];
  messages: { role: "user" | "assistant" | "system"; content: string | Block[] }[];
}

/** Claude Code's first block differs from one request to the next. The service takes it off. */
const BILLING_BLOCK = "x-anthropic-billing-header:";
const NOTE_SIGNATURE = "signed-note";
const STOP = {
  length: "max_tokens",
  refusal: "refusal",
  malformed: "schema_enforcement_failed",
  overflow: "model_context_window_exceeded",
};
const ERROR_TYPE: Record<number, string> = {
  400: "invalid_request_error",
  401: "authentication_error",
  403: "permission_error",
  404: "not_found_error",
  413: "request_too_large",
  429: "rate_limit_error",
  529: "overloaded_error",
};

function error(status: number, message: string): object {
  return { type: "error", error: { type: ERROR_TYPE[status] ?? "api_error", message } };
}

export const anthropic: Format<Body> = {
  name: "anthropic",
  path: /^\/v1\/messages$/,
  keyIn: (headers) => headers["x-api-key"],
  error,
  errorFrame: event("error", error(529, "Overloaded")),
  wrongKey: () => ({ status: 401, body: error(401, "invalid x-api-key") }),
  overflow: (tokens, limit) => error(400, `prompt is too long: ${tokens} tokens > ${limit} maximum`),

  read(body, headers) {
    const { tools = [] } = body;
    const system = blocksOf(body.system ?? []);
    const messages = body.messages.map(({ role, content }) => ({ role, content: blocksOf(content) }));
    demand(body.max_tokens, "max_tokens: Field required");
    demand(
      body.thinking?.display !== "updates" || headers["anthropic-beta"]?.includes("thinking-display-updates"),
      "thinking.adaptive.display: Input should be 'summarized', 'omitted'",
    );
    const blocks = messages.flatMap(({ content }) => content);
    const markers = [body, ...system, ...tools, ...blocks].filter((item) => item.cache_control).length;
    demand(markers <= 4, `A maximum of 4 blocks with cache_control may be provided. Found ${markers}.`);
    for (const [index, block] of blocks.entries()) {
      const partsThinking = [index - 1, index + 1].every((beside) => blocks[beside]?.type === "thinking");
      demand(
        block.type !== "text" || (partsThinking ? block.text : block.text.trim()),
        "text content blocks must contain non-whitespace text",
      );
    }
    for (const { name, input_schema: schema } of tools) {
      const combined = "oneOf" in schema || "anyOf" in schema || "allOf" in schema;
      demand(!combined, `${name}: input_schema does not support oneOf, allOf, or anyOf at the top level`);
    }
    return {
      system: system
        .flatMap((block) =>
          block.type === "text" && !block.text.startsWith(BILLING_BLOCK) ? block.text : [],
        )
        .join("\n"),
      tools: tools.map(({ name, description, input_schema }) => ({
        name,
        description,
        schema: input_schema,
      })),
      entries: messages.flatMap(({ role, content }) => {
        demand(content.length > 0, "all messages must have non-empty content");
        return role === "assistant" ? [readReply(content)] : content.map(readUserBlock);
      }),
    };
  },

  frames(answer, { model, thinking }) {
    const { id, reasoning, note, text, calls, usage } = answer;
    let blocks = 0;
    const block = (start: object, deltas: object[]): string[] => {
      const index = blocks++;
      return [
        event("content_block_start", { index, content_block: start }),
        ...deltas.map((delta) => event("content_block_delta", { index, delta })),
        event("content_block_stop", { index }),
      ];
    };
    const counts = usage && {
      input_tokens: usage.input,
      cache_read_input_tokens: usage.cacheRead,
      output_tokens: 1,
    };
    const message = {
      id: `msg_${id}`,
      type: "message",
      role: "assistant",
      model,
      content: [],
      usage: counts,
    };
    const opening = [event("message_start", { message }), event("ping")];
    if (reasoning) {
      const deltas = pieces(reasoning.text).map((thinking) => ({ type: "thinking_delta", thinking }));
      const signature = { type: "signature_delta", signature: reasoning.signature };
      opening.push(...block({ type: "thinking", thinking: "" }, [...deltas, signature]));
    }
    if (text) {
      const deltas = pieces(text).map((piece) => ({ type: "text_delta", text: piece }));
      opening.push(...block({ type: "text", text: "" }, deltas));
    }
    if (note) {
      const shown = pieces(thinking?.display === "updates" ? note : "");
      const deltas = shown.map((piece) => ({ type: "thinking_delta", thinking: piece }));
      const signature = { type: "signature_delta", signature: NOTE_SIGNATURE };
      opening.push(...block({ type: "thinking", thinking: "" }, [...deltas, signature]));
    }
    return {
      opening,
      calls: calls.flatMap((call) =>
        block(
          { type: "tool_use", id: call.id, name: call.name, input: {} },
          pieces(call.arguments).map((json) => ({ type: "input_json_delta", partial_json: json })),
        ),
      ),
      ending: [
        event("message_delta", {
          delta: { stop_reason: stopOf(answer) },
          usage: usage && { output_tokens: usage.output },
        }),
        event("message_stop"),
      ],
    };
  },
};

function stopOf({ stop, calls }: Answer): string {
  if (stop) return STOP[stop];
  return calls.length > 0 ? "tool_use" : "end_turn";
}

function blocksOf(content: string | Block[]): Block[] {
  return typeof content === "string" ? [{ type: "text", text: content }] : content;
}

function readUserBlock(block: Block): Entry {
  if (block.type === "text") return { role: "user", text: block.text };
  demand(block.type === "tool_result", `${block.type} blocks may only be in assistant messages`);
  return { role: "result", id: block.tool_use_id, text: textOf(block.content), isError: block.is_error };
}

function readReply(content: Block[]): AssistantEntry {
  demand(
    content.at(-1)?.type !== "thinking",
    "The final block in an assistant message cannot be `thinking`.",
  );
  const reply: AssistantEntry = { role: "assistant", text: "", calls: [] };
  for (const [index, block] of content.entries()) {
    if (block.type === "text") reply.text += block.text;
    if (block.type === "tool_use") reply.calls.push({ id: block.id, name: block.name, args: block.input });
    if (block.type === "thinking" && block.signature !== NOTE_SIGNATURE) {
      demand(index === 0, "`thinking` blocks must remain as they were in the original response");
      reply.reasoning = { text: block.thinking, signature: block.signature };
    }
  }
  return reply;
}
