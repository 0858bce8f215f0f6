import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import type { JSONObject, LanguageModelV3Prompt } from "@ai-sdk/provider";
import type { Prepare } from "./provider.ts";

interface Chunk {
  choices?: { delta?: { reasoning_details?: unknown } }[];
}

export const prepare: Prepare = (config, connection, { prompt, tools }) => {
  const reasoningDetails: JSONObject[] = [];
  const provider = createOpenAICompatible({
    ...connection,
    name: "compatible",
    includeUsage: true,
    metadataExtractor: {
      extractMetadata: async () => undefined,
      createStreamExtractor: () => ({
        processChunk: (chunk) => collectReasoningDetails(chunk as Chunk, reasoningDetails),
        buildMetadata: () => undefined,
      }),
    },
  });
  returnSignatures(prompt);
  return {
    model: provider.chatModel(config.model),
    options: {
      prompt,
      tools,
      maxOutputTokens: config.maxOutputTokens,
      providerOptions: { compatible: { reasoningEffort: config.reasoningEffort } },
    },
    annotate(parts) {
      const carrier = parts.findLast((part) => part.type !== "reasoning");
      if (!carrier || reasoningDetails.length === 0) return;
      carrier.metadata = { ...carrier.metadata, openrouter: { reasoningDetails } };
    },
  };
};

/** OpenRouter carries signed reasoning in a field of its own, and streams each entry in pieces. */
function collectReasoningDetails(chunk: Chunk, details: JSONObject[]): void {
  const pieces = chunk.choices?.[0]?.delta?.reasoning_details;
  if (!Array.isArray(pieces)) return;
  for (const piece of pieces as JSONObject[]) {
    const last = details.at(-1);
    const continues = last && last.type === piece.type && last.index === piece.index && !piece.data;
    if (!continues) {
      details.push({ ...piece });
      continue;
    }
    for (const [field, value] of Object.entries(piece)) {
      if (value)
        last[field] = field === "text" || field === "summary" ? `${last[field] ?? ""}${value}` : value;
    }
  }
}

/** Moves signatures from where they were stored to where the SDK looks for them. */
function returnSignatures(prompt: LanguageModelV3Prompt): void {
  for (const message of prompt) {
    if (message.role !== "assistant") continue;
    for (const part of message.content) {
      const { openrouter, compatible } = part.providerOptions ?? {};
      if (openrouter) {
        message.providerOptions = { openaiCompatible: { reasoning_details: openrouter.reasoningDetails } };
      }
      if (compatible?.thoughtSignature) part.providerOptions = { google: compatible };
    }
  }
}
