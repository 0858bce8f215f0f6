import type { IncomingHttpHeaders } from "node:http";
import type { Turn, TurnCall } from "./turns.ts";

export interface AssistantEntry {
  role: "assistant";
  text: string;
  calls: { id: string; name: string; args: unknown }[];
  reasoning?: { text: string; signature?: string };
}

export type Entry =
  | { role: "user"; text: string }
  | AssistantEntry
  | { role: "result"; id: string; text: string; isError?: boolean };

/** A request with its wire format taken off. */
export interface Conversation {
  system: string;
  tools: { name: string; description?: string; schema: unknown }[];
  entries: Entry[];
}

/** A turn with every default filled in. */
export interface Answer {
  id: string;
  text: string;
  reasoning?: { text: string; signature: string };
  /** A note on progress, which only Anthropic has. */
  note?: string;
  calls: (Pick<TurnCall, "name" | "kind" | "namespace"> & { id: string; arguments: string })[];
  stop: Turn["stop"];
  /** What is undefined is left out of the reply. `prompt` is `input` and `cacheRead` together. */
  usage?: { prompt?: number; input?: number; cacheRead?: number; output?: number };
}

/** Server-sent events, in the stages between which a turn can wait or break off. */
export interface Frames {
  opening: string[];
  calls: string[];
  ending: string[];
}

export interface Format<Body = never> {
  name: "anthropic" | "openai" | "google" | "openai-compatible";
  path: RegExp;
  keyIn(headers: IncomingHttpHeaders): unknown;
  /** Throws for a request that breaks one of this format's own rules. */
  read(body: Body, headers: IncomingHttpHeaders): Conversation;
  frames(answer: Answer, body: Body): Frames;
  errorFrame: string;
  error(status: number, message: string): object;
  wrongKey(key: string): { status: number; body: object };
  overflow(tokens: number, limit: number): object;
}

/** Every format takes text either whole or in parts. */
export type Content = string | { type?: string; text?: string }[];

export function textOf(content: Content): string {
  return typeof content === "string"
    ? content
    : content.map(({ type, text }) => text ?? `[${type}]`).join("");
}

export function demand(condition: unknown, otherwise: string): asserts condition {
  if (!condition) throw new Error(otherwise);
}

export function data(payload: object): string {
  return `data: ${JSON.stringify(payload)}\n\n`;
}

export function event(type: string, fields: object = {}): string {
  return `event: ${type}\n${data({ type, ...fields })}`;
}

/** Two deltas where there is enough for two, so that a client has to join them. */
export function pieces(text: string): string[] {
  const middle = Math.ceil(text.length / 2);
  return [text.slice(0, middle), text.slice(middle)].filter(Boolean);
}

export function bearer(headers: IncomingHttpHeaders): string | undefined {
  return headers.authorization?.replace(/^Bearer /, "");
}

export function parseStrictly(json: string): unknown {
  if (!/\\ud[89a-f]/i.test(json)) return JSON.parse(json);
  return JSON.parse(json, (key, value) => {
    const whole = key.isWellFormed() && (typeof value !== "string" || value.isWellFormed());
    demand(whole, "The request body is not valid JSON: no low surrogate in string");
    return value;
  });
}
