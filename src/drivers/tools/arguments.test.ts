import fc from "fast-check";
import { expect, test } from "vitest";
import { Problem } from "../../protocol/problem.ts";
import { parseArguments, unknownArguments } from "./arguments.ts";
import { TOOLS } from "./registry.ts";

test("another server's tool is said to lack an argument only where its schema says so", () => {
  const closed = { type: "object", properties: { a: {} }, additionalProperties: false } as const;
  const open = { type: "object", properties: { inner: closed } } as const;
  expect(unknownArguments({ a: { any: 1 }, b: 2 }, closed, false)).toEqual(["b"]);
  expect(unknownArguments({ inner: { b: 2 }, other: 1 }, open, false)).toEqual(["inner.b"]);
});

test("a deep value inside a quoted list stays text", () => {
  const steps = `${"[".repeat(100_000)}${"]".repeat(100_000)}`;
  const schema = { type: "object", properties: { steps: { type: "array" } } } as const;
  expect(parseArguments(JSON.stringify({ steps }), schema)).toEqual({ steps });
});

test("any arguments give an object or a Problem", () => {
  const names = fc.constantFrom("path", "steps", "offset", "title", "__proto__", "constructor", "");
  const value = fc.oneof(fc.jsonValue(), fc.json());
  const raw = fc.oneof(fc.string(), fc.json(), fc.dictionary(names, value).map(JSON.stringify));
  fc.assert(
    fc.property(raw, fc.constantFrom(...TOOLS), (text, { inputSchema }) => {
      try {
        const args = parseArguments(text, inputSchema);
        unknownArguments(args, inputSchema, true);
        expect(Object.getPrototypeOf(args)).toBe(Object.prototype);
      } catch (error) {
        expect(error).toBeInstanceOf(Problem);
      }
    }),
    { seed: 1, numRuns: 300 },
  );
});
