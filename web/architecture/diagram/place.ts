import type { Element } from "../../../src/protocol/architecture.ts";
import type { Tree } from "./tree.ts";

/** More boxes than this cannot be read at once, so a larger level comes in pages. */
const PAGE_SIZE = 30;

/** Where the diagram is, as the page's address holds it. */
export interface Place {
  /** The element whose contents are drawn. Empty is the top level, and none is wherever `element` is. */
  inside?: string;
  page?: string;
  /** The selected element. */
  element?: string;
}

export interface Level {
  parent: Element | undefined;
  members: Element[];
  /** From 1. */
  page: number;
  pages: number;
}

/** The address may name what an edit has since removed, which falls back to the top. */
export function levelAt(tree: Tree, place: Place): Level {
  const selected = tree.find(place.element);
  const asked = tree.find(place.inside ?? (selected ? selected.parent : openingOf(tree)));
  const parent = asked && tree.childrenOf(asked.id).length === 0 ? tree.find(asked.parent) : asked;
  const all = tree.childrenOf(parent?.id);
  const pages = Math.max(1, Math.ceil(all.length / PAGE_SIZE));
  const pageOfSelected = Math.floor((selected ? all.indexOf(selected) : 0) / PAGE_SIZE) + 1;
  const page = Math.max(1, Math.min(pages, Number.parseInt(place.page ?? "", 10) || pageOfSelected));
  return { parent, members: all.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE), page, pages };
}

/** A level with a single box says nothing, so the diagram opens on the first that has more. */
function openingOf(tree: Tree, id?: string): string | undefined {
  const [only, second] = tree.childrenOf(id);
  return only && !second ? openingOf(tree, only.id) : id;
}
