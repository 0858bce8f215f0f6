import { expect, test } from "vitest";
import { renderDiff } from "../../src/workspace/diff.ts";
import { fileTypeOf, type Highlighter, loadHighlighter } from "./grammars.ts";
import { painterOf } from "./paint.ts";

const typescript = await loadHighlighter("ts");
const diffOf = (before: string, after: string) =>
  renderDiff(Buffer.from(before), Buffer.from(after), { full: true });

function painted(before: string, after: string) {
  const diff = diffOf(before, after);
  return diff.sections.flat().map(painterOf(diff, typescript));
}

const marked = (before: string, after: string) =>
  painted(before, after).map((spans) =>
    spans.map(({ text, changed }) => (changed ? `[${text}]` : text)).join(""),
  );

test("the words that differ are emphasised on both sides, inside a token too", () => {
  expect(marked('run("npm run build");', 'run("npm run test");')).toEqual([
    'run("npm run [build]");',
    'run("npm run [test]");',
  ]);
});

test("a line that was replaced outright has no emphasis", () => {
  expect(marked("const port = 80;", "await listen(server);")).toEqual([
    "const port = 80;",
    "await listen(server);",
  ]);
});

test("each side is highlighted as its own code, across lines", () => {
  const kinds = painted("/*\nreturn\n*/\n", "return\n").map(([span]) => span?.kind);
  expect(kinds).toEqual(["comment", "keyword", "comment"]);
});

test("a grammar sees only the block that is asked for, once, and never a huge line", () => {
  const calls: number[] = [];
  const counting: Highlighter = (lines) => {
    calls.push(lines.join("\n").length);
    return lines.map((text) => [{ text }]);
  };
  const huge = "x".repeat(1_000_000);
  const diff = diffOf("", `${huge}\n${"let count = 1;\n".repeat(30_000)}`);
  const spans = diff.sections.flat().slice(0, 50).map(painterOf(diff, counting));
  expect(spans[0]?.[0]?.text === huge).toBe(true);
  expect(calls).toHaveLength(1);
  expect(calls[0]).toBeLessThan(32_000);
});

test("a grammar is chosen by extension or by name, and an unknown file has none", async () => {
  expect(["src/App.TSX", "v1.2/Makefile"].map(fileTypeOf)).toEqual(["tsx", "makefile"]);
  expect(await loadHighlighter(fileTypeOf("LICENSE"))).toBeNull();
});
