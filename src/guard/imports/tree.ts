import { posix } from "node:path";
import { groupBy } from "../../architecture/derived.ts";
import type { Workspace } from "../../workspace/workspace.ts";

export type Source = Pick<Workspace, "paths" | "readText">;

/** The repository's files, indexed for resolving imports. The root folder is ".". */
export interface Tree {
  has(path: string): boolean;
  /** The files directly in a folder. */
  filesIn(folder: string): string[];
  /** The files of this name, shallowest first. */
  named(name: string): string[];
  /** The folders that end in `suffix`, such as "com/acme/db". */
  foldersEndingIn(suffix: string): string[];
  readText: Source["readText"];
}

export function indexTree(source: Source): Tree {
  const paths = source.paths().filter((path) => !/(?:^|\/)node_modules\//.test(path));
  const files = new Set(paths);
  const byFolder = groupBy(paths, (path) => [posix.dirname(path)]);
  const folders = new Set([...byFolder.keys()].flatMap(ancestorsOf));
  const byLastName = groupBy(folders, (folder) => [posix.basename(folder)]);
  return {
    has: (path) => files.has(path),
    filesIn: (folder) => byFolder.get(folder) ?? [],
    named: (name) =>
      paths
        .filter((path) => path === name || path.endsWith(`/${name}`))
        .sort((a, b) => a.split("/").length - b.split("/").length),
    foldersEndingIn: (suffix) =>
      (byLastName.get(posix.basename(suffix)) ?? []).filter((folder) => `/${folder}`.endsWith(`/${suffix}`)),
    readText: (path) => source.readText(path),
  };
}

/** The folder and those around it, innermost first. */
export function ancestorsOf(folder: string): string[] {
  const parent = posix.dirname(folder);
  return parent === folder ? [folder] : [folder, ...ancestorsOf(parent)];
}

/** Sorts paths so that those sharing the most folders with `from` come first. */
export function nearestFirst(paths: string[], from: string): string[] {
  const around = ancestorsOf(posix.dirname(from));
  const distance = (path: string): number =>
    around.findIndex((folder) => folder === "." || `${path}/`.startsWith(`${folder}/`));
  return paths.toSorted((a, b) => distance(a) - distance(b));
}

/** Computes a value when it is first asked for. */
export function lazy<Value>(compute: () => Value): () => Value {
  let known: { value: Value } | undefined;
  return () => {
    known ??= { value: compute() };
    return known.value;
  };
}
