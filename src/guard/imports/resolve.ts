import { posix } from "node:path";
import { memoised } from "../../protocol/derived.ts";
import { type Language, languageOf } from "../syntax.ts";
import { goResolver, javaResolver, pythonResolver } from "./resolve-packages.ts";
import { scriptResolver } from "./resolve-scripts.ts";
import { indexTree, type Resolver, type Source } from "./tree.ts";

/** Remembers the workspace as it first sees it, so make a new one after a write. */
export function createResolver(workspace: Source): Resolver {
  const resolvers = memoised((): Record<Language, Resolver> => {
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
