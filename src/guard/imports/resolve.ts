import { posix } from "node:path";
import { type Language, languageOf } from "../syntax.ts";
import { goResolver, javaResolver, pythonResolver } from "./resolve-packages.ts";
import { scriptResolver } from "./resolve-scripts.ts";
import { indexTree, lazy, type Source } from "./tree.ts";

/**
 * The file in the repository that `from` reaches by importing `specifier`, which may not exist yet.
 * A whole package is stood for by one of its files. Undefined for anything outside the repository.
 */
export type Resolver = (from: string, specifier: string) => Promise<string | undefined>;

/** Remembers the workspace as it first sees it, so make a new one after a write. */
export function createResolver(workspace: Source): Resolver {
  const resolvers = lazy((): Record<Language, Resolver> => {
    const tree = indexTree(workspace);
    return {
      script: scriptResolver(tree),
      go: goResolver(tree),
      python: pythonResolver(tree),
      java: javaResolver(tree),
    };
  });
  return async (from, specifier) => {
    const language = languageOf(from);
    const path = language && (await resolvers()[language](from, specifier));
    return path && !path.startsWith("../") && !posix.isAbsolute(path) ? path : undefined;
  };
}
