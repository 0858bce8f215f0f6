import { posix } from "node:path";
import { groupBy, memoised } from "../../protocol/derived.ts";
import type { Workspace } from "../../workspace/workspace.ts";

/**
 * The file in the repository that `from` reaches by importing `specifier`, which may not exist yet.
 * A whole package is stood for by one of its files. Undefined for anything outside the repository.
 */
export type Resolver = (from: string, specifier: string) => Promise<string | undefined>;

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

const indexed = new WeakMap<Source, { paths: string[]; tree: Tree }>();

/** The same tree until a path comes or goes, which most writes do not make happen. */
export function indexTree(source: Source): Tree {
  const [paths, known] = [source.paths(), indexed.get(source)];
  if (known?.paths.length === paths.length && known.paths.every((path, index) => path === paths[index]))
    return known.tree;
  const tree = buildTree(source, paths);
  indexed.set(source, { paths, tree });
  return tree;
}

function buildTree(source: Source, all: readonly string[]): Tree {
  const paths = all.filter((path) => !/(?:^|\/)node_modules\//.test(path));
  const files = new Set(paths);
  const byFolder = memoised(() => groupBy(paths, (path) => [posix.dirname(path)]));
  const byLastName = memoised(() =>
    groupBy(new Set([...byFolder().keys()].flatMap(ancestorsOf)), (folder) => [posix.basename(folder)]),
  );
  return {
    has: (path) => files.has(path),
    filesIn: (folder) => byFolder().get(folder) ?? [],
    named: (name) =>
      paths
        .filter((path) => path === name || path.endsWith(`/${name}`))
        .sort((a, b) => a.split("/").length - b.split("/").length),
    foldersEndingIn: (suffix) =>
      (byLastName().get(posix.basename(suffix)) ?? []).filter((folder) =>
        `/${folder}`.endsWith(`/${suffix}`),
      ),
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
