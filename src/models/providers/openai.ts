import { createOpenAI, type OpenAILanguageModelResponsesOptions } from "@ai-sdk/openai";
import { isObject, parseObject } from "../../protocol/json.ts";
import { withMissingCountsAsZero } from "./missing-counts.ts";
import type { Prepare } from "./provider.ts";

/** Any other id is taken to reason, so that a model newer than the SDK keeps its train of thought. */
const DOES_NOT_REASON = /gpt-[34]|chatgpt|^gpt-\d+-chat/;
const LONGEST_CACHE_KEY = 64;

export const prepare: Prepare = (config, connection, { prompt, tools, cacheKey }) => {
  const reasons = !DOES_NOT_REASON.test(config.model);
  const openai = {
    store: false,
    promptCacheKey: cacheKey.slice(0, LONGEST_CACHE_KEY),
    forceReasoning: reasons,
    reasoningEffort: reasons ? config.reasoningEffort : undefined,
  } satisfies OpenAILanguageModelResponsesOptions;
  const withSteadyIds = createIdKeeper();
  return {
    model: createOpenAI(connection).responses(config.model),
    options: {
      prompt,
      // Responses is strict unless told otherwise, which makes every optional argument required.
      tools: tools.map((tool) => ({ ...tool, strict: false })),
      maxOutputTokens: config.maxOutputTokens,
      providerOptions: { openai },
    },
    mend: (data) => [withMissingCountsAsZero(withSteadyIds(data))],
  };
};

/** Copilot gives an item a new id in every event, and the SDK follows an item by its id. */
function createIdKeeper(): (data: string) => string {
  const announced = new Set<unknown>();
  const idAt = new Map<unknown, unknown>();
  return (data) => {
    const event = parseObject(data);
    if (!event) return data;
    const [holder, field] = isObject(event.item) ? [event.item, "id"] : [event, "item_id"];
    if (event.type === "response.output_item.added") {
      announced.add(holder[field]);
      idAt.set(event.output_index, holder[field]);
    }
    if (!holder[field] || announced.has(holder[field]) || !idAt.has(event.output_index)) return data;
    holder[field] = idAt.get(event.output_index);
    return JSON.stringify(event);
  };
}
