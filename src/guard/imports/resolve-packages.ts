import { posix } from "node:path";
import { memoised } from "../../protocol/derived.ts";
import { ancestorsOf, nearestFirst, type Resolver, type Tree } from "./tree.ts";

const { basename, dirname, join } = posix;

export function goResolver(tree: Tree): Resolver {
  const modules = memoised(async () => {
    const found = await Promise.all(
      tree.named("go.mod").map(async (path) => {
        const name = (await tree.readText(path))?.match(/^[ \t]*module[ \t]+"?([^\s"]+)/m)?.[1];
        return name ? [{ name, folder: dirname(path) }] : [];
      }),
    );
    return found.flat().sort((a, b) => b.name.length - a.name.length);
  });
  return async (from, specifier) => {
    if (specifier.startsWith(".")) return fileOfPackage(tree, join(dirname(from), specifier), ".go");
    const module = (await modules()).find(({ name }) => `${specifier}/`.startsWith(`${name}/`));
    return module && fileOfPackage(tree, join(module.folder, specifier.slice(module.name.length)), ".go");
  };
}

export function pythonResolver(tree: Tree): Resolver {
  const isPackage = (folder: string): boolean => folder !== "." && tree.has(join(folder, "__init__.py"));
  const moduleAt = (path: string): string | undefined =>
    [`${path}.py`, `${path}.pyi`, join(path, "__init__.py")].find(tree.has);

  /** The last name may be a module or a thing in one. What is missing before it is yet to be written. */
  const within = (root: string, names: string[]): string => {
    const whole = join(root, names.join("/"));
    const parent = join(root, names.slice(0, -1).join("/"));
    if (tree.filesIn(whole).length > 0) return moduleAt(whole) ?? join(whole, "__init__.py");
    if (names.length > 1) return moduleAt(whole) ?? moduleAt(parent) ?? `${whole}.py`;
    return moduleAt(whole) ?? `${whole}.py`;
  };

  return async (from, specifier) => {
    const dots = specifier.match(/^\.*/)?.[0].length ?? 0;
    const names = specifier.slice(dots).split(".");
    if (dots > 0) return within(join(dirname(from), "../".repeat(dots - 1), "."), names);

    // The search path is unknown, so a root is a folder that holds the top name and is no package itself.
    const [top = ""] = names;
    const holders = tree.foldersEndingIn(top);
    const roots = [
      ...ancestorsOf(dirname(from)).flatMap((folder) => [folder, join(folder, "src")]),
      ...nearestFirst(holders.filter(isPackage), from).map(dirname),
    ];
    const holdsTop = (root: string): boolean =>
      moduleAt(join(root, top)) !== undefined ||
      (holders.includes(join(root, top)) &&
        names.some((_, index) => hasPython(tree, join(root, ...names.slice(0, index + 1)))));
    const root = roots.find((folder) => !isPackage(folder) && holdsTop(folder));
    return root && within(root, names);
  };
}

function hasPython(tree: Tree, folder: string): boolean {
  return tree.filesIn(folder).some((path) => path.endsWith(".py"));
}

export function javaResolver(tree: Tree): Resolver {
  return async (from, specifier) => {
    // By convention the package ends where the first class, or the star, begins.
    const names = specifier.split(".");
    const end = names.findIndex((name) => /^[\p{Lu}*]/u.test(name));
    const inPackage = names.slice(0, end);
    const type = names.at(end);
    const fileIn = (folder: string): string =>
      type === "*" ? fileOfPackage(tree, folder, ".java") : join(folder, `${type}.java`);

    const files = nearestFirst(tree.foldersEndingIn(inPackage.join("/")), from).map(fileIn);
    if (files.length > 0) return files.find(tree.has) ?? files[0];
    // A package that is yet to be written counts as ours when its parent holds the importing file.
    const parent = inPackage.length > 2 ? tree.foldersEndingIn(inPackage.slice(0, -1).join("/")) : [];
    const home = parent.find((folder) => from.startsWith(`${folder}/`));
    return home && fileIn(join(home, inPackage.at(-1) ?? ""));
  };
}

function fileOfPackage(tree: Tree, folder: string, extension: string): string {
  const file = tree.filesIn(folder).find((path) => path.endsWith(extension) && !path.endsWith("_test.go"));
  return file ?? join(folder, basename(folder) + extension);
}
