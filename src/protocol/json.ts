import { LIMITS } from "./limits.ts";
import type { Message } from "./message.ts";
import { say } from "./messages.ts";

export type JsonObject = Record<string, unknown>;

export function isObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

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

/** Undefined where the path leads nowhere. */
export function at(value: unknown, ...path: PropertyKey[]): unknown {
  return path.reduce(
    (inner, key) => (inner && typeof inner === "object" ? Reflect.get(inner, key) : undefined),
    value,
  );
}

type Reviver = (key: string, value: unknown) => unknown;

/** Undefined for what is not JSON, or is over its limits. */
export function parseJson(text: string, reviver?: Reviver): unknown {
  try {
    return excessIn(text) ? undefined : JSON.parse(text, reviver);
  } catch {
    return undefined;
  }
}

export function parseObject(text: string, reviver?: Reviver): JsonObject | undefined {
  const value = parseJson(text, reviver);
  return isObject(value) ? value : undefined;
}

export interface JsonBounds {
  depth?: number;
  values?: number;
}

/**
 * The limit that JSON text is over, if any. Ask before parsing: a parsed value takes thirty times the memory of
 * its text, and whatever walks a deep one runs out of stack.
 */
export function excessIn(json: string, bounds?: JsonBounds): Message | undefined {
  return jsonMeter(bounds)(json);
}

/** `excessIn` for text that comes in pieces. */
export function jsonMeter({
  depth: mostDepth = LIMITS.jsonDepth,
  values: mostValues = LIMITS.jsonValues,
}: JsonBounds = {}): (piece: string) => Message | undefined {
  let [depth, values, isQuoted, isEscaped] = [0, 0, false, false];
  return (piece) => {
    for (let at = 0; at < piece.length; at++) {
      const char = piece[at];
      if (isEscaped) isEscaped = false;
      else if (char === '"') isQuoted = !isQuoted;
      else if (char === "\\") isEscaped = isQuoted;
      else if (isQuoted) at = nextOfNote(piece, at) - 1;
      else if (char === "]" || char === "}") depth--;
      else if (char === "[" || char === "{" || char === ",") {
        if (char !== "," && ++depth > mostDepth) return say("json.too_deep", { limit: mostDepth });
        if (++values > mostValues) return say("json.too_many_values", { limit: mostValues });
      }
    }
    return undefined;
  };
}

/** Within a string, nothing matters but the next quote, or the end, and the backslashes just before it. */
function nextOfNote(piece: string, from: number): number {
  const quote = piece.indexOf('"', from);
  let at = quote < 0 ? piece.length : quote;
  while (piece[at - 1] === "\\") at--;
  return at;
}

/** For a value that someone else has parsed. It looks no deeper than the limit. */
export function isTooDeep(value: unknown, levels: number = LIMITS.jsonDepth): boolean {
  if (typeof value !== "object" || value === null) return false;
  return levels === 0 || Object.values(value).some((inner) => isTooDeep(inner, levels - 1));
}
