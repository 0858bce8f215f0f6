import { refractor, type Syntax } from "refractor/core";
import type { Highlighter, Token } from "./grammars.ts";

type Node = ReturnType<typeof refractor.highlight>["children"][number];

export function highlighterFor(syntax: Syntax): Highlighter {
  refractor.register(syntax);
  return (lines) => {
    const tokens = tokensOf(refractor.highlight(lines.join("\n"), syntax.displayName).children);
    const byLine: Token[][] = [[]];
    for (const { text, kind } of tokens) {
      for (const [index, part] of text.split("\n").entries()) {
        if (index > 0) byLine.push([]);
        if (part) byLine.at(-1)?.push({ text: part, kind });
      }
    }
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
