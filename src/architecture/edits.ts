import type { z } from "zod";
import type { Flaw } from "../projects/read-yaml.ts";
import type { Rule } from "../protocol/api/rules.ts";
import {
  Architecture,
  type ArchitectureEdit,
  Decision,
  Element,
  Relationship,
} from "../protocol/architecture.ts";
import { clip } from "../protocol/clip.ts";
import type { Message } from "../protocol/message.ts";
import { Problem } from "../protocol/problem.ts";
import { faultsIn } from "../protocol/text.ts";
import { say } from "./messages.ts";
import { arrowOf } from "./model.ts";
import { flawsOf, rulesBrokenBy } from "./validate.ts";

const FLAWS_SHOWN = 5;
const DESCRIPTION_CHARS = 500;

/** One line for the feed, such as "Set element billing; removed relationship web → store". */
export function describeEdit(edit: ArchitectureEdit): string {
  const part = (verb: string, noun: string, names: string[] = []): string[] =>
    names.length === 0 ? [] : [`${verb} ${noun}${names.length === 1 ? "" : "s"} ${names.join(", ")}`];
  const text = [
    ...part("set", "element", edit.put_elements?.map(idOf)),
    ...part("set", "relationship", edit.put_relationships?.map(arrowOf)),
    ...part("set", "decision", edit.put_decisions?.map(idOf)),
    ...part("removed", "element", edit.remove_elements),
    ...part("removed", "relationship", edit.remove_relationships?.map(arrowOf)),
    ...part("removed", "decision", edit.remove_decisions),
  ].join("; ");
  return clip(text.replace(/^./, (first) => first.toUpperCase()) || "Changed nothing", DESCRIPTION_CHARS);
}

/** A new model, or a Problem that tells the agent what to correct. */
export function applyEdit(
  model: Architecture,
  edit: ArchitectureEdit,
  rules: readonly Rule[] = [],
): Architecture {
  if (Object.values(edit).every((list) => !list?.length)) {
    throw refusal([say("architecture.edit_empty")]);
  }
  const kept = withRemovals(model, edit);
  const edited = {
    elements: put(kept.elements, edit.put_elements, idOf, Element),
    relationships: put(kept.relationships, edit.put_relationships, arrowOf, Relationship),
    decisions: put(kept.decisions, edit.put_decisions, idOf, Decision),
  };
  const parsed = Architecture.safeParse(edited);
  if (!parsed.success) throw refusal([faultsIn(parsed.error)]);
  const flaws = [...newFlaws(model, parsed.data), ...rulesBrokenBy(rules, model, parsed.data)];
  if (flaws.length > 0) throw refusal(flaws.slice(0, FLAWS_SHOWN).map(({ message }) => message));
  return parsed.data;
}

/** A model that was saved under laxer checks can still be edited. */
function newFlaws(before: Architecture, after: Architecture): Flaw[] {
  const flaws = flawsOf(after);
  const known = new Set(flaws.length > 0 ? flawsOf(before).map(({ message }) => message.text) : []);
  return flaws.filter(({ message }) => !known.has(message.text));
}

function withRemovals(model: Architecture, edit: ArchitectureEdit): Architecture {
  const removed = new Set(edit.remove_elements);
  const moved = new Set(edit.put_elements?.filter(({ parent }) => parent !== undefined).map(idOf));
  const elements = remove("element", model.elements, edit.remove_elements, idOf);
  const orphan = elements.find(({ id, parent }) => parent && removed.has(parent) && !moved.has(id));
  if (orphan?.parent)
    throw refusal([say("architecture.edit_orphans", { parent: orphan.parent, id: orphan.id })]);
  const arrows = edit.remove_relationships?.map(arrowOf);
  return {
    elements,
    relationships: remove("relationship", model.relationships, arrows, arrowOf).filter(
      ({ from, to }) => !removed.has(from) && !removed.has(to),
    ),
    decisions: remove("decision", model.decisions, edit.remove_decisions, idOf).map((decision) =>
      decision.elements
        ? { ...decision, elements: decision.elements.filter((id) => !removed.has(id)) }
        : decision,
    ),
  };
}

function remove<Item>(
  noun: "element" | "relationship" | "decision",
  items: Item[],
  keys: string[] | undefined,
  keyOf: (item: Item) => string,
): Item[] {
  const present = new Set(items.map(keyOf));
  const missing = keys?.find((key) => !present.has(key));
  if (missing !== undefined) {
    throw refusal(
      [say(`architecture.no_${noun}_to_remove`, { id: missing })],
      "Check its id with read_architecture.",
    );
  }
  const removed = new Set(keys);
  return items.filter((item) => !removed.has(keyOf(item)));
}

/** Fields left out are kept, so an edit never undoes what a person has changed in the others. */
function put<Given extends object>(
  items: Given[],
  puts: Given[] | undefined,
  keyOf: (item: Given) => string,
  schema: z.ZodType<Given>,
): Given[] {
  const result = [...items];
  for (const given of puts ?? []) {
    const key = keyOf(given);
    const at = result.findIndex((item) => keyOf(item) === key);
    const fields = new Map(Object.entries(result[at] ?? {}));
    for (const [name, value] of Object.entries(given)) {
      if (value?.length === 0) fields.delete(name);
      else if (value !== undefined) fields.set(name, value);
    }
    const parsed = schema.safeParse(Object.fromEntries(fields));
    if (!parsed.success) {
      const missing = parsed.error.issues.map(({ path }) => String(path[0]));
      throw refusal([say("architecture.edit_incomplete", { id: key, fields: missing })]);
    }
    result[at < 0 ? result.length : at] = parsed.data;
  }
  return result;
}

function idOf({ id }: { id: string }): string {
  return id;
}

function refusal(reasons: Message[], advice?: string): Problem {
  return new Problem("invalid", say("architecture.not_changed", { reasons }), { advice });
}
