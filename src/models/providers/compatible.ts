import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import type {
  JSONObject,
  LanguageModelV3,
  LanguageModelV3Message,
  LanguageModelV3Prompt,
} from "@ai-sdk/provider";
import { isObject, parseObject } from "../../protocol/json.ts";
import type { ModelConfig } from "../model.ts";
import type { Quirk } from "../quirks.ts";
import type { Connection, Prepare, PreparedCall } from "./provider.ts";
import { createSentMessages, type SentMessages } from "./sent-messages.ts";

type Assistant = Extract<LanguageModelV3Message, { role: "assistant" }>;

const REASONING_FIELDS = ["reasoning_content", "reasoning"];
const FINISH = JSON.stringify({ choices: [{ index: 0, delta: {}, finish_reason: "stop" }] });
const ACKNOWLEDGEMENT: Assistant = { role: "assistant", content: [{ type: "text", text: "Noted." }] };

interface Client {
  model: LanguageModelV3;
  /** That of the request in hand. A model is asked one thing at a time. */
  connection: Connection;
  sent: SentMessages;
}

/** The SDK compiles its schemas for each client, which takes over a millisecond, so a run keeps one. */
const clients = new WeakMap<ModelConfig, Client>();

function createClient(config: ModelConfig, connection: Connection): Client {
  const sent = createSentMessages();
  const provider = createOpenAICompatible({
    ...connection,
    fetch: (url, init) => client.connection.fetch(url, { ...init, body: sent.bodyWith(String(init?.body)) }),
    name: "compatible",
    includeUsage: true,
    transformRequestBody({ messages, ...fields }) {
      sent.add(messages);
      return fields;
    },
  });
  const client: Client = { model: provider.chatModel(config.model), connection, sent };
  clients.set(config, client);
  return client;
}

/** A client holds on to the address and the key that it was made with. */
function clientFor(config: ModelConfig, connection: Connection): Client {
  const known = clients.get(config);
  return known?.connection.baseURL === connection.baseURL && known.connection.apiKey === connection.apiKey
    ? Object.assign(known, { connection })
    : createClient(config, connection);
}

export const prepare: Prepare = (config, connection, call) => {
  const { prompt, tools, quirks } = call;
  const client = clientFor(config, connection);
  return {
    model: client.model,
    options: {
      prompt: client.sent.newsIn(call, inServersTerms(prompt, quirks)),
      tools,
      maxOutputTokens: config.maxOutputTokens,
      providerOptions: { compatible: { reasoningEffort: config.reasoningEffort } },
    },
    ...watchStream(),
  };
};

/** Notes how the reasoning came, which the SDK does not keep, so that it can go back the same way. */
function watchStream(): Pick<PreparedCall, "mend" | "annotate"> {
  const fields = new Set<string>();
  const reasoningDetails: JSONObject[] = [];
  let hasChoice = false;
  let hasFinish = false;
  return {
    mend(data) {
      // Snowflake Cortex ends a whole reply with this marker alone.
      if (data === "[DONE]") return hasChoice && !hasFinish ? [FINISH] : [];
      const choices = parseObject(data)?.choices;
      const choice: unknown = Array.isArray(choices) ? choices[0] : undefined;
      if (!isObject(choice)) return [data];
      hasChoice = true;
      hasFinish ||= Boolean(choice.finish_reason);
      const delta = isObject(choice.delta) ? choice.delta : {};
      for (const field of REASONING_FIELDS) if (typeof delta[field] === "string") fields.add(field);
      collectReasoningDetails(delta.reasoning_details, reasoningDetails);
      return [data];
    },
    annotate(parts) {
      const carrier = parts.findLast(
        (part) => part.type === "call" || (part.type === "text" && part.text.trim()),
      );
      if (!carrier || fields.size + reasoningDetails.length === 0) return;
      carrier.metadata = {
        ...carrier.metadata,
        reasoning: { fields: [...fields] },
        ...(reasoningDetails.length > 0 && { openrouter: { reasoningDetails } }),
      };
    },
  };
}

/** OpenRouter carries signed reasoning in a field of its own, and streams each entry in pieces. */
function collectReasoningDetails(pieces: unknown, details: JSONObject[]): void {
  if (!Array.isArray(pieces)) return;
  for (const piece of pieces.filter(isObject) as JSONObject[]) {
    const last = details.at(-1);
    const continues = last && last.type === piece.type && last.index === piece.index && !piece.data;
    if (!continues) {
      details.push(piece);
      continue;
    }
    for (const [field, value] of Object.entries(piece)) {
      const before = (field === "text" || field === "summary") && last[field];
      if (value)
        last[field] = typeof before === "string" && typeof value === "string" ? before + value : value;
    }
  }
}

/** Each message depends only on those before it, so that a request extends the last. */
function inServersTerms(prompt: LanguageModelV3Prompt, quirks: ReadonlySet<Quirk>): LanguageModelV3Prompt {
  // DeepSeek wants its field on every reply, even on one that came without reasoning.
  const fields = new Set(quirks.has("needsReasoningContent") ? ["reasoning_content"] : []);
  return prompt.flatMap((message, index): LanguageModelV3Prompt => {
    if (
      message.role === "user" &&
      prompt[index - 1]?.role === "tool" &&
      quirks.has("needsReplyAfterResult")
    ) {
      return [ACKNOWLEDGEMENT, message];
    }
    if (message.role !== "assistant") return [message];
    const noted = (name: string): JSONObject | undefined =>
      message.content.findLast((part) => part.providerOptions?.[name])?.providerOptions?.[name];
    for (const field of (noted("reasoning")?.fields ?? []) as string[]) fields.add(field);
    const text = message.content.map((part) => (part.type === "reasoning" ? part.text : "")).join("");
    const reasoning = {
      ...Object.fromEntries([...fields].map((field) => [field, text])),
      reasoning_details: noted("openrouter")?.reasoningDetails,
    };
    return [
      {
        role: "assistant",
        providerOptions: quirks.has("refusesReasoning") ? undefined : { openaiCompatible: reasoning },
        content: message.content.filter((part) => part.type !== "reasoning").map(withSignature),
      },
    ];
  });
}

/** Moves Gemini's signature from where it was stored to where the SDK looks for it. */
function withSignature(part: Assistant["content"][number]): Assistant["content"][number] {
  const compatible = part.providerOptions?.compatible;
  return compatible?.thoughtSignature ? { ...part, providerOptions: { google: compatible } } : part;
}
