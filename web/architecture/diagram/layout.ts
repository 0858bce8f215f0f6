import { type EdgeLabel, Graph, type GraphLabel, layout, type NodeLabel, type Point } from "@dagrejs/dagre";
import type { Element } from "../../../src/protocol/architecture.ts";
import { clip } from "../../../src/protocol/clip.ts";
import { type Arrow, arrowsAmong, essentialOf } from "./arrows.ts";
import type { Tree } from "./tree.ts";

const CLOSED = { width: 168, height: 52 };
const GAP = 20;
/** Boxes open in place while the diagram stays within this many. */
const BOX_BUDGET = 14;
const LABEL = { chars: 28, charWidth: 6, height: 14 };

interface Size {
  width: number;
  height: number;
}

export interface Box extends Point, Size {
  id: string;
  /** Its children are drawn inside it. */
  isOpen: boolean;
}

export interface Line extends Arrow {
  /** Its bends, from one box's edge to the other's. */
  points: Point[];
  labelAt: Point;
  /** It had no say in the layout, and shows only while one of its ends is selected. */
  isSpare: boolean;
}

export interface Drawing extends Size {
  /** Each comes before the boxes inside it. */
  boxes: Box[];
  lines: Line[];
}

/** Each level is laid out alone, from the inside out, so an arrow only ever joins siblings. */
export function draw(tree: Tree, members: Element[]): Drawing {
  return drawLevel(tree, members, openAmong(tree, members));
}

function openAmong(tree: Tree, members: Element[]): Set<string> {
  const open = new Set<string>();
  const shown = [...members];
  for (const { id } of shown) {
    const children = tree.childrenOf(id);
    if (children.length === 0 || shown.length + children.length > BOX_BUDGET) continue;
    open.add(id);
    shown.push(...children);
  }
  return open;
}

function drawLevel(tree: Tree, members: Element[], open: ReadonlySet<string>): Drawing {
  const parts = members.map(({ id }) => {
    const inner = open.has(id) ? drawLevel(tree, tree.childrenOf(id), open) : undefined;
    const size = inner
      ? { width: inner.width + 2 * GAP, height: inner.height + CLOSED.height + GAP }
      : CLOSED;
    return { inner, box: { id, isOpen: open.has(id), x: 0, y: 0, ...size } };
  });
  const boxes = parts.map(({ box }) => box);
  const arrows = arrowsAmong(tree, new Set(members.map(({ id }) => id)));
  const level = arrange(boxes, arrows);
  for (const { inner, box } of parts) {
    if (!inner) continue;
    const moved = <Spot extends Point>(spot: Spot): Spot => ({
      ...spot,
      x: spot.x + box.x + GAP,
      y: spot.y + box.y + CLOSED.height,
    });
    level.boxes.push(...inner.boxes.map(moved));
    level.lines.push(
      ...inner.lines.map((line) => ({
        ...line,
        points: line.points.map(moved),
        labelAt: moved(line.labelAt),
      })),
    );
  }
  return level;
}

/** Gives each box its position: those with arrows in layers, and the rest in rows below. */
function arrange(boxes: Box[], arrows: Arrow[]): Drawing {
  const essential = new Set(essentialOf(arrows));
  const linked = new Set([...essential].flatMap(({ from, to }) => [from, to]));
  // Dagre keeps nodes in plain objects, where an id such as "constructor" would not be safe.
  const keyOf = (id: string): string => `box ${id}`;
  const graph = new Graph<GraphLabel, NodeLabel, EdgeLabel>().setGraph({
    nodesep: GAP,
    edgesep: 10,
    ranksep: 28,
  });
  for (const { id, width, height } of boxes) if (linked.has(id)) graph.setNode(keyOf(id), { width, height });
  for (const { from, to, label } of essential) {
    const size = label ? { width: shorten(label).length * LABEL.charWidth, height: LABEL.height } : {};
    graph.setEdge(keyOf(from), keyOf(to), { ...size, labelpos: "c" });
  }
  if (linked.size > 0) layout(graph);
  for (const box of boxes.filter(({ id }) => linked.has(id))) {
    const { x = 0, y = 0 } = graph.node(keyOf(box.id));
    Object.assign(box, { x: x - box.width / 2, y: y - box.height / 2 });
  }
  const { width = 0, height = -GAP } = graph.graph();
  const size = stackBelow(
    { width, height },
    boxes.filter(({ id }) => !linked.has(id)),
  );

  const lines = arrows.map((arrow): Line => {
    const isSpare = !essential.has(arrow);
    const edge = isSpare ? undefined : graph.edge(keyOf(arrow.from), keyOf(arrow.to));
    const points = edge?.points ?? straight(boxes, arrow);
    const middle = points[Math.floor(points.length / 2)] ?? { x: 0, y: 0 };
    const labelAt = { x: edge?.x ?? middle.x, y: edge?.y ?? middle.y };
    return { ...arrow, label: arrow.label && shorten(arrow.label), points, labelAt, isSpare };
  });
  return { ...size, boxes, lines };
}

/** Places boxes in rows under what is there, and gives the size of the whole. */
function stackBelow(above: Size, boxes: Box[]): Size {
  const rowWidth = Math.max(above.width, Math.ceil(Math.sqrt(boxes.length / 2)) * (CLOSED.width + GAP));
  const whole = { ...above };
  let next = { x: 0, y: above.height + GAP };
  for (const box of boxes) {
    if (next.x > 0 && next.x + box.width > rowWidth) next = { x: 0, y: whole.height + GAP };
    Object.assign(box, next);
    whole.width = Math.max(whole.width, box.x + box.width);
    whole.height = Math.max(whole.height, box.y + box.height);
    next = { x: box.x + box.width + GAP, y: box.y };
  }
  return whole;
}

function straight(boxes: Box[], { from, to }: Arrow): Point[] {
  const [source, target] = [from, to].map((end) => boxes.find(({ id }) => id === end));
  if (!source || !target) return [];
  const start = { x: source.x + source.width / 2, y: source.y + (target.y > source.y ? source.height : 0) };
  const end = { x: target.x + target.width / 2, y: target.y + (target.y < source.y ? target.height : 0) };
  return [start, { x: (start.x + end.x) / 2, y: (start.y + end.y) / 2 - GAP }, end];
}

function shorten(label: string): string {
  return clip(label, LABEL.chars);
}
