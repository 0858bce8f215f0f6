import { z } from "zod";
import type { JsonObject } from "../../protocol/json.ts";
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

const cache_control = z.object({ type: z.literal("ephemeral") }).optional();
const type = z.literal("function");

const Part = z.discriminatedUnion("type", [
  z.object({ type: z.literal("text"), text: z.string(), cache_control }),
  z.object({ type: z.literal("image_url"), image_url: z.object({ url: inlineFile, detail: text }) }),
  z.object({ type: z.literal("file"), file: z.object({ file_data: inlineFile, filename: text }) }),
]);

const Call = z.object({
  type,
  id: z.string(),
  function: z.object({ name: z.string(), arguments: z.string() }),
  extra_content: z.object({ google: z.object({ thought_signature: text }) }).optional(),
});

const Message = z.object({
  role: z.string(),
  content: textOr(Part).nullish(),
  name: text,
  tool_calls: z.array(Call).nullish(),
  tool_call_id: text,
  reasoning: text,
  reasoning_content: text,
  reasoning_details: inert,
  cache_control,
});

const Tool = z.object({
  type,
  function: z.object({ name: z.string(), description: text, parameters: inert, strict: flag }),
});

const Request = z
  .strictObject({
    model: z.string(),
    tools: z.array(Tool).nullish(),
    messages: z.array(Message),
    tool_choice: z.union([z.enum(["auto", "none", "required"]), Tool]).nullish(),
    stop: textOr(z.string()).nullish(),
    n: z.literal(1).nullish(),
    store: z.literal(false).nullish(),
    service_tier: z.enum(["auto", "default", "flex"]).nullish(),
    thinking: z.object({ type: z.string(), budget_tokens: number, clear_thinking: flag }).nullish(),
    enable_thinking: flag,
    reasoning_effort: text,
    verbosity: text,
    response_format: inert,
    prompt_cache_key: text,
    user: text,
    parallel_tool_calls: flag,
    max_tokens: number,
    max_completion_tokens: number,
    temperature: number,
    top_p: number,
    top_k: number,
    frequency_penalty: number,
    presence_penalty: number,
    seed: number,
    stream: flag,
    stream_options: inert,
  })
  // A stream is counted only when that is asked for.
  .overwrite((request) => ({
    ...request,
    stream_options: request.stream ? { include_usage: true } : undefined,
  }));

/** OpenAI's Chat Completions, which most other servers speak. */
export const chatApi: Format = {
  request: Request,
  headers: (sent) => onlyHeaders(sent, ["x-session-affinity"]),
  errorEvent: (error) => ({ data: { error } }),
  hearEvent: hear,
  hearWhole: hear,
};

function hear(chunk: JsonObject, heard: Heard): void {
  if (chunk.usage) heard.usage = inclusiveUsage(chunk.usage, "prompt_tokens", "completion_tokens");
  const [choice] = objectsAt(chunk, "choices");
  const said = choice?.delta ?? choice?.message;
  heard.text += textAt(said, "content");
  for (const field of ["content", "reasoning", "reasoning_content"])
    heard.chars += textAt(said, field).length;
  for (const call of objectsAt(said, "tool_calls")) {
    const name = textAt(call, "function", "name");
    if (name) heard.tools.push(name);
    heard.chars += textAt(call, "function", "arguments").length;
    // Nothing marks a call's end: a client runs it as soon as its arguments parse.
    heard.isDecisive = true;
  }
  heard.stop ??= stopAt(choice, "finish_reason");
  heard.whole ||= Boolean(choice?.finish_reason);
}
