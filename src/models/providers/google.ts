import { createGoogleGenerativeAI, type GoogleLanguageModelOptions } from "@ai-sdk/google";
import type { ModelConfig } from "../model.ts";
import type { Prepare } from "./provider.ts";

const THINKING_BUDGET = { low: 2048, medium: 8192, high: 24_576 };

export const prepare: Prepare = (config, connection, { prompt, tools }) => ({
  model: createGoogleGenerativeAI(connection)(config.model),
  options: {
    prompt,
    tools,
    maxOutputTokens: config.maxOutputTokens,
    providerOptions: { google: { thinkingConfig: thinking(config) } },
  },
});

function thinking({ model, reasoningEffort }: ModelConfig): GoogleLanguageModelOptions["thinkingConfig"] {
  if (!reasoningEffort || /gemma|gemini-(1|2\.0)/.test(model)) return undefined;
  if (model.includes("gemini-2.5")) return { thinkingBudget: THINKING_BUDGET[reasoningEffort] };
  const lacksLevel = reasoningEffort === "medium" && model.includes("gemini-3-pro");
  return { thinkingLevel: lacksLevel ? "high" : reasoningEffort };
}
