import type { Entry } from "./entries.ts";

export type TreeRow = { key: string; name: string; depth: number } & (
  | { kind: "folder"; isClosed: boolean }
  | { kind: "file"; entry: Entry }
);

/** `entries` are in the tree's order. Folders that hold nothing but the next share one row, and `closed` has their keys. */
export function treeOf(
  entries: readonly Entry[],
  closed: ReadonlySet<string>,
  folder = "",
  depth = 0,
): TreeRow[] {
  const children = Map.groupBy(entries, (entry) => {
    const end = entry.path.indexOf("/", folder.length);
    return end < 0 ? entry : entry.path.slice(0, end + 1);
  });
  return [...children].flatMap(([child, inside]): TreeRow[] => {
    if (typeof child !== "string")
      return [{ kind: "file", key: child.key, name: child.path.slice(folder.length), depth, entry: child }];
    const key = sharedFolder(inside[0]?.path ?? "", inside.at(-1)?.path ?? "");
    const isClosed = closed.has(key);
    const row = { kind: "folder", key, name: key.slice(folder.length, -1), depth, isClosed } as const;
    return isClosed ? [row] : [row, ...treeOf(inside, closed, key, depth + 1)];
  });
}

function sharedFolder(first: string, last: string): string {
  let length = 0;
  while (length < first.length && first[length] === last[length]) length++;
  return first.slice(0, first.lastIndexOf("/", length - 1) + 1);
}
