import { z } from "zod";
import { at, isObject, type JsonObject } from "../../protocol/json.ts";
import type { Usage } from "../../protocol/models.ts";
import { tokenCount } from "../usage.ts";

/** What a reply has said so far. */
export interface Heard {
  /** A count that the server has not reported is zero. */
  usage: Usage;
  text: string;
  tools: string[];
  /** Of text, reasoning and arguments. */
  chars: number;
  /** The agent would act on what comes from here on: a finished call, or the end. */
  isDecisive: boolean;
  whole: boolean;
  /** Set if the provider, and not the model, ended it. */
  stop?: "cut" | "refused";
}

const STOPS = new Map<string, Heard["stop"]>([
  ["max_tokens", "cut"],
  ["max_output_tokens", "cut"],
  ["model_context_window_exceeded", "cut"],
  ["length", "cut"],
  ["refusal", "refused"],
  ["content_filter", "refused"],
]);

/** From any format's reason for a reply's end. */
export function stopAt(value: unknown, ...path: PropertyKey[]): Heard["stop"] {
  return STOPS.get(textAt(value, ...path));
}

/** One provider's wire format, as far as an outside agent may use it. */
export interface Format {
  /**
   * The allow-list. It refuses an unknown field of the request itself, and an unknown kind of tool or content.
   * Further down, an unknown field is left out. Only what it returns is sent on.
   */
  request: z.ZodType<JsonObject>;
  headers(sent: Headers): Record<string, string>;
  hearEvent(event: JsonObject, heard: Heard): void;
  /** For a reply that was not streamed. */
  hearWhole(reply: JsonObject, heard: Heard): void;
  /** Ends a stream with this error. */
  errorEvent(error: JsonObject): { event?: string; data: JsonObject };
}

export const text = z.string().nullish();
export const number = z.number().nullish();
export const flag = z.boolean().nullish();
/** A schema or a call's arguments, which the provider does not act on. */
export const inert = z.unknown().optional();
/** Any other address would have the provider fetch it. */
export const inlineFile = z.string().startsWith("data:");

export function textOr<Part extends z.ZodType>(part: Part): z.ZodUnion<[z.ZodString, z.ZodArray<Part>]> {
  return z.union([z.string(), z.array(part)]);
}

export function onlyHeaders(sent: Headers, names: string[]): Record<string, string> {
  return Object.fromEntries([...sent].filter(([name]) => name === "user-agent" || names.includes(name)));
}

/** Replies are read leniently, since gateways leave out much of what the makers send. */
export function textAt(value: unknown, ...path: PropertyKey[]): string {
  const found = at(value, ...path);
  return typeof found === "string" ? found : "";
}

export function objectsAt(value: unknown, ...path: PropertyKey[]): JsonObject[] {
  const found = at(value, ...path);
  return Array.isArray(found) ? found.filter(isObject) : [];
}

/** In both of OpenAI's formats, the count of the input includes what the cache read and wrote. */
export function inclusiveUsage(counts: unknown, inputName: string, outputName: string): Usage {
  const cacheRead = tokenCount(at(counts, `${inputName}_details`, "cached_tokens"));
  const cacheWrite = tokenCount(at(counts, `${inputName}_details`, "cache_write_tokens"));
  const input = tokenCount(tokenCount(at(counts, inputName)) - cacheRead - cacheWrite);
  return { input, output: tokenCount(at(counts, outputName)), cacheRead, cacheWrite };
}
