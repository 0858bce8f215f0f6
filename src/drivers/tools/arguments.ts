import type { JSONSchema7 } from "@ai-sdk/provider";
import type { ReplyPart, ToolSpec } from "../../models/model.ts";
import { excessIn, isObject, parseJson } from "../../protocol/json.ts";
import { Problem } from "../../protocol/problem.ts";
import type { Part } from "../conversation.ts";
import { say } from "../messages.ts";

type Subschema = JSONSchema7["items"];

/** Drops arguments that are too deep or too many, before they are stored, parsed or sent back to the model. */
export function withinLimits(parts: readonly ReplyPart[]): Part[] {
  return parts.map((part) => {
    const excess = part.type === "call" && excessIn(part.arguments);
    return excess ? { ...part, arguments: "{}", refusal: say("call.over_limit", { excess }) } : part;
  });
}

/** Broken JSON is never repaired: a cut-off write would look like a shorter file. */
export function parseArguments(raw: string, schema: JSONSchema7): Record<string, unknown> {
  const parsed = raw.trim() === "" ? {} : parseJson(raw);
  if (parsed === undefined) throw new Problem("invalid", say("call.not_json"));
  const args = coerce(parsed, schema);
  if (!isObject(args)) throw new Problem("invalid", say("call.not_an_object"));
  return args;
}

/** Models quote numbers, booleans and whole lists, and send null for "left out". Text is never touched. */
function coerce(given: unknown, schema: Subschema): unknown {
  if (typeof schema !== "object" || Array.isArray(schema)) return given;
  const isQuoted = typeof given === "string" && typeof schema.type === "string" && schema.type !== "string";
  const value = isQuoted ? (parseJson(given) ?? given) : given;
  if (Array.isArray(value)) return value.map((item) => coerce(item, schema.items));
  if (!isObject(value)) return value;
  return Object.fromEntries(
    Object.entries(value)
      .filter(([name, field]) => field !== null || !hasOneType(schema.properties?.[name]))
      .map(([name, field]) => [name, coerce(field, schema.properties?.[name])]),
  );
}

function hasOneType(schema: JSONSchema7 | boolean | undefined): boolean {
  return typeof schema === "object" && typeof schema.type === "string" && schema.type !== "null";
}

/** The fields that a schema has no place for, such as `steps.0.files`. Unless `isClosed`, it must say so itself. */
export function unknownArguments(value: unknown, schema: Subschema, isClosed: boolean): string[] {
  if (typeof schema !== "object" || Array.isArray(schema)) return [];
  const within = (name: string | number, field: unknown, inner: Subschema): string[] =>
    unknownArguments(field, inner, isClosed).map((path) => `${name}.${path}`);
  if (Array.isArray(value)) return value.flatMap((item, index) => within(index, item, schema.items));
  if (!isObject(value) || schema.type !== "object") return [];
  const { properties = {}, additionalProperties = !isClosed } = schema;
  return Object.entries(value).flatMap(([name, field]) => {
    if (Object.hasOwn(properties, name)) return within(name, field, properties[name]);
    return additionalProperties ? within(name, field, additionalProperties) : [name];
  });
}

/** How models spell a call when their server fails to parse it: markers of their own, JSON, tags, or code. */
const CALL_SHAPES = [
  /<\/?tool_call>|<\|(?:python_tag|tool_calls?\w*)\|>|\[TOOL_CALLS\]|<｜tool/,
  /["'](?:name|tool|tool_name|function)["']\s*:\s*["'](?<tool>[\w.-]+)["']/g,
  /<(?:function=|\w*:?invoke\s+name=["'])?(?<tool>[\w-]+)["']?>/g,
  /(?:^[ \t[]*|\bto=)(?:\w+\.)?(?<tool>[\w-]+)(?:\s*[({]|<\|)/gm,
] as const;

export function holdsCallAsText(text: string, tools: readonly ToolSpec[]): boolean {
  const [marker, ...named] = CALL_SHAPES;
  const found = named.flatMap((shape) =>
    [...text.matchAll(shape)].map(({ groups }) => groups?.tool?.split(".").at(-1)),
  );
  return marker.test(text) || tools.some(({ name }) => found.includes(name));
}
