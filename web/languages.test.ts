import { describe, expect, it } from "vitest";
import { NAMESPACES } from "./languages.ts";

function flatten(strings: object, prefix = ""): [key: string, text: string][] {
  return Object.entries(strings).flatMap(([name, value]) =>
    typeof value === "string" ? [[prefix + name, value]] : flatten(value, `${prefix}${name}.`),
  );
}

/** Each key, with the values and the tags that its text takes. */
function placeholdersOf(strings: object) {
  const placeholders = (text: string) => [...new Set(text.match(/\{\{.+?\}\}|<\/?\w+\/?>/g))].sort();
  return Object.fromEntries(flatten(strings).map(([key, text]) => [key, placeholders(text)]));
}

describe.each(Object.entries(NAMESPACES))("the strings of %s", (_name, strings) => {
  it("have the same keys and placeholders in English and Italian", () => {
    expect(placeholdersOf(strings.it)).toEqual(placeholdersOf(strings.en));
  });

  it("are never blank", () => {
    const all = [...flatten(strings.en), ...flatten(strings.it)];
    expect(all.filter(([, text]) => text.trim() === "")).toEqual([]);
  });
});
