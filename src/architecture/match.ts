import type { Architecture, Element } from "../protocol/architecture.ts";
import { derived, groupBy } from "../protocol/derived.ts";
import { type Mention, mentionsIn } from "./mentions.ts";
import { isLeaf, lineageOf } from "./model.ts";
import { termsOf } from "./terms.ts";

const GUESSES = 5;
/** A word that more elements share tells none of them apart. */
const MAX_HOLDERS = 20;

interface TaskMatch {
  /** What the text names, in its order, then what its first line seems to be about. */
  elementIds: string[];
  /** The leaves that it clearly names. */
  leases: string[];
}

const byTermOf = derived(({ elements }: Architecture) =>
  groupBy(elements, ({ name, description = "" }) => termsOf(`${name} ${description}`)),
);

/**
 * Only the first line is guessed from. Past it an element counts when it is clearly named, so a follow-up
 * that is added on a new line and names nothing leaves the result exactly as it was.
 */
export function matchTask(model: Architecture, task: string): TaskMatch {
  if (model.elements.length === 0) return { elementIds: [], leases: [] };
  const text = task.trim();
  const [title = ""] = text.split("\n", 1);
  const mentions = mentionsIn(model, text);
  const named = clearlyNamed(model, mentions);
  const unclear = mentions.filter(({ offset }) => offset < title.length).flatMap(({ elements }) => elements);
  const guessed = [...new Set([...unclear, ...describedBy(model, title)])].filter((each) => !named.has(each));
  return {
    elementIds: [...named, ...guessed.slice(0, GUESSES)].map(({ id }) => id),
    leases: [...named].filter(({ id, kind }) => kind !== "person" && isLeaf(model, id)).map(({ id }) => id),
  };
}

/** A name that elements share means the one whose ancestor is named too, if there is just one. */
function clearlyNamed(model: Architecture, mentions: Mention[]): Set<Element> {
  const meant = [...new Set(mentions.filter(({ isPassing }) => !isPassing).map(({ elements }) => elements))];
  const certain = new Set(meant.filter((elements) => elements.length === 1).flat());
  const isPlaced = ({ id }: Element): boolean => lineageOf(model, id).some((each) => certain.has(each));
  return new Set(
    meant
      .map((elements) => elements.filter(isPlaced))
      .filter(({ length }) => length === 1)
      .flat(),
  );
}

/** The elements whose names and descriptions share the most with `title`, leaving out those far behind. */
function describedBy(model: Architecture, title: string): Element[] {
  const scores = new Map<Element, number>();
  for (const term of termsOf(title)) {
    const holders = byTermOf(model).get(term) ?? [];
    if (holders.length > MAX_HOLDERS) continue;
    const rarity = Math.log((model.elements.length + 1) / (holders.length + 0.5));
    for (const element of holders) scores.set(element, (scores.get(element) ?? 0) + rarity);
  }
  const ranked = [...scores].sort(([, a], [, b]) => b - a);
  const best = ranked[0]?.[1] ?? 0;
  return ranked.filter(([, score]) => score > best / 2).map(([element]) => element);
}
