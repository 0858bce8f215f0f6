import type { ModelPrice, TieredPrices } from "@pydantic/genai-prices";
import type { Prices, ProviderKind, Usage } from "../protocol/models.ts";
import type { ModelFacts } from "../protocol/settings.ts";

/** What the bundled price list knows. A compatible server sets its own prices, whatever its model is called. */
export async function describeModel(kind: ProviderKind, model: string): Promise<ModelFacts> {
  if (kind === "openai-compatible" || kind === "scripted") return {};
  const { calcPrice } = await import("@pydantic/genai-prices");
  const id = model.replace(/^models\//, "");
  const listed = calcPrice({}, id, { providerId: kind });
  if (!listed || versionOf(listed.model.id) !== versionOf(id)) return {};
  return { prices: pricesOf(listed.model_price), contextTokens: listed.model.context_window };
}

/** In US dollars, for one reply: a long-context tier depends on the size of a single request. */
export function costOf(usage: Usage, prices: Prices): number {
  const { longContext } = prices;
  const requestTokens = usage.input + usage.cacheRead + usage.cacheWrite;
  const rates = longContext && requestTokens > longContext.above ? longContext : prices;
  const perMillion =
    usage.input * rates.input +
    usage.output * rates.output +
    usage.cacheRead * (rates.cacheRead ?? rates.input) +
    usage.cacheWrite * (rates.cacheWrite ?? rates.input);
  return perMillion / 1_000_000;
}

/**
 * The numbers in an id, without its date. The list matches many ids by prefix, so it would price
 * `claude-opus-4-10` as `claude-opus-4-1`, and an alias such as `gemini-pro-latest` as what it once meant.
 */
function versionOf(id: string): string {
  const undated = id.replace(/[-@](\d{8}|\d{4}-\d\d-\d\d|\d\d-\d\d(\d\d)?|0\d{2,3})$/, "");
  return (undated.match(/\d+/g) ?? []).join(".").replace(/\.0$/, "");
}

function pricesOf(listed: ModelPrice): Prices | undefined {
  const base = ratesAt(listed, 0);
  const above = typeof listed.input_mtok === "object" ? listed.input_mtok.tiers[0]?.start : undefined;
  if (!base || above === undefined) return base;
  return { ...base, longContext: { above, ...base, ...ratesAt(listed, above + 1) } };
}

function ratesAt(listed: ModelPrice, tokens: number): Prices | undefined {
  const rate = (price: number | TieredPrices | undefined): number | undefined =>
    typeof price === "object"
      ? (price.tiers.findLast((tier) => tokens > tier.start)?.price ?? price.base)
      : price;
  const input = rate(listed.input_mtok);
  const output = rate(listed.output_mtok);
  if (!input || !output) return undefined;
  return {
    input,
    output,
    cacheRead: rate(listed.cache_read_mtok),
    cacheWrite: rate(listed.cache_write_mtok),
  };
}
