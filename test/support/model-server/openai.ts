import {
  type Answer,
  type AssistantEntry,
  bearer,
  type Content,
  type Conversation,
  demand,
  type Entry,
  event,
  type Format,
  parseStrictly,
  pieces,
  textOf,
} from "./format.ts";

interface Tool {
  type: string;
  name?: string;
  description?: string;
  parameters?: object;
  format?: object;
  tools?: Tool[];
}

type Item =
  | { type?: "message"; role: string; content: Content }
  | { type: "reasoning"; id: string; summary: { text: string }[]; encrypted_content?: string }
  | { type: "function_call"; call_id: string; name: string; arguments: string }
  | { type: "custom_tool_call"; call_id: string; name: string; input: string }
  | { type: "tool_search_call"; call_id: string; arguments: object }
  | { type: "function_call_output" | "custom_tool_call_output"; call_id: string; output: Content }
  | { type: "tool_search_output"; call_id: string; tools: Tool[] }
  | { type: "additional_tools"; tools: Tool[] }
  | { type: "item_reference"; id: string };

interface Body {
  instructions?: string;
  tools?: Tool[];
  input: Item[];
}

const NOT_STORED = "Items are not persisted when `store` is set to false.";

function error(status: number, message: string, code: string | null = null): object {
  const type = status >= 500 ? "server_error" : "invalid_request_error";
  return {
    error: { message, type, param: null, code: code ?? (status === 429 ? "rate_limit_exceeded" : null) },
  };
}

export const openai: Format<Body> = {
  name: "openai",
  path: /^\/v1\/responses$/,
  keyIn: bearer,
  error,
  errorFrame: event("response.failed", {
    sequence_number: 99,
    response: { error: { code: "server_error", message: "The server had an error." } },
  }),
  wrongKey: (key) => ({
    status: 401,
    body: error(401, `Incorrect API key provided: ${key}`, "invalid_api_key"),
  }),
  overflow: () =>
    error(400, "Your input exceeds the context window of this model.", "context_length_exceeded"),

  read({ instructions = "", tools = [], input }) {
    let system = instructions;
    const offered = toolsOf(tools);
    const entries: Entry[] = [];
    const reply = (): AssistantEntry => {
      const last = entries.at(-1);
      if (last?.role === "assistant") return last;
      entries.push({ role: "assistant", text: "", calls: [] });
      return reply();
    };
    for (const item of input) {
      demand(item.type !== "item_reference", NOT_STORED);
      if (item.type === "reasoning") {
        demand(item.encrypted_content, `Item with id '${item.id}' not found. ${NOT_STORED}`);
        demand(entries.at(-1)?.role !== "assistant", `Item '${item.id}' lacks its required following item.`);
        reply().reasoning = { text: textOf(item.summary), signature: item.encrypted_content };
      } else if (item.type === "additional_tools") offered.push(...toolsOf(item.tools));
      else if (item.type === "tool_search_output") {
        entries.push({
          role: "result",
          id: item.call_id,
          text: JSON.stringify(toolsOf(item.tools).map(({ name }) => name)),
        });
      } else if ("output" in item)
        entries.push({ role: "result", id: item.call_id, text: textOf(item.output) });
      else if ("call_id" in item) reply().calls.push(callOf(item));
      else if (item.role === "assistant") reply().text += textOf(item.content);
      else if (item.role === "user" || entries.length > 0)
        entries.push({ role: "user", text: textOf(item.content) });
      else system += textOf(item.content);
    }
    return { system, tools: offered, entries };
  },

  frames({ id, reasoning, text, calls, stop, usage }) {
    let items = 0;
    const item = (
      start: { id: string; [field: string]: unknown },
      done: object,
      steps: [string, object][],
    ) => {
      const place = { output_index: items++ };
      return [
        event("response.output_item.added", { ...place, item: start }),
        ...steps.map(([type, fields]) =>
          event(`response.${type}`, { ...place, item_id: start.id, ...fields }),
        ),
        event("response.output_item.done", { ...place, item: { ...start, ...done } }),
      ];
    };
    const deltas = (type: string, whole: string, fields: object = {}): [string, object][] =>
      pieces(whole).map((delta) => [`${type}.delta`, { ...fields, delta }]);

    const response = { id: `resp_${id}`, created_at: 1, model: "stand-in" };
    const opening = [event("response.created", { response })];
    if (reasoning) {
      const first = { summary_index: 0 };
      opening.push(
        // As with the real service, only the finished item's content is any good.
        ...item(
          { type: "reasoning", id: `rs_${id}`, summary: [], encrypted_content: "unfinished" },
          {
            summary: [{ type: "summary_text", text: reasoning.text }],
            encrypted_content: reasoning.signature,
          },
          [
            ["reasoning_summary_part.added", first],
            ...deltas("reasoning_summary_text", reasoning.text, first),
            ["reasoning_summary_part.done", first],
          ],
        ),
      );
    }
    if (text) {
      const message = { type: "message", id: `msg_${id}`, role: "assistant", content: [] };
      opening.push(
        ...item(message, { content: [{ type: "output_text", text }] }, deltas("output_text", text)),
      );
    }
    const reason = stop && (stop === "refusal" ? "content_filter" : "max_output_tokens");
    const counts = usage && {
      input_tokens: usage.prompt,
      input_tokens_details: { cached_tokens: usage.cacheRead },
      output_tokens: usage.output,
      total_tokens: (usage.prompt ?? 0) + (usage.output ?? 0),
    };
    return {
      opening,
      calls: calls.flatMap((call, index) => {
        const [start, done, streamed] = shapeOf(call);
        return item(
          { ...start, id: `fc_${id}_${index}`, call_id: call.id },
          { ...done, status: stop ? "incomplete" : "completed" },
          streamed ? deltas(streamed, call.arguments) : [],
        );
      }),
      ending: [
        event(reason ? "response.incomplete" : "response.completed", {
          response: { ...response, incomplete_details: reason ? { reason } : null, usage: counts },
        }),
      ],
    };
  },
};

