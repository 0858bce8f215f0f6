import { z } from "zod";
import { at } from "../../protocol/json.ts";
import {
  type Format,
  flag,
  type Heard,
  inclusiveUsage,
  inert,
  inlineFile,
  number,
  objectsAt,
  onlyHeaders,
  stopAt,
  text,
  textAt,
  textOr,
} from "./format.ts";

const HEADERS = ["session-id", "thread-id", "x-openai-internal-codex-responses-lite"];

/** A search for tools that the agent itself carries out. */
const execution = z.literal("client");
const Reasoning = z.object({ effort: text, summary: text, context: text });

const OwnTool = z.object({
  type: z.enum(["function", "custom"]),
  name: z.string(),
  description: text,
  parameters: inert,
  format: inert,
  strict: flag,
  defer_loading: flag,
});

const Tools = z.array(
  z.discriminatedUnion("type", [
    OwnTool,
    z.object({ type: z.literal("namespace"), name: z.string(), description: text, tools: z.array(OwnTool) }),
    z.object({ type: z.literal("tool_search"), execution, description: text, parameters: inert }),
  ]),
);

const Content = textOr(
  z.discriminatedUnion("type", [
    z.object({
      type: z.enum(["input_text", "output_text", "summary_text", "reasoning_text"]),
      text: z.string(),
    }),
    z.object({ type: z.literal("refusal"), refusal: z.string() }),
    z.object({ type: z.literal("encrypted_content"), encrypted_content: z.string() }),
    z.object({ type: z.literal("input_image"), image_url: inlineFile, detail: text }),
    z.object({ type: z.literal("input_file"), file_data: inlineFile, filename: text }),
  ]),
);

const item = { id: text, status: text };
const call = { ...item, call_id: text, name: text, namespace: text };

const Item = z.discriminatedUnion("type", [
  z.object({
    type: z.literal("message").optional(),
    ...item,
    role: z.string(),
    content: Content,
    phase: text,
  }),
  z.object({ type: z.literal("agent_message"), ...item, author: text, recipient: text, content: Content }),
  z
    .object({
      type: z.literal("reasoning"),
      ...item,
      summary: Content,
      content: Content.nullish(),
      encrypted_content: text,
    })
    // An id alone would fetch what the account has stored under it.
    .overwrite((thought) => (thought.encrypted_content ? thought : { ...thought, id: undefined })),
  z.object({ type: z.literal("function_call"), ...call, arguments: z.string() }),
  z.object({ type: z.literal("custom_tool_call"), ...call, input: z.string() }),
  z.object({ type: z.enum(["function_call_output", "custom_tool_call_output"]), ...call, output: Content }),
  z.object({ type: z.literal("tool_search_call"), ...call, execution, arguments: inert }),
  z.object({ type: z.literal("tool_search_output"), ...call, execution, tools: Tools }),
  z.object({ type: z.literal("additional_tools"), ...item, role: z.string(), tools: Tools }),
  z.object({ type: z.literal("configuration_update"), ...item, reasoning: Reasoning }),
]);

const Request = z.strictObject({
  model: z.string(),
  instructions: text,
  tools: Tools.nullish(),
  input: textOr(Item),
  tool_choice: z
    .union([z.enum(["auto", "none", "required"]), OwnTool.pick({ type: true, name: true })])
    .nullish(),
  reasoning: Reasoning.nullish(),
  text: z.object({ verbosity: text, format: inert }).nullish(),
  include: z.array(z.literal("reasoning.encrypted_content")).nullish(),
  service_tier: z.enum(["auto", "default", "flex"]).nullish(),
  store: z.literal(false).default(false),
  stream_options: z.object({ reasoning_summary_delivery: text }).nullish(),
  client_metadata: z.record(z.string(), z.string()).nullish(),
  prompt_cache_key: text,
  parallel_tool_calls: flag,
  max_output_tokens: number,
  temperature: number,
  top_p: number,
  stream: flag,
});

/** OpenAI's Responses. */
export const responsesApi: Format = {
  request: Request,
  headers: (sent) => onlyHeaders(sent, HEADERS),
  errorEvent: (error) => ({
    event: "response.failed",
    data: { type: "response.failed", sequence_number: 0, response: { status: "failed", error } },
  }),

  hearEvent(event, heard) {
    const delta = textAt(event, "delta");
    heard.chars += delta.length;
    switch (event.type) {
      case "response.output_text.delta":
        heard.text += delta;
        break;
      case "response.output_item.done":
        hearCall(event.item, heard);
        break;
      case "response.completed":
      case "response.incomplete":
        heard.usage = inclusiveUsage(at(event, "response", "usage"), "input_tokens", "output_tokens");
        heard.stop = stopAt(event, "response", "incomplete_details", "reason");
        heard.whole = true;
    }
  },

  hearWhole(reply, heard) {
    for (const each of objectsAt(reply, "output")) {
      hearCall(each, heard);
      if (each.type !== "message") continue;
      for (const part of objectsAt(each, "content")) heard.text += textAt(part, "text");
    }
    heard.usage = inclusiveUsage(reply.usage, "input_tokens", "output_tokens");
    heard.stop = stopAt(reply, "incomplete_details", "reason");
  },
};

function hearCall(said: unknown, heard: Heard): void {
  const type = textAt(said, "type");
  if (!type.endsWith("_call")) return;
  heard.tools.push(textAt(said, "name") || type.replace(/_call$/, ""));
  heard.isDecisive = true;
}
