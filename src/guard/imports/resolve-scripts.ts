import { posix } from "node:path";
import { parse } from "jsonc-parser";
import { z } from "zod";
import { memoised } from "../../protocol/derived.ts";
import { MARKUP_EXTENSIONS } from "../embedded.ts";
import { assertSmallJson } from "../parse-limits.ts";
import { ancestorsOf, type Resolver, type Tree } from "./tree.ts";

const { dirname, extname, join } = posix;

const EXTENSIONS = [
  ".ts",
  ".tsx",
  ".mts",
  ".cts",
  ".d.ts",
  ".js",
  ".jsx",
  ".mjs",
  ".cjs",
  ".json",
  ".vue",
  ".svelte",
];
const MAX_CONFIG_DEPTH = 5;

/** Aliases that frameworks write into a generated tsconfig.json, which is not in the repository. */
const FRAMEWORKS: [config: string, aliases: Record<string, string[]>][] = [
  ["svelte.config", { $lib: ["src/lib"], "$lib/*": ["src/lib/*"] }],
  ["nuxt.config", { "~/*": ["*", "app/*"], "@/*": ["*", "app/*"], "~~/*": ["*"], "@@/*": ["*"] }],
];

/** A field that is malformed is ignored, and the rest of its file still counts. */
const lenient = <Value>(schema: z.ZodType<Value>): z.ZodType<Value | undefined> =>
  schema.optional().catch(undefined);

const Config = z.object({
  extends: lenient(z.union([z.string(), z.array(z.string())])),
  references: lenient(z.array(z.object({ path: z.string() }))),
  compilerOptions: lenient(
    z.object({ baseUrl: lenient(z.string()), paths: lenient(z.record(z.string(), z.array(z.string()))) }),
  ),
});

const Manifest = z.object({
  name: lenient(z.string()),
  main: lenient(z.string()),
  exports: lenient(z.unknown()),
  imports: lenient(z.record(z.string(), z.unknown())),
});

/** What a tsconfig.json says about imports. Folders are from the repository's root. */
interface Aliases {
  baseUrl?: string;
  paths?: { folder: string; targets: Record<string, unknown> };
}

export function scriptResolver(tree: Tree): Resolver {
  const aliasesIn = memoised((config: string) => readAliases(tree, config, new Set(), 0));
  const packages = memoised(() =>
    Promise.all(
      tree
        .named("package.json")
        .map(async (path) => ({ ...(await readJson(tree, path, Manifest)), folder: dirname(path) })),
    ),
  );

  const existing = (path: string): string | undefined => {
    const stem = path.replace(/\.[cm]?jsx?$/, "");
    const files = EXTENSIONS.map((extension) => stem + extension);
    const indexes = EXTENSIONS.map((extension) => join(path, `index${extension}`));
    return [path, ...files, ...indexes].find(tree.has);
  };

  /** The first that exists. Failing that, the first, named as it probably will be. */
  const choose = (paths: string[], from: string): string | undefined => {
    const [first] = paths;
    const found = paths.map(existing).find(Boolean);
    if (found || first === undefined) return found;
    const extension = MARKUP_EXTENSIONS.includes(extname(from)) ? ".ts" : extname(from);
    if (first.endsWith("/") || tree.filesIn(first).length > 0) return join(first, `index${extension}`);
    if (extname(first) === "") return first + extension;
    return extension.includes("ts") ? first.replace(/\.([cm]?)js(x?)$/, ".$1ts$2") : first;
  };

  const aliasesFor = (from: string): Promise<Aliases> | Aliases => {
    const config = ancestorsOf(dirname(from))
      .flatMap((folder) => [join(folder, "tsconfig.json"), join(folder, "jsconfig.json")])
      .find(tree.has);
    return config ? aliasesIn(config) : {};
  };

  const inFramework = (from: string, specifier: string): string[] =>
    FRAMEWORKS.flatMap(([config, aliases]) =>
      mapped(aliases, specifier).flatMap((target) => {
        const root = ancestorsOf(dirname(from)).find((folder) => existing(join(folder, config)));
        return root ? [join(root, target)] : [];
      }),
    );

  const inPackages = async (from: string, specifier: string): Promise<string[]> => {
    const all = await packages();
    if (specifier.startsWith("#")) {
      const own = all.findLast(({ folder }) => ancestorsOf(from).includes(folder));
      const targets = mapped(own?.imports ?? {}, specifier).filter((target) => target.startsWith("./"));
      return targets.map((target) => join(own?.folder ?? ".", target));
    }
    const found = all.find(({ name }) => name && `${specifier}/`.startsWith(`${name}/`));
    if (!found) return [];
    const rest = specifier.slice(found.name?.length);
    const exported = mapped({ ".": found.exports, ...Object(found.exports) }, `.${rest}`);
    // What a manifest names is often built, and so not in the repository. Its source usually is.
    const entries = [
      ...exported,
      ...(rest === "" && found.main ? [found.main] : []),
      `src${rest}`,
      `.${rest}`,
    ];
    const paths = entries.map((entry) => join(found.folder, entry));
    return [...paths.filter(existing), join(found.folder, rest || "index")];
  };

  return async (from, written) => {
    const specifier = written.replace(/\?.*/s, "");
    if (/^\.\.?(?:\/|$)/.test(specifier)) return choose([join(dirname(from), specifier)], from);

    const { baseUrl, paths } = await aliasesFor(from);
    const aliased = mapped(paths?.targets ?? {}, specifier)
      .map((target) => join(baseUrl ?? paths?.folder ?? ".", target))
      .filter((path) => !path.includes("node_modules/"));
    const fromBase = baseUrl === undefined ? [] : [join(baseUrl, specifier)];
    const found = [...aliased, ...fromBase].map(existing).find(Boolean);
    if (found) return found;
    // A catch-all alias also matches every installed package, so it counts only for files that exist.
    const isCatchAll = mapped({ ...paths?.targets, "*": [] }, specifier).length === 0;
    return choose(
      [
        ...(await inPackages(from, specifier)),
        ...(isCatchAll ? [] : aliased),
        ...inFramework(from, specifier),
      ],
      from,
    );
  };
}

