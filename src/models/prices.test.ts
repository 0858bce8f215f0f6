import { expect, it } from "vitest";
import { Prices } from "../protocol/models.ts";
import { ENVIRONMENT_KEYS } from "./environment.ts";
import { costOf, describeModel } from "./prices.ts";

it.each(ENVIRONMENT_KEYS)("knows the price and window of $defaultModel", async ({ kind, defaultModel }) => {
  const { prices, contextTokens } = await describeModel(kind, defaultModel);
  expect(Prices.parse(prices).input).toBeGreaterThan(0);
  expect(contextTokens).toBeGreaterThan(100_000);
});

it.each([
  ["anthropic", "claude-sonnet-4-20250514", 3],
  ["anthropic", "claude-opus-5-5", 4],
  ["openai", "gpt-4o-2024-08-06", 2.5],
  ["google", "models/gemini-2.5-flash-preview-09-2025", 0.3],
] as const)("prices %s's %s", async (kind, model, input) => {
  expect((await describeModel(kind, model)).prices?.input).toBe(input);
});

it.each([
  ["anthropic", "claude-opus-4-10"],
  ["anthropic", "claude-haiku-4-5-1"],
  ["anthropic", "claude-sonnet-5-6"],
  ["google", "gemini-pro-latest"],
  ["openai", "gpt-6.2-sol"],
  ["openai", ""],
  ["openai-compatible", "gpt-4o"],
] as const)("does not guess a price for %s's %j", async (kind, model) => {
  expect(await describeModel(kind, model)).toEqual({});
});

it("prices each kind of token, and a cache with no price as input", () => {
  const usage = { input: 1_000_000, output: 100_000, cacheRead: 2_000_000, cacheWrite: 500_000 };
  expect(costOf(usage, { input: 2, output: 10, cacheRead: 0.5 })).toBe(2 + 1 + 1 + 1);
});

it("prices a whole request higher once it passes the long-context line, cached tokens included", async () => {
  const { prices } = await describeModel("openai", "gpt-6-astra");
  const usage = { input: 72_000, output: 1000, cacheRead: 200_000, cacheWrite: 0 };
  expect(costOf(usage, prices)).toBeCloseTo(0.72 + 0.05 + 0.2);
  expect(costOf({ ...usage, input: 73_000 }, prices)).toBeCloseTo(1.46 + 0.075 + 0.4);
});
