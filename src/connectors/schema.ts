import type { JSONSchema7 } from "@ai-sdk/provider";
import { clip } from "../protocol/clip.ts";
import { asList, asObject, isObject, type JsonObject, renameKeys } from "../protocol/json.ts";
import type { Message } from "../protocol/message.ts";
import { Problem } from "../protocol/problem.ts";
import { say } from "./messages.ts";
import { isLegalName, legalName } from "./names.ts";
import { alternativesOf, intersect, resolve, unite, type Walk } from "./schema-parts.ts";

const SCHEMA_CHARS = 30_000;
const DESCRIPTION_CHARS = 1_000;
const MOST_RENAMES_LISTED = 3;
const TYPES = ["object", "array", "string", "number", "integer", "boolean", "null"] as const;
/** Providers disagree on these keywords, so they are told to the model in words. The server enforces them. */
const TOLD_KEYWORDS = [
  "default",
  "format",
  "pattern",
  "minimum",
  "maximum",
  "exclusiveMinimum",
  "exclusiveMaximum",
  "multipleOf",
  "minLength",
  "maxLength",
  "minItems",
  "maxItems",
  "prefixItems",
];

interface AdaptedSchema {
  inputSchema: JSONSchema7;
  /** Each change to the schema's shape. */
  changes: Message[];
  /** Gives renamed arguments the names that the server knows. */
  restore(args: JsonObject): JsonObject;
}

/** Rewrites a tool's schema in the part of JSON Schema that all providers share, or throws a `Problem`. */
export function adaptSchema(given: unknown): AdaptedSchema {
  const root = given ?? {};
  if (!isObject(root)) throw new Problem("invalid", say("connector.dropped.schema_not_object"));
  const walk: Walk = {
    root,
    changes: new Set(),
    visits: { count: 0, chars: 0 },
    references: ["#"],
    depth: 0,
  };
  const top = asOneObject(root, walk);
  if (top.type !== undefined && ![top.type].flat().includes("object")) {
    throw new Problem("invalid", say("connector.dropped.arguments_not_object"));
  }

  const { properties, required = [], ...rest } = adaptObject(top, walk);
  const renamed = new Map(Object.keys(properties).map((name) => [legalName(name), name]));
  const inputSchema = {
    ...rest,
    properties: renameKeys(properties, legalName),
    required: required.map(legalName),
  };
  if (JSON.stringify(inputSchema).length > SCHEMA_CHARS)
    throw new Problem("invalid", say("connector.dropped.schema_too_large"));
  return {
    inputSchema,
    changes: [
      ...[...walk.changes].map((change) => say(`connector.change.${change}`)),
      ...describeRenames(renamed),
    ],
    restore: (args) => renameKeys(args, (name) => renamed.get(name) ?? name),
  };
}

function describeRenames(originals: ReadonlyMap<string, string>): Message[] {
  const renames = [...originals].filter(([name, original]) => name !== original);
  if (renames.length > MOST_RENAMES_LISTED)
    return [say("connector.change.many_renamed", { count: renames.length })];
  return renames.map(([name, original]) =>
    say("connector.change.renamed", { name, original: clip(original, 64) }),
  );
}

/** No provider takes alternatives at the top, so their arguments are offered side by side. */
function asOneObject(given: unknown, outer: Walk): JsonObject {
  const { schema, walk } = resolve(given, outer);
  const { alternatives, shared } = alternativesOf(schema);
  if (alternatives.length === 0) return schema;
  walk.changes.add("alternatives");
  return intersect([shared, unite(alternatives.map((alternative) => asOneObject(alternative, walk)))]);
}

function adapt(given: unknown, outer: Walk): JSONSchema7 {
  const { schema, walk } = resolve(given, outer);
  const { alternatives, shared } = alternativesOf(schema);
  if (alternatives.length > 0) {
    // Gemini takes nothing beside anyOf, so what is shared goes into each alternative.
    const anyOf = alternatives.map((alternative) => adapt({ allOf: [shared, alternative] }, walk));
    return anyOf.length > 1 ? { anyOf } : { ...anyOf[0] };
  }

  const values = "const" in schema ? [schema.const] : [...new Set(asList(schema.enum))];
  const isWords =
    values.length > 0 && values.every((value): value is string => typeof value === "string" && value !== "");
  const type = isWords ? "string" : typeOf(schema);
  const told = TOLD_KEYWORDS.filter((keyword) => keyword in schema).map(
    (keyword) => `${keyword}: ${JSON.stringify(schema[keyword])}`,
  );
  if (values.length > 0 && !isWords) told.push(`one of: ${JSON.stringify(values)}`);

  let shape: JSONSchema7 = { ...(type && { type }), ...(isWords && { enum: values }) };
  if (type === "array") shape = { type, items: adapt(schema.items, walk) };
  if (type === "object") {
    const object = adaptObject(schema, walk);
    const isPortable = Object.keys(object.properties).every(isLegalName);
    if (isPortable) shape = object;
    else {
      walk.changes.add("field_names");
      told.push(`fields: ${JSON.stringify(object.properties)}`);
    }
  }
  const description = describe(schema, told);
  return description ? { ...shape, description } : shape;
}

function adaptObject(
  schema: JsonObject,
  walk: Walk,
): JSONSchema7 & { properties: Record<string, JSONSchema7> } {
  const { additionalProperties: others } = schema;
  const fields = Object.entries(asObject(schema.properties)).filter(([, field]) => field !== false);
  const demanded = new Set(asList(schema.required));
  const required = fields.map(([name]) => name).filter((name) => demanded.has(name));
  return {
    type: "object",
    properties: Object.fromEntries(fields.map(([name, field]) => [name, adapt(field, walk)])),
    ...(required.length > 0 && { required }),
    ...(typeof others === "boolean" && { additionalProperties: others }),
    ...(isObject(others) && { additionalProperties: adapt(others, walk) }),
  };
}

function typeOf(schema: JsonObject): (typeof TYPES)[number] | undefined {
  const implied = "properties" in schema ? "object" : "items" in schema ? "array" : undefined;
  return TYPES.find((type) => type === schema.type) ?? implied;
}

function describe({ description }: JsonObject, told: readonly string[]): string {
  const own = typeof description === "string" ? shortened(description, DESCRIPTION_CHARS) : "";
  return told.length > 0 ? `${own} (${shortened(told.join(", "), DESCRIPTION_CHARS)})`.trim() : own;
}

/** For a description, so that the model knows that there was more. */
export function shortened(text: string, limit: number): string {
  const note = ` [Cut from ${text.length} characters]`;
  return text.length <= limit ? text : clip(text, limit - note.length) + note;
}
