import type { Tree } from "./tree.ts";

/** Up to this many arrows on a level are all drawn. */
const SPARSE = 12;
const MOST_DRAWN = 60;

/** The relationships from within one box to within its sibling. */
export interface Arrow {
  from: string;
  to: string;
  count: number;
  /** The label, if they agree on one. */
  label: string | undefined;
}

export function arrowsAmong(tree: Tree, ids: ReadonlySet<string>): Arrow[] {
  const boxOf = (id: string): string | undefined =>
    tree.pathTo(id).find((element) => ids.has(element.id))?.id;
  const arrows = new Map<string, Arrow>();
  for (const relationship of tree.model.relationships) {
    const [from, to] = [boxOf(relationship.from), boxOf(relationship.to)];
    if (from === undefined || to === undefined || from === to) continue;
    const key = JSON.stringify([from, to]);
    const earlier = arrows.get(key);
    const label = !earlier || earlier.label === relationship.label ? relationship.label : undefined;
    arrows.set(key, { from, to, count: (earlier?.count ?? 0) + 1, label });
  }
  return [...arrows.values()];
}

/** The arrows worth drawing. A crowded level loses those that a longer way implies, the weakest first. */
export function essentialOf(arrows: Arrow[]): Arrow[] {
  if (arrows.length <= SPARSE) return arrows;
  const kept = new Set(arrows.toSorted((a, b) => a.count - b.count));
  const leaving = new Map(arrows.map(({ from }) => [from, [] as Arrow[]]));
  for (const arrow of arrows) leaving.get(arrow.from)?.push(arrow);
  for (const arrow of kept) {
    const reached = new Set([arrow.from]);
    // A set's iterator reaches what is added on the way.
    for (const id of reached) {
      for (const step of leaving.get(id) ?? []) if (step !== arrow && kept.has(step)) reached.add(step.to);
    }
    if (reached.has(arrow.to)) kept.delete(arrow);
  }
  return [...kept].slice(-MOST_DRAWN);
}
