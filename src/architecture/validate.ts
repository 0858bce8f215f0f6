import type { Flaw } from "../projects/read-yaml.ts";
import type { Architecture, Element } from "../protocol/architecture.ts";
import { elementById, lineageOf } from "./model.ts";
import { patternFault } from "./path-pattern.ts";

const MAX_DEPTH = 20;

/** What the schema cannot see. Each message stands alone, and `path` finds its line in a file. */
export function flawsOf(model: Architecture): Flaw[] {
  const unknown = (id: string | undefined, role: string, ...path: Flaw["path"]): Flaw[] =>
    id === undefined || elementById(model, id)
      ? []
      : [
          {
            path,
            message: `"${id}" (${role}) is not the id of an element. Correct it, or add that element.`,
          },
        ];

  // While an id means two things, any other complaint could mislead.
  const repeats = [...duplicates(model, "elements"), ...duplicates(model, "decisions")];
  if (repeats.length > 0) return repeats;
  return [
    ...nestingFlaw(model),
    ...model.elements.flatMap((element, at) => [
      ...unknown(element.parent, `the parent of "${element.id}"`, "elements", at, "parent"),
      ...pathFlaws(element, at),
    ]),
    ...model.relationships.flatMap(({ from, to }, at) => [
      ...unknown(from, `in the relationship to "${to}"`, "relationships", at, "from"),
      ...unknown(to, `in the relationship from "${from}"`, "relationships", at, "to"),
    ]),
    ...model.decisions.flatMap(({ id, elements = [] }, at) =>
      elements.flatMap((element, place) =>
        unknown(element, `in the decision "${id}"`, "decisions", at, "elements", place),
      ),
    ),
  ];
}

function duplicates(model: Architecture, list: "elements" | "decisions"): Flaw[] {
  const seen = new Set<string>();
  return model[list].flatMap(({ id }, at) => {
    const isRepeat = seen.has(id);
    seen.add(id);
    return isRepeat
      ? [{ path: [list, at, "id"], message: `Two ${list} have the id "${id}". Give each its own.` }]
      : [];
  });
}

/** Only the first, since everything inside that element has the same flaw. */
function nestingFlaw(model: Architecture): Flaw[] {
  for (const [at, { id }] of model.elements.entries()) {
    const lineage = lineageOf(model, id);
    const flaw = (message: string): Flaw[] => [{ path: ["elements", at, "parent"], message }];
    if (lineage.length > MAX_DEPTH) return flaw(`"${id}" is over ${MAX_DEPTH} levels deep. Nest it less.`);
    if (lineage.at(-1)?.parent === id) {
      const circle = [...lineage.map((element) => element.id), id].join(" → ");
      return flaw(`"${id}" is inside itself (${circle}). Change one of these parents.`);
    }
  }
  return [];
}

function pathFlaws({ id, paths = [] }: Element, at: number): Flaw[] {
  return paths.flatMap((glob, place) => {
    const fault = patternFault(glob);
    return fault
      ? [{ path: ["elements", at, "paths", place], message: `${glob} (in "${id}") ${fault}.` }]
      : [];
  });
}
