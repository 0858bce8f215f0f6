import { isDeepStrictEqual } from "node:util";
import { elementById, familyOf, hasFiles, lineageOf } from "../architecture/model.ts";
import { parsePattern } from "../architecture/path-pattern.ts";
import { foldersAbove } from "../git/paths.ts";
import type { Rule, RuleOf } from "../protocol/api/rules.ts";
import type { Architecture, Relationship } from "../protocol/architecture.ts";

/** Whether a change of model may let an `architecture` rule allow an import that it forbade. In doubt, it may. */
export function loosensRules(rules: readonly Rule[], before: Architecture, after: Architecture): boolean {
  const bound = rules.filter((rule): rule is RuleOf<"architecture"> => rule.type === "architecture");
  if (bound.length === 0) return false;
  // Relationships of any other element bind no file, and files in no element were free already.
  const withCode = new Set(before.elements.map(({ id }) => id).filter((id) => hasFiles(before, id)));
  const added = newRelationships(before, after).filter(
    ({ from, to }) => withCode.has(from) && withCode.has(to),
  );
  const isFreed = ({ elements }: RuleOf<"architecture">): boolean => {
    const judged = elements ? familyOf(before, elements) : withCode;
    // A rule that names a missing element blocks every import, until that element is back.
    const isMended = elements?.some((id) => !elementById(before, id) && elementById(after, id));
    return isMended || added.some(({ from }) => judged.has(from));
  };
  return bound.some(isFreed) || isRearranged(withCode, before, after) || movesFiles(before, after);
}

function idsUpFrom(model: Architecture, id: string): string[] {
  return lineageOf(model, id).map((element) => element.id);
}

/** Those that no earlier relationship covered, between the same ends or their ancestors. */
function newRelationships(before: Architecture, after: Architecture): Relationship[] {
  const known = new Set(before.relationships.map(({ from, to }) => `${from}\n${to}`));
  return after.relationships.filter(
    ({ from, to }) =>
      !idsUpFrom(before, from).some((a) => idsUpFrom(before, to).some((b) => known.has(`${a}\n${b}`))),
  );
}

/** Order counts too, since the earlier element gets a file that two claim equally. */
function isRearranged(ids: ReadonlySet<string>, before: Architecture, after: Architecture): boolean {
  const treeOf = ({ elements }: Architecture): unknown =>
    elements.filter(({ id }) => ids.has(id)).map(({ id, parent }) => [id, parent]);
  return !isDeepStrictEqual(treeOf(before), treeOf(after));
}

/** Whether a path was taken from an element, or a new one may reach files that were in an element. */
function movesFiles(before: Architecture, after: Architecture): boolean {
  if (basesOnlyIn(before, after).length > 0) return true;
  const taken = new Set(
    before.elements.flatMap(({ paths = [] }) => paths.map((glob) => parsePattern(glob).base)),
  );
  const aboveTaken = new Set([...taken].flatMap(foldersAbove));
  return basesOnlyIn(after, before).some(
    (base) => aboveTaken.has(base) || [base, ...foldersAbove(base)].some((folder) => taken.has(folder)),
  );
}

/** Where the paths begin that an element has in one model and not in the other. */
function basesOnlyIn(model: Architecture, other: Architecture): string[] {
  return model.elements
    .flatMap(({ id, paths = [] }) => paths.filter((glob) => !elementById(other, id)?.paths?.includes(glob)))
    .map((glob) => parsePattern(glob).base);
}