async function readAliases(tree: Tree, path: string, seen: Set<string>, depth: number): Promise<Aliases> {
  if (seen.has(path) || depth > MAX_CONFIG_DEPTH) return {};
  seen.add(path);
  const folder = dirname(path);
  const config = await readJson(tree, path, Config);
  // A config that only lists references, as Vite's does, keeps its aliases in one of them.
  const referenced = (config?.references ?? [])
    .map(({ path }) => path)
    .filter((name) => name.endsWith(".json"));
  const aliases: Aliases = {};
  for (const name of [...referenced, ...[config?.extends ?? []].flat()]) {
    const parent = [join(folder, name), join(folder, `${name}.json`)].find(tree.has);
    if (parent) Object.assign(aliases, await readAliases(tree, parent, seen, depth + 1));
  }
  const { baseUrl, paths } = config?.compilerOptions ?? {};
  if (baseUrl !== undefined) aliases.baseUrl = join(folder, baseUrl);
  if (paths) aliases.paths = { folder, targets: paths };
  return aliases;
}

/** Looks a specifier up in `paths`, `exports` or `imports`: the exact key, or else the longest with a star. */
function mapped(table: Record<string, unknown>, specifier: string): string[] {
  if (Object.hasOwn(table, specifier)) return stringsIn(table[specifier]);
  const keys = Object.keys(table).sort((a, b) => b.indexOf("*") - a.indexOf("*"));
  for (const key of keys) {
    const [prefix = "", suffix] = key.split("*");
    if (suffix === undefined || !specifier.startsWith(prefix) || !specifier.endsWith(suffix)) continue;
    const star = specifier.slice(prefix.length, specifier.length - suffix.length);
    return stringsIn(table[key]).map((target) => target.split("*").join(star));
  }
  return [];
}

function stringsIn(value: unknown): string[] {
  if (typeof value === "string") return [value];
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(stringsIn) : [];
}

async function readJson<Value>(
  tree: Tree,
  path: string,
  schema: z.ZodType<Value>,
): Promise<Value | undefined> {
  const text = (await tree.readText(path)) ?? "";
  try {
    assertSmallJson(text);
  } catch {
    // Like a malformed one. A fixture anywhere in the repository must not stop every import from being checked.
    return undefined;
  }
  return schema.safeParse(parse(text)).data;
}
