import { expect, it } from "vitest";
import type { Element, Relationship } from "../../../src/protocol/architecture.ts";
import { type Box, draw } from "./layout.ts";
import { levelAt } from "./place.ts";
import { treeOf } from "./tree.ts";

const element = (id: string, parent?: string): Element => ({ id, name: id, kind: "component", parent });
const many = (count: number, parent?: string) =>
  Array.from({ length: count }, (_, index) => element(`e${index}`, parent));
const tree = (elements: Element[], relationships: Relationship[] = []) =>
  treeOf({ elements, relationships, decisions: [] });
const drawTop = (...model: Parameters<typeof tree>) =>
  draw(tree(...model), tree(...model).childrenOf(undefined));
const overlap = (a: Box, b: Box) =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

it("draws children inside their parent, and lets no other boxes touch, whatever their ids", () => {
  const { boxes } = drawTop(
    [
      element("constructor"),
      element("shop"),
      element("__proto__", "shop"),
      element("db", "shop"),
      ...many(3),
    ],
    [
      { from: "constructor", to: "db" },
      { from: "__proto__", to: "db" },
    ],
  );
  const touching = boxes.flatMap((a, index) =>
    boxes.slice(index + 1).flatMap((b) => (overlap(a, b) ? [[a.id, b.id]] : [])),
  );
  expect(touching).toEqual([
    ["shop", "__proto__"],
    ["shop", "db"],
  ]);
});

it("closes a large element, and gathers the relationships of what is inside into one arrow", () => {
  const { boxes, lines } = drawTop(
    [element("shop"), element("bank"), ...many(20, "shop")],
    [
      { from: "e0", to: "bank", label: "charges" },
      { from: "e1", to: "bank", label: "refunds" },
      { from: "bank", to: "e2", label: "notifies" },
      { from: "e0", to: "e1" },
    ],
  );
  expect(boxes.map(({ id }) => id)).toEqual(["shop", "bank"]);
  expect(lines).toMatchObject([
    { from: "shop", to: "bank", count: 2, label: undefined },
    { from: "bank", to: "shop", count: 1, label: "notifies" },
  ]);
});

it("thins a crowded level to the arrows that imply the rest", () => {
  const layers = many(6);
  const downwards = layers.flatMap((upper, index) =>
    layers.slice(index + 1).map(({ id }) => ({ from: upper.id, to: id })),
  );
  const { lines } = drawTop(layers, downwards);
  expect(lines).toHaveLength(15);
  expect(lines.filter(({ isSpare }) => !isSpare).map(({ from, to }) => from + to)).toEqual([
    "e0e1",
    "e1e2",
    "e2e3",
    "e3e4",
    "e4e5",
  ]);
});

it.each([
  [{}, "shop", 1],
  [{ inside: "" }, undefined, 1],
  [{ element: "e1999" }, "shop", 67],
  [{ inside: "e5" }, "shop", 1],
  [{ inside: "shop", page: "900" }, "shop", 67],
  [{ inside: "shop", page: "x" }, "shop", 1],
  [{ inside: "gone", element: "gone" }, undefined, 1],
])("takes the address %j to the level of %s, page %i", (place, parent, page) => {
  const level = levelAt(tree([element("shop"), ...many(2_000, "shop")]), place);
  expect([level.parent?.id, level.page]).toEqual([parent, page]);
});
