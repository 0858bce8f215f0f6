import { refractor, type Syntax } from "refractor/core";
import type { Highlighter, Token } from "./grammars.ts";

type Node = ReturnType<typeof refractor.highlight>["children"][number];

/** An edit leaves most of its file's blocks as they were. */
const recent = new Map<string, Token[][]>();
const BLOCKS_KEPT = 300;

export function highlighterFor(syntax: Syntax): Highlighter {
  refractor.register(syntax);
  return (lines) => {
    const code = lines.join("\n");
    const key = `${syntax.displayName}\n${code}`;
    const known = recent.get(key);
    if (known) return known;
    const tokens = tokensOf(refractor.highlight(code, syntax.displayName).children);
    const byLine: Token[][] = [[]];
    for (const { text, kind } of tokens) {
      for (const [index, part] of text.split("\n").entries()) {
        if (index > 0) byLine.push([]);
        if (part) byLine.at(-1)?.push({ text: part, kind });
      }
    }
    if (recent.size >= BLOCKS_KEPT) recent.clear();
    recent.set(key, byLine);
    return byLine;
  };
}

/** Flattens nested tokens. Their classes read `token`, then the kind, then its aliases. */
function tokensOf(nodes: readonly Node[], kind?: string): Token[] {
  return nodes.flatMap((node) => {
    if (node.type === "text") return [{ text: node.value, kind }];
    if (node.type !== "element") return [];
    const classes = node.properties.className;
    return tokensOf(node.children, Array.isArray(classes) ? classes.slice(1).join(" ") : kind);
  });
}
