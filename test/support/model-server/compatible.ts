import type { ChatMessage, Dialect } from "./dialects.ts";
import {
  type Answer,
  bearer,
  data,
  type Entry,
  type Format,
  parseStrictly,
  pieces,
  textOf,
} from "./format.ts";

interface Body {
  tools?: { function: { name: string; description?: string; parameters: object } }[];
  messages: ChatMessage[];
}

function error(code: number, message: string, type = code >= 500 ? "server_error" : "invalid_request_error") {
  return { error: { code, message, type } };
}

/** Chat Completions, with llama.cpp's errors and OpenRouter's signed reasoning unless the dialect has its own. */
export const compatible = (dialect: Dialect = {}): Format<Body> => ({
  name: "openai-compatible",
  path: /^\/v1\/chat\/completions$/,
  keyIn: bearer,
  error,
  errorFrame: data(error(500, "Failed to parse the model's output.")),
  wrongKey: () => ({ status: 401, body: error(401, "Invalid API Key", "authentication_error") }),
  overflow: (tokens, limit) =>
    error(
      400,
      `request (${tokens} tokens) exceeds the available context size (${limit} tokens)`,
      "exceed_context_size_error",
    ),

  read({ tools = [], messages }) {
    dialect.check?.(messages);
    return {
      system: messages
        .flatMap(({ role, content }) => (role === "system" ? textOf(content ?? "") : []))
        .join("\n"),
      tools: tools.map(({ function: { name, description, parameters } }) => ({
        name,
        description,
        schema: parameters,
      })),
      entries: messages.filter(({ role }) => role !== "system").map(readMessage),
    };
  },

  frames(answer) {
    const { id, reasoning, text, calls, usage } = answer;
    const head = { id: `chatcmpl-${id}`, object: "chat.completion.chunk", created: 1, model: "stand-in" };
    const chunk = (delta: object, finish: string | null = null): string =>
      data({ ...head, choices: [{ index: 0, delta, finish_reason: finish }] });
    const detail = (fields: object): object => ({
      reasoning_details: [{ type: "reasoning.text", index: 0, ...fields }],
    });
    const counts = usage && {
      prompt_tokens: usage.prompt,
      prompt_tokens_details: { cached_tokens: usage.cacheRead },
      completion_tokens: usage.output,
    };
    return {
      opening: [
        chunk({ role: "assistant", content: "" }),
        ...pieces(reasoning?.text ?? "").map((piece) =>
          chunk(dialect.reasoning?.(piece) ?? { reasoning: piece, ...detail({ text: piece }) }),
        ),
        ...(reasoning && !dialect.reasoning
          ? [chunk(detail({ text: "", signature: reasoning.signature }))]
          : []),
        ...pieces(text).map((content) => chunk({ content })),
      ],
      calls: calls.flatMap((call, index) => [
        chunk({ tool_calls: [{ index, id: call.id, type: "function", function: { name: call.name } }] }),
        ...pieces(call.arguments).map((json) =>
          chunk({ tool_calls: [{ index, function: { arguments: json } }] }),
        ),
      ]),
      ending: [
        chunk({}, dialect.lacksFinishReason ? null : stopOf(answer)),
        ...(counts ? [data({ ...head, choices: [], usage: counts })] : []),
        "data: [DONE]\n\n",
      ],
    };
  },
});

function stopOf({ stop, calls }: Answer): string {
  if (stop) return stop === "refusal" ? "content_filter" : "length";
  return calls.length > 0 ? "tool_calls" : "stop";
}

function readMessage(message: ChatMessage): Entry {
  const text = textOf(message.content ?? "");
  if (message.role === "tool") return { role: "result", id: message.tool_call_id ?? "", text };
  if (message.role !== "assistant") return { role: "user", text };
  const calls = (message.tool_calls ?? []).map(({ id, function: { name, arguments: json } }) => ({
    id,
    name,
    args: parseStrictly(json),
  }));
  const [detail] = message.reasoning_details ?? [];
  const reasoning = detail && { text: detail.text, signature: detail.signature };
  return { role: "assistant", text, calls, ...(reasoning && { reasoning }) };
}
