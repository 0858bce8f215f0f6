import fc from "fast-check";
import { expect, it } from "vitest";
import { excessIn, isTooDeep, jsonMeter } from "./json.ts";

const nested = (levels: number) => "[".repeat(levels) + "]".repeat(levels);

it("allows 64 levels and 250,000 values, and no more", () => {
  const flat = (values: number) => JSON.stringify(Array(values).fill(0));

  expect([nested(64), flat(250_000)].map((json) => excessIn(json))).toEqual([undefined, undefined]);
  expect(excessIn(nested(65))?.text).toBe("The JSON is nested more than 64 levels deep. Flatten it.");
  expect(excessIn(flat(250_001))?.text).toBe("The JSON holds more than 250,000 values. Send fewer.");
  expect([64, 65, 100_000].map((levels) => isTooDeep(JSON.parse(nested(levels))))).toEqual([
    false,
    true,
    true,
  ]);
});

it("finds the same depth in text as in its value, whatever brackets, quotes and backslashes its strings hold, wherever it is cut", () => {
  const text = fc.string({ unit: fc.constantFrom(...'[]{}",\\a') });
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof({ maxDepth: 4 }, text, fc.array(tie("value")), fc.dictionary(text, tie("value"))),
  }));
  const agrees = fc.property(value, fc.nat(4), fc.nat(), (value, depth, cut) => {
    const [json, meter] = [JSON.stringify(value), jsonMeter({ depth })];
    const excess = meter(json.slice(0, cut % json.length)) ?? meter(json.slice(cut % json.length));
    expect(excess !== undefined).toBe(isTooDeep(value, depth));
  });
  fc.assert(agrees, { seed: 1, numRuns: 300 });
});
