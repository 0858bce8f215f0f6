import { foldersAbove } from "../git/paths.ts";
import type { Architecture, Decision, Element, Relationship } from "../protocol/architecture.ts";
import { derived, groupBy } from "../protocol/derived.ts";
import { type PathPattern, parsePattern } from "./path-pattern.ts";

export const NO_MODEL: Architecture = { elements: [], relationships: [], decisions: [] };

interface Claim extends PathPattern {
  element: Element;
}

const graphOf = derived(({ elements, relationships }: Architecture) => ({
  byId: new Map(elements.map((element) => [element.id, element])),
  children: groupBy(elements, ({ parent }) => [parent]),
  outgoing: groupBy(relationships, ({ from }) => [from]),
  incoming: groupBy(relationships, ({ to }) => [to]),
}));

/** By base, the most specific first: the longer pattern, then the deeper element. */
const claimsOf = derived((model: Architecture) => {
  const claims = model.elements.flatMap((element) =>
    (element.paths ?? []).map((glob): Claim => ({ ...parsePattern(glob), element })),
  );
  const depth = ({ element }: Claim): number => lineageOf(model, element.id).length;
  const byBase = groupBy(claims, ({ base }) => [base]);
  for (const group of byBase.values()) group.sort((a, b) => b.weight - a.weight || depth(b) - depth(a));
  return byBase;
});

/** The most specific element that a file or folder belongs to. */
export function elementOf(model: Architecture, path: string): Element | undefined {
  return claimOn(model, path)?.element;
}

export function claimOn(model: Architecture, path: string): Claim | undefined {
  const claims = claimsOf(model);
  // The folder src/api belongs to the element with src/api/**/*.ts.
  const own = claims.get(path);
  if (own) return own.find((claim) => claim.matches(path)) ?? own[0];
  for (const base of foldersAbove(path).reverse()) {
    const found = claims.get(base)?.find((claim) => claim.matches(path));
    if (found) return found;
  }
  return undefined;
}

export function elementById(model: Architecture, id: string): Element | undefined {
  return graphOf(model).byId.get(id);
}

/** With no id, the top-level elements. */
export function childrenOf(model: Architecture, id: string | undefined): readonly Element[] {
  return graphOf(model).children.get(id) ?? [];
}

export function isLeaf(model: Architecture, id: string): boolean {
  return elementById(model, id) !== undefined && childrenOf(model, id).length === 0;
}

const withFiles = derived(
  (model: Architecture) =>
    new Set(model.elements.flatMap(({ id, paths }) => (paths?.length ? lineageOf(model, id) : []))),
);

/** Whether the element, or one inside it, has paths. */
export function hasFiles(model: Architecture, id: string): boolean {
  const element = elementById(model, id);
  return element !== undefined && withFiles(model).has(element);
}

/** The element, its parent, and so on up. It ends even on a cycle, which validation finds with it. */
export function lineageOf(model: Architecture, id: string): Element[] {
  const lineage = new Set<Element>();
  let element = elementById(model, id);
  while (element && !lineage.has(element)) {
    lineage.add(element);
    element = element.parent === undefined ? undefined : elementById(model, element.parent);
  }
  return [...lineage];
}

/** Whether `fromId` may depend on `toId`. A relationship has a direction, and covers its ends' descendants. */
export function isRelated(model: Architecture, fromId: string, toId: string): boolean {
  const sources = lineageOf(model, fromId).map(({ id }) => id);
  const targets = lineageOf(model, toId).map(({ id }) => id);
  if (sources.includes(toId) || targets.includes(fromId)) return true;
  const { outgoing } = graphOf(model);
  return sources.some((id) => outgoing.get(id)?.some(({ to }) => targets.includes(to)));
}

/** The ids of these elements, of what is inside them and of what they are inside. */
export function familyOf(model: Architecture, ids: readonly string[]): Set<string> {
  const family = new Set(ids);
  // A set's iterator reaches what is added on the way.
  for (const id of family) for (const child of childrenOf(model, id)) family.add(child.id);
  for (const id of ids) for (const ancestor of lineageOf(model, id)) family.add(ancestor.id);
  return family;
}

export function arrowOf({ from, to }: Relationship): string {
  return `${from} → ${to}`;
}

/** The relationships that leave and enter a group of elements. */
export function relationshipsOf(
  model: Architecture,
  ids: ReadonlySet<string>,
): { outgoing: Relationship[]; incoming: Relationship[] } {
  const { outgoing, incoming } = graphOf(model);
  return {
    outgoing: [...ids].flatMap((id) => outgoing.get(id) ?? []).filter(({ to }) => !ids.has(to)),
    incoming: [...ids].flatMap((id) => incoming.get(id) ?? []).filter(({ from }) => !ids.has(from)),
  };
}

/** Its own, or else those of the nearest ancestor that has any. */
export function ownersOf(model: Architecture, id: string): string[] {
  return lineageOf(model, id).find(({ owners }) => owners?.length)?.owners ?? [];
}

/** The decisions on any of these elements, then those on the whole project. */
export function decisionsOn({ decisions }: Architecture, ids: ReadonlySet<string>): Decision[] {
  return [
    ...decisions.filter(({ elements }) => elements?.some((id) => ids.has(id))),
    ...decisions.filter(({ elements }) => !elements),
  ];
}
