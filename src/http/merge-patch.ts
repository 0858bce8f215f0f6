import { z } from "zod";
import { isObject } from "../protocol/json.ts";
import { validate } from "./route.ts";

export const MergePatch = z
  .record(z.string(), z.unknown())
  .describe("A JSON merge patch on what creating takes: a field left out is kept, and null clears it.");

/** Applies a JSON merge patch (RFC 7386), and checks the result as a whole. */
export function patched<Value>(schema: z.ZodType<Value>, current: object, patch: object): Value {
  return validate(schema, merge(current, patch));
}

function merge(current: unknown, patch: unknown): unknown {
  if (!isObject(patch)) return patch;
  const fields = new Map(Object.entries(isObject(current) ? current : {}));
  for (const [name, value] of Object.entries(patch)) {
    if (value === null) fields.delete(name);
    else fields.set(name, merge(fields.get(name), value));
  }
  return Object.fromEntries(fields);
}
