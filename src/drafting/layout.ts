import { posix } from "node:path";
import { escapeGlob } from "../architecture/path-pattern.ts";
import { foldersAbove, joinPath, splitPath } from "../git/paths.ts";
import { groupBy } from "../protocol/derived.ts";
import { relativeTo } from "../workspace/paths.ts";
import { type Manifest, shortName } from "./manifests.ts";
import { isTest } from "./sources.ts";

/** Folders that a language's convention puts around the real parts. */
const WRAPPERS = new Set("src lib main java kotlin scala cmd internal pkg apps packages services".split(" "));
const MAX_DEPTH = 12;

/** A future element, and the source files in it. */
export interface Part {
  name: string;
  paths: string[];
  files: string[];
}

export interface Container extends Part {
  manifest?: Manifest;
  components: Part[];
}

/**
 * Each package is a container. A repository's own package.json tends to cover several programs (a server,
 * a page, scripts), so there, as with no manifest, each top-level folder is one. The largest come first.
 */
export function findContainers(files: string[], manifests: Map<string, Manifest>): Container[] {
  const byPackage = groupBy(files, (path) => [
    foldersAbove(path).findLast((each) => manifests.has(each)) ?? "",
  ]);
  const containers = [...byPackage].flatMap(([folder, own]) => {
    const manifest = manifests.get(folder);
    if (manifest && (folder !== "" || manifest.file !== "package.json"))
      return [containerAt(folder, own, manifest)];
    const folders = [...subfoldersOf("", own)].map(([top, inside]) => containerAt(top, inside));
    return folders.length === 0 && byPackage.size === 1 ? [containerAt("", own)] : folders;
  });
  return containers.sort(bySize);
}

export function bySize(a: Part, b: Part): number {
  return b.files.length - a.files.length;
}

function containerAt(folder: string, files: string[], manifest?: Manifest): Container {
  const part = partAt(folder, files);
  const product = files.filter((path) => !isTest(path));
  const components = componentsIn(folder, product, product.length, 0);
  return {
    ...part,
    name: (manifest && shortName(manifest)) || part.name || "application",
    manifest,
    // A lone component would only repeat its container.
    components: components.length > 1 ? components : [],
  };
}

/** The subfolders, looking through those that only wrap others: src, com/acme, or a Python package's top. */
function componentsIn(folder: string, files: string[], total: number, depth: number): Part[] {
  return [...subfoldersOf(folder, files)].flatMap(([subfolder, inside]) => {
    const below = [...subfoldersOf(subfolder, inside).values()];
    const isWrapper =
      (below.length > 0 && WRAPPERS.has(splitPath(subfolder).name)) ||
      below[0]?.length === inside.length ||
      (below.length > 1 && inside.length >= (total * 2) / 3);
    return isWrapper && depth < MAX_DEPTH
      ? componentsIn(subfolder, inside, total, depth + 1)
      : [partAt(subfolder, inside)];
  });
}

function partAt(folder: string, files: string[]): Part {
  const { name } = splitPath(folder);
  if (folder !== "") return { name, paths: [`${escapeGlob(folder)}/**`], files };
  // Not "**": every run would then lease this element by touching the README.
  const globOf = (path: string): string =>
    path.includes("/") ? `${escapeGlob(path.slice(0, path.indexOf("/")))}/**` : `/*${posix.extname(path)}`;
  return { name, paths: [...new Set(files.map(globOf))], files };
}

function subfoldersOf(folder: string, files: string[]): Map<string, string[]> {
  return groupBy(files, (path) => {
    const [name = "", inside] = relativeTo(folder, path).split("/", 2);
    return inside === undefined ? [] : [joinPath(folder, name)];
  });
}
