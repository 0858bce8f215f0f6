import { isObject } from "../../../src/protocol/json.ts";

type Values = Record<string, unknown>;

export function isSame(one: unknown, other: unknown): boolean {
  return JSON.stringify(one) === JSON.stringify(other);
}

export function differing(one: Values, other: Values): string[] {
  return Object.keys(one).filter((name) => !isSame(one[name], other[name]));
}

interface Versions<Form> {
  /** What the person started from. */
  base: Form;
  mine: Form;
  theirs: Form;
}

/**
 * Their version with my edits on it, and the fields that we have changed in different ways. Fields in one of the
 * `ties` count as one: a key that I typed for this address is not meant for the address that they have put.
 */
export function merge<Form extends Values>(
  { base, mine, theirs }: Versions<Form>,
  ties: readonly (readonly string[])[] = [],
): { merged: Form; clashes: string[] } {
  const edited = differing(base, mine);
  const touched = new Set([
    ...edited,
    ...ties.filter((tie) => tie.some((name) => edited.includes(name))).flat(),
  ]);
  const merged: Values = { ...theirs };
  const clashes = new Set(
    differing(base, theirs).filter((name) => touched.has(name) && !isSame(mine[name], theirs[name])),
  );
  for (const name of edited) {
    const [was, my, their] = [base[name], mine[name], theirs[name]];
    if (isChoice(was) && isChoice(my) && isChoice(their)) {
      const kept = their.filter((id) => my.includes(id) || !was.includes(id));
      merged[name] = [...new Set([...kept, ...my.filter((id) => !was.includes(id))])];
      clashes.delete(name);
    } else merged[name] = my;
  }
  return { merged: merged as Form, clashes: [...clashes] };
}

/** Ticked boxes, where each tick is an edit of its own. */
function isChoice(value: unknown): value is string[] {
  return Array.isArray(value) && value.every((each) => typeof each === "string");
}

/** The settings that differ between two bodies. A null also goes where it clears what the form does not show. */
export function changesBetween(before: object, after: object, stored: unknown): object {
  const holds = (name: string): boolean => isObject(stored) && stored[name] !== undefined;
  return Object.fromEntries(
    Object.entries(after).filter(
      ([name, value]) => !isSame(value, (before as Values)[name]) || (value === null && holds(name)),
    ),
  );
}
