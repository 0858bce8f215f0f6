import { createHash } from "node:crypto";

export interface Random {
  /** A whole number from 0 up to, but not including, `limit`. */
  below(limit: number): number;
  oneIn(odds: number): boolean;
  pick<Item>(items: readonly Item[]): Item | undefined;
  shuffle<Item>(items: readonly Item[]): Item[];
  /** A stream of its own, so that one actor's draws do not depend on how fast the others are. */
  fork(label: string): Random;
}

export function createRandom(seed: string): Random {
  let draws = 0;
  const next = (): number =>
    createHash("sha256").update(`${seed} ${draws++}`).digest().readUInt32BE() / 2 ** 32;
  const below = (limit: number): number => Math.floor(next() * limit);
  return {
    below,
    oneIn: (odds) => below(odds) === 0,
    pick: (items) => items[below(items.length)],
    shuffle: (items) =>
      items
        .map((item) => ({ item, place: next() }))
        .sort((a, b) => a.place - b.place)
        .map(({ item }) => item),
    fork: (label) => createRandom(`${seed}/${label}`),
  };
}
