import { type ParseError, parseTree } from "jsonc-parser";
import { parse as parseToml, TomlError } from "smol-toml";
import { Problem } from "../protocol/problem.ts";
import { say } from "./messages.ts";
import { assertSmall, assertSmallJson, PARSE_LIMITS } from "./parse-limits.ts";
import { lineFinder } from "./rules/rule-type.ts";

interface Declared {
  name: string;
  line?: number;
}

type Dependency = Declared & { registry: "npm" | "go" | "pypi" };

const MANIFESTS: [RegExp, Dependency["registry"], (text: string) => Declared[]][] = [
  [/(?:^|\/)package\.json$/, "npm", inPackageJson],
  [/(?:^|\/)go\.mod$/, "go", inGoMod],
  [/(?:^|\/)pyproject\.toml$/, "pypi", inPyproject],
  [/requirements(?:[^/]*|\/[^/]+)\.(?:txt|in)$/, "pypi", inRequirements],
];

/** The packages that a manifest names, each once. Empty for any other file. */
export function dependenciesOf(path: string, text: string): Dependency[] {
  const manifest = MANIFESTS.find(([shape]) => shape.test(path));
  if (!manifest || text.trim() === "") return [];
  assertSmall(text);
  const [, registry, read] = manifest;
  return [...new Map(read(text).map((each) => [each.name, { ...each, registry }])).values()];
}

/** PyPI takes no notice of case, and treats - _ and . alike. */
export function pythonName(name: string): string {
  return name.toLowerCase().replace(/[-_.]+/g, "-");
}

function notValid(format: string, line: number): Problem {
  return new Problem("invalid", say("finding.unchecked.syntax", { format, line }));
}

function inPackageJson(text: string): Declared[] {
  assertSmallJson(text);
  const errors: ParseError[] = [];
  const root = parseTree(text, errors);
  const lineAt = lineFinder(text);
  if (errors[0]) throw notValid("JSON", lineAt(errors[0].offset));
  return (root?.children ?? []).flatMap(({ children: [section, entries] = [] }) => {
    if (!/^(?:d|devD|peerD|optionalD)ependencies$/.test(section?.value)) return [];
    return (entries?.children ?? []).flatMap(({ children: [key, version] = [], offset }) => {
      // "alias": "npm:real@1" installs the real one.
      const real = String(version?.value).match(/^npm:(@?[^@]+)/)?.[1];
      return key ? [{ name: real ?? String(key.value), line: lineAt(offset) }] : [];
    });
  });
}

function inGoMod(text: string): Declared[] {
  let block: string | undefined;
  return text.split("\n").flatMap((content, index) => {
    const words: string[] = content.split("//", 1)[0]?.match(/=>|[()]|[^\s()"`]+/g) ?? [];
    const [directive, ...rest] = block ? [block, ...words] : words;
    if (rest[0] === "(") block = directive;
    if (rest.includes(")")) block = undefined;
    const entry = rest.filter((word) => word !== "(" && word !== ")");
    const replacement = directive === "replace" ? entry[entry.indexOf("=>") + 1] : undefined;
    const name = directive === "require" ? entry[0] : replacement;
    return name && !/^[./]/.test(name) ? [{ name, line: index + 1 }] : [];
  });
}

function inRequirements(text: string): Declared[] {
  return text.split("\n").flatMap((content, index) => {
    const name = requirementName(content.trim().replace(/^(?:-e|--editable)[\s=]*/, ""));
    return name ? [{ name, line: index + 1 }] : [];
  });
}

/** A bare address has no name, so it stands for itself and is on no allow list. Options and paths give none. */
function requirementName(requirement: string): string | undefined {
  const address = requirement.match(/^[\w+]+:\/\/\S+/)?.[0];
  const name = address ? address.match(/[#&]egg=([\w.-]+)/)?.[1] : requirement.match(/^\w[\w.-]*/)?.[0];
  return name ? pythonName(name) : address?.replace(/\/\/[^/]*@/, "//");
}

const REQUIREMENT_LISTS = [
  "project.dependencies",
  "project.optional-dependencies.*",
  "dependency-groups.*",
  "build-system.requires",
  "tool.uv.dev-dependencies",
  "tool.pdm.dev-dependencies.*",
  "tool.hatch.envs.*.dependencies",
];
const POETRY_TABLES = [
  "tool.poetry.dependencies",
  "tool.poetry.dev-dependencies",
  "tool.poetry.group.*.dependencies",
];

function inPyproject(text: string): Declared[] {
  const document = readToml(text);
  const at = (path: string): unknown[] => path.split(".").reduce(descend, [document]);
  const requirements = [
    ...REQUIREMENT_LISTS.flatMap(at).flat(),
    ...POETRY_TABLES.flatMap(at).flatMap((table) => Object.keys(Object(table))),
  ];
  // The parser keeps no positions, so a package's line is the first on which an entry starts with its name.
  const lines = new Map<string, number>();
  const lineAt = lineFinder(text);
  for (const { 1: word = "", index } of text.matchAll(/(?:^|["'])(\w[\w.-]*)/gm)) {
    if (!lines.has(pythonName(word))) lines.set(pythonName(word), lineAt(index));
  }
  return requirements.flatMap((requirement) => {
    const name = typeof requirement === "string" && requirementName(requirement.trim());
    return name && name !== "python" ? [{ name, line: lines.get(name) }] : [];
  });
}

function descend(tables: unknown[], key: string): unknown[] {
  return tables.flatMap((table) => (key === "*" ? Object.values(Object(table)) : [Object(table)[key]]));
}

function readToml(text: string): unknown {
  try {
    return parseToml(text, { maxDepth: PARSE_LIMITS.dataDepth });
  } catch (error) {
    // The parser's own message quotes the file.
    if (error instanceof TomlError) throw notValid("TOML", error.line);
    throw error;
  }
}
