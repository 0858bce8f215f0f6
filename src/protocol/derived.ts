/** Builds something once for each object. */
export function derived<Source extends object, Built>(
  build: (source: Source) => Built,
): (source: Source) => Built {
  const known = new WeakMap<Source, Built>();
  return (source) => {
    const built = known.get(source) ?? build(source);
    known.set(source, built);
    return built;
  };
}

/** Builds something once for each list of plain values, and not before it is asked for. */
export function memoised<Args extends (string | number | undefined)[], Built>(
  build: (...args: Args) => Built,
): (...args: Args) => Built {
  const known = new Map<string, { built: Built }>();
  return (...args) => {
    const key = args.join("\0");
    const entry = known.get(key) ?? { built: build(...args) };
    known.set(key, entry);
    return entry.built;
  };
}

/** Files each item under every key that it has. */
export function groupBy<Item, Key>(
  items: Iterable<Item>,
  keysOf: (item: Item) => Iterable<Key>,
): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    for (const key of keysOf(item)) {
      const group = groups.get(key);
      if (!group) groups.set(key, [item]);
      else if (group.at(-1) !== item) group.push(item);
    }
  }
  return groups;
}
