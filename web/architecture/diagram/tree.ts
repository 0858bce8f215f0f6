import type { Architecture, Element } from "../../../src/protocol/architecture.ts";

/** A valid model, indexed for the questions that the diagram asks. */
export interface Tree {
  model: Architecture;
  find(id: string | undefined): Element | undefined;
  /** With no id, the top-level elements. */
  childrenOf(id: string | undefined): Element[];
  /** From the top-level element down to this one. Empty for an unknown id. */
  pathTo(id: string | undefined): Element[];
}

export function treeOf(model: Architecture): Tree {
  const byId = new Map<string | undefined, Element>(model.elements.map((element) => [element.id, element]));
  const children = new Map([undefined, ...byId.keys()].map((id) => [id, [] as Element[]]));
  for (const element of model.elements) children.get(element.parent)?.push(element);
  function pathTo(id: string | undefined): Element[] {
    const element = byId.get(id);
    return element ? [...pathTo(element.parent), element] : [];
  }
  return { model, find: (id) => byId.get(id), childrenOf: (id) => children.get(id) ?? [], pathTo };
}

/** Whether `id` is `outerId`, or inside it. */
export function isWithin(tree: Tree, id: string, outerId: string): boolean {
  return tree.pathTo(id).some((element) => element.id === outerId);
}
