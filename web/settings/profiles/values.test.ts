import { expect, it } from "vitest";
import { ProfileInput } from "../../../src/protocol/settings.ts";
import { withoutNulls } from "../patch.ts";
import { patchOf, valuesOf } from "./values.ts";

const required = { name: "Careful", providerId: "provider", model: "large" };
const throughTheForm = (profile: Partial<ProfileInput>) => withoutNulls(patchOf(valuesOf(profile)));

it("starts a new profile with the server's defaults", () => {
  expect(throughTheForm(required)).toEqual(ProfileInput.parse(required));
});

it("gives back every setting of an untouched profile, prices of zero included", () => {
  const profile: Required<ProfileInput> = {
    ...required,
    agentId: "agent",
    instructions: "Be brief.",
    reasoningEffort: "high",
    maxOutputTokens: 4_096,
    contextTokens: 32_000,
    stallSeconds: 20,
    timeLimitSeconds: 100,
    maxSteps: 7,
    maxCostUsd: 0.5,
    maxTokens: 2_000_000,
    prices: { input: 0, output: 0, cacheRead: 0.1 },
    reviewPlan: true,
    enforcePlanPaths: false,
    startGate: "never",
    waitLimitSeconds: 1,
  };
  expect(throughTheForm(profile)).toEqual(profile);
});

it("loses no second by showing limits in minutes", () => {
  const seconds = Array.from({ length: 120 }, (_, index) => index + 1);
  expect(seconds.map((timeLimitSeconds) => patchOf(valuesOf({ timeLimitSeconds })).timeLimitSeconds)).toEqual(
    seconds,
  );
});

it("clears a setting whose field was emptied", () => {
  expect(patchOf(valuesOf(required))).toMatchObject({ instructions: null, maxCostUsd: null, prices: null });
});