export const copilot: Format<Body> = {
  ...openai,
  frames(answer, body) {
    let ids = 0;
    const renamed = (frames: string[]): string[] =>
      frames.map((frame) => frame.replace(/"(rs|msg|fc)_\w+"/g, () => `"opaque${ids++}"`));
    const { opening, calls, ending } = openai.frames(answer, body);
    return { opening: renamed(opening), calls: renamed(calls), ending };
  },
};

/** A tool in a namespace goes by both names, as `namespace__name`. */
function toolsOf(tools: Tool[], prefix = ""): Conversation["tools"] {
  return tools.flatMap(({ type, name = type, description, parameters, format, tools: inner }) =>
    inner ? toolsOf(inner, `${name}__`) : { name: prefix + name, description, schema: parameters ?? format },
  );
}

function callOf(item: Extract<Item, { type: `${string}_call` }>): AssistantEntry["calls"][number] {
  const id = item.call_id;
  if (item.type === "tool_search_call") return { id, name: "tool_search", args: item.arguments };
  const args = item.type === "function_call" ? parseStrictly(item.arguments) : { input: item.input };
  return { id, name: item.name, args };
}

/** A call's item as it starts, what the finished one adds, and the event that streams that. */
function shapeOf({
  kind,
  name,
  namespace,
  arguments: input,
}: Answer["calls"][number]): [object, object, string?] {
  if (kind === "search")
    return [
      { type: "tool_search_call", execution: "client", arguments: {} },
      { arguments: JSON.parse(input) },
    ];
  if (kind === "custom")
    return [{ type: "custom_tool_call", name, namespace, input: "" }, { input }, "custom_tool_call_input"];
  return [
    { type: "function_call", name, namespace, arguments: "" },
    { arguments: input },
    "function_call_arguments",
  ];
}
