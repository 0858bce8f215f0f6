import { expect, test } from "vitest";
import { renderDiff } from "../../src/workspace/diff.ts";
import { bytesOf, editsOf } from "../../test/support/history.ts";
import type { Draft } from "../comments/drafts.ts";
import { rowsOf } from "./rows.ts";

const START = "a b c d e f g h i j k l m n o p";

function layout(versions: string[], ...drafts: Partial<Draft>[]): string {
  const diff = renderDiff(bytesOf(START), bytesOf(versions.at(-1)), { full: true });
  const shown = { diff, writes: editsOf(START, ...versions) };
  const open = drafts.map(
    (draft): Draft => ({ writeId: "w1", side: "new", line: 1, lineText: "", ...draft }),
  );
  return rowsOf(shown, shown.writes, [], open)
    .flatMap((row) => {
      if (row.kind === "line") return row.line.text;
      if (row.kind === "gap") return `(${row.lines})`;
      return row.kind === "draft" ? `<${row.quote?.reason ?? "here"}>` : [];
    })
    .join(" ");
}

test("gaps count the unchanged lines before each section", () => {
  expect(layout([START.replace("e", "E").replace("p", "P")])).toBe("(1) b c d e E f g h (4) m n o p P");
});

test("a removed line and the added line with its number each keep their own comment", () => {
  expect(layout([START.replace("a", "A")], { side: "new" }, { side: "old" })).toBe("a <here> A <here> b c d");
});

test("a comment outside the sections is quoted where its line would be", () => {
  const rows = layout([START.replace("h", "H")], { line: 16 }, { line: 11 }, { line: 1 });
  expect(rows).toBe("(4) <hidden> e f g h H i j k <here> <hidden>");
});

test("a comment whose line was rewritten is quoted under the rewrite", () => {
  expect(layout([`X ${START}`, `Y ${START}`], {})).toBe("Y <outdated> a b c");
});

test("a comment is still shown when the edits cancel out", () => {
  expect(layout([`X ${START}`, START], {})).toBe("<outdated>");
});

test("a comment on a write that the diff does not cover yet is left out", () => {
  expect(layout([`X ${START}`], { writeId: "w2" })).toBe("X a b c");
});

test("a range is under its last line", () => {
  expect(layout([START.replace("a", "A")], { line: 1, endLine: 3 })).toBe("a A b c <range> d");
});
