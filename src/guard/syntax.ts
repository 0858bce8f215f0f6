import { posix } from "node:path";
import type { SgNode } from "@ast-grep/napi";
import { MARKUP_EXTENSIONS, scriptsIn } from "./embedded.ts";
import { assertSmall, assertSmallSource } from "./parse-limits.ts";

export type Language = "script" | "go" | "python" | "java";

/** JavaScript is read as TSX, which covers it, JSX and most type annotations. */
const GRAMMARS = new Map<string, "TypeScript" | "Tsx" | Exclude<Language, "script">>([
  ...[".ts", ".mts", ".cts", ...MARKUP_EXTENSIONS].map((extension) => [extension, "TypeScript"] as const),
  ...[".tsx", ".js", ".jsx", ".mjs", ".cjs"].map((extension) => [extension, "Tsx"] as const),
  [".go", "go"],
  [".py", "python"],
  [".pyi", "python"],
  [".java", "java"],
]);

export function languageOf(path: string): Language | undefined {
  const grammar = GRAMMARS.get(posix.extname(path));
  return grammar === "TypeScript" || grammar === "Tsx" ? "script" : grammar;
}

let parser: Promise<typeof import("@ast-grep/napi")> | undefined;

/** The native parsers load on first use, and all together, since grammars can be registered only once. */
async function loadParser(): Promise<typeof import("@ast-grep/napi")> {
  const [astGrep, go, python, java] = await Promise.all([
    import("@ast-grep/napi"),
    import("@ast-grep/lang-go"),
    import("@ast-grep/lang-python"),
    import("@ast-grep/lang-java"),
  ]);
  astGrep.registerDynamicLanguage({ go: go.default, python: python.default, java: java.default });
  return astGrep;
}

/**
 * The nodes that match `rule`, in a file that `languageOf` knows. A syntax error can swallow the sound statements after
 * it, so each stretch that failed is parsed again in pieces, cut before every line that `restart` matches.
 */
export async function findNodes(
  path: string,
  content: string,
  { rule, restart }: { rule: object; restart: RegExp },
): Promise<{ node: SgNode; line: number }[]> {
  const extension = posix.extname(path);
  assertSmall(content);
  const scripts = MARKUP_EXTENSIONS.includes(extension) ? scriptsIn(path, content) : undefined;
  const text = scripts?.code ?? content;
  const grammar = (!scripts?.hasJsx && GRAMMARS.get(extension)) || "Tsx";
  assertSmallSource(text);
  parser ??= loadParser();
  const { parseAsync } = await parser;
  const search = async (source: string): Promise<SgNode[]> =>
    (await parseAsync(grammar, source)).root().findAll({ rule: { any: [rule, { kind: "ERROR" }] } });

  const nodes = await search(text);
  const found = located(nodes, 0);
  for (const piece of piecesOf(text, nodes.filter(isError), restart)) {
    for (const each of located(await search(piece.text), piece.start)) found.push(each);
  }
  return found.sort((a, b) => a.line - b.line);
}

function isError(node: SgNode): boolean {
  return node.kind() === "ERROR";
}

function located(nodes: SgNode[], start: number): { node: SgNode; line: number }[] {
  return nodes
    .filter((node) => !isError(node))
    .map((node) => ({ node, line: start + node.range().start.line + 1 }));
}

function piecesOf(text: string, errors: SgNode[], restart: RegExp): { start: number; text: string }[] {
  if (errors.length === 0) return [];
  const lines = text.split("\n");
  const starts = lines.flatMap((line, index) => (restart.test(line) ? [index] : []));
  const isBroken = new Uint8Array(lines.length);
  for (const { start, end } of errors.map((error) => error.range()))
    isBroken.fill(1, start.line, end.line + 1);
  return starts.flatMap((start, index) =>
    isBroken[start] ? [{ start, text: `${lines.slice(start, starts[index + 1]).join("\n")}\n` }] : [],
  );
}
