import type { Profile, ProfileInput } from "../../../src/protocol/settings.ts";
import type { Aliases } from "../form/words.ts";
import { numberOrNull, type Patch, textOrNull } from "../patch.ts";

export const PRICES = ["input", "output", "cacheRead", "cacheWrite"] as const;
export const EFFORTS = ["low", "medium", "high"] as const;
export const START_GATES = ["on_overlap", "always", "never"] as const;

type TextName =
  | "name"
  | "agentId"
  | "providerId"
  | "model"
  | "instructions"
  | "reasoningEffort"
  | "maxOutputTokens"
  | "contextTokens"
  | "stallSeconds"
  | "timeLimitMinutes"
  | "waitLimitMinutes"
  | "startGate"
  | "maxSteps"
  | "maxCostUsd"
  | "maxTokens"
  | (typeof PRICES)[number];

/** A profile as its form holds it. */
export type ProfileValues = Record<TextName, string> & { reviewPlan: boolean; enforcePlanPaths: boolean };

export const ALIASES: Aliases<keyof ProfileValues> = {
  timeLimitSeconds: ["timeLimitMinutes", 60],
  waitLimitSeconds: ["waitLimitMinutes", 60],
  "profile.price_unknown": "maxCostUsd",
};

const text = (value: string | number | undefined): string => String(value ?? "");

/** Two decimals are enough to get the same whole seconds back. */
const toMinutes = (seconds: number): string => String(Number((seconds / 60).toFixed(2)));
const toSeconds = (minutes: string): number => Math.round(Number(minutes) * 60);

export function valuesOf(profile: Partial<Profile>): ProfileValues {
  return {
    name: text(profile.name),
    agentId: text(profile.agentId),
    providerId: text(profile.providerId),
    model: text(profile.model),
    instructions: text(profile.instructions),
    reasoningEffort: text(profile.reasoningEffort),
    maxOutputTokens: text(profile.maxOutputTokens),
    contextTokens: text(profile.contextTokens),
    stallSeconds: text(profile.stallSeconds ?? 180),
    timeLimitMinutes: toMinutes(profile.timeLimitSeconds ?? 1_800),
    waitLimitMinutes: toMinutes(profile.waitLimitSeconds ?? 3_600),
    maxSteps: text(profile.maxSteps ?? 200),
    maxCostUsd: text(profile.maxCostUsd),
    maxTokens: text(profile.maxTokens),
    input: text(profile.prices?.input),
    output: text(profile.prices?.output),
    cacheRead: text(profile.prices?.cacheRead),
    cacheWrite: text(profile.prices?.cacheWrite),
    reviewPlan: profile.reviewPlan ?? false,
    enforcePlanPaths: profile.enforcePlanPaths ?? true,
    startGate: profile.startGate ?? "on_overlap",
  };
}

export function hasPrices(values: ProfileValues): boolean {
  return PRICES.some((price) => values[price] !== "");
}

export function patchOf(values: ProfileValues): Patch<ProfileInput> {
  return {
    name: values.name,
    agentId: textOrNull(values.agentId),
    providerId: values.providerId,
    model: values.model,
    instructions: textOrNull(values.instructions),
    reasoningEffort: EFFORTS.find((effort) => effort === values.reasoningEffort) ?? null,
    maxOutputTokens: numberOrNull(values.maxOutputTokens),
    contextTokens: numberOrNull(values.contextTokens),
    stallSeconds: numberOrNull(values.stallSeconds),
    timeLimitSeconds: toSeconds(values.timeLimitMinutes),
    waitLimitSeconds: toSeconds(values.waitLimitMinutes),
    maxSteps: numberOrNull(values.maxSteps),
    maxCostUsd: numberOrNull(values.maxCostUsd),
    maxTokens: numberOrNull(values.maxTokens),
    prices: hasPrices(values)
      ? Object.fromEntries(PRICES.map((price) => [price, numberOrNull(values[price])]))
      : null,
    reviewPlan: values.reviewPlan,
    enforcePlanPaths: values.enforcePlanPaths,
    startGate: START_GATES.find((gate) => gate === values.startGate),
  };
}
