import { isObject, type JsonObject } from "../protocol/json.ts";

export function asObject(value: unknown): JsonObject {
  return isObject(value) ? value : {};
}

export function asList(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}

export function renameKeys<Value>(
  object: Record<string, Value>,
  rename: (key: string) => string,
): Record<string, Value> {
  return Object.fromEntries(Object.entries(object).map(([key, value]) => [rename(key), value]));
}
