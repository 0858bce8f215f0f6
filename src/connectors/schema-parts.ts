import { unescape as decodeLeniently } from "node:querystring";
import { clip } from "../protocol/clip.ts";
import { asList, asObject, type JsonObject } from "../protocol/json.ts";
import { Problem } from "../protocol/problem.ts";
import { say } from "./messages.ts";

const MOST_VISITS = 3_000;
const MOST_VISITED_CHARS = 3_000_000;
const MOST_DEPTH = 24;

/** A place in the walk through one tool's schema. */
export interface Walk {
  root: JsonObject;
  changes: Set<"recursion" | "references" | "alternatives" | "field_names">;
  /** Counted across the walk, since a few references can expand into millions of nodes. */
  visits: { count: number; chars: number };
  /** The references that led here. */
  references: readonly string[];
  depth: number;
}

/** One node with its `$ref` and `allOf` folded in, and the walk to go on with below it. */
export function resolve(given: unknown, outer: Walk): { schema: JsonObject; walk: Walk } {
  const { visits } = outer;
  visits.chars += JSON.stringify(given ?? {}).length;
  if (++visits.count > MOST_VISITS || visits.chars > MOST_VISITED_CHARS || outer.depth > MOST_DEPTH) {
    throw new Problem("invalid", say("connector.dropped.schema_too_large"));
  }
  const { $ref, allOf, ...own } = asObject(given);
  const walk = { ...outer, depth: outer.depth + 1 };
  const parts = asList(allOf).map((part) => resolve(part, walk));
  if (typeof $ref === "string") parts.push(follow($ref, walk));
  const references = [
    ...new Set([walk, ...parts.map((part) => part.walk)].flatMap((each) => each.references)),
  ];
  return { schema: intersect([...parts.map(({ schema }) => schema), own]), walk: { ...walk, references } };
}

function follow(reference: string, walk: Walk): ReturnType<typeof resolve> {
  const target = targetOf(reference, walk.root);
  if (target === undefined) {
    throw new Problem(
      "invalid",
      say("connector.dropped.reference_missing", { reference: clip(reference, 100) }),
    );
  }
  if (walk.references.includes(reference)) {
    walk.changes.add("recursion");
    return { schema: { type: asObject(target).type }, walk };
  }
  walk.changes.add("references");
  return resolve(target, { ...walk, references: [...walk.references, reference] });
}

function targetOf(reference: string, root: JsonObject): unknown {
  const [start, ...steps] = reference.split("/");
  if (start !== "#") return undefined;
  return steps
    .map((step) => decodeLeniently(step).replaceAll("~1", "/").replaceAll("~0", "~"))
    .reduce<unknown>((node, step) => Object.getOwnPropertyDescriptor(node ?? {}, step)?.value, root);
}

/** `anyOf`, `oneOf` and a list of types are three ways to offer alternatives. */
export function alternativesOf(schema: JsonObject): { alternatives: unknown[]; shared: JsonObject } {
  const { anyOf, oneOf, ...shared } = schema;
  const listed = asList(anyOf ?? oneOf);
  return { alternatives: listed.length > 0 ? listed : asList(schema.type).map((type) => ({ type })), shared };
}

/** What satisfies every part. Where two parts set one keyword, the later wins. */
export function intersect(parts: readonly JsonObject[]): JsonObject {
  const merged: JsonObject = Object.fromEntries(parts.flatMap(Object.entries));
  const required = parts.flatMap((part) => asList(part.required));
  if (!("properties" in merged)) return { ...merged, required };
  const fields = parts.flatMap((part) => Object.entries(asObject(part.properties)));
  return { ...merged, required, properties: combineFields(fields, "allOf") };
}

/** An object that has every alternative's fields, and requires those that all of them require. */
export function unite(alternatives: readonly JsonObject[]): JsonObject {
  const fields = alternatives.flatMap(({ properties }) => Object.entries(asObject(properties)));
  const demands = alternatives.map(({ required }) => new Set(asList(required)));
  const required = fields
    .map(([name]) => name)
    .filter((name) => demands.every((demanded) => demanded.has(name)));
  return { properties: combineFields(fields, "anyOf"), required };
}

function combineFields(fields: readonly [string, unknown][], keyword: "allOf" | "anyOf"): JsonObject {
  const versions = new Map<string, Map<string, unknown>>();
  for (const [name, field] of fields) {
    versions.set(name, (versions.get(name) ?? new Map()).set(JSON.stringify(field), field));
  }
  return Object.fromEntries(
    [...versions].map(([name, distinct]) => {
      const all = [...distinct.values()];
      return [name, all.length > 1 ? { [keyword]: all } : all[0]];
    }),
  );
}
