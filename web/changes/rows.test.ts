import { expect, test } from "vitest";
import { filesOf } from "../../src/protocol/run/changes.ts";
import { renderDiff } from "../../src/workspace/diff.ts";
import { bytesOf, editsOf } from "../../test/support/history.ts";
import type { Draft } from "../comments/drafts.ts";
import { runEntry } from "./entries.ts";
import { type FileView, rowsOf } from "./rows.ts";
import { shownOf } from "./shown.ts";

const START = "a b c d e f g h i j k l m n o p";

function layout(versions: string[], drafts: Partial<Draft>[] = [], view: Partial<FileView> = {}): string {
  const diff = renderDiff(bytesOf(START), bytesOf(versions.at(-1)), { full: true, context: true });
  const writes = editsOf(START, ...versions);
  const open = drafts.map(
    (draft): Draft => ({ writeId: "w1", side: "new", line: 1, lineText: "", ...draft }),
  );
  return filesOf(writes)
    .map(runEntry)
    .flatMap((entry) => {
      const file = {
        entry,
        url: "",
        shown: shownOf(entry, diff),
        isCurrent: true,
        isFolded: false,
        isSplit: false,
      };
      return rowsOf({ ...file, comments: [], drafts: open, opened: [], ...view }, writes);
    })
    .flatMap((row) => {
      if (row.kind === "line") return row.lines.map((line) => line?.text ?? "_").join("|");
      if (row.kind === "gap") return `(${row.stretch.join("-")})`;
      return row.kind === "draft" ? `<${row.quote?.reason ?? "here"}>` : [];
    })
    .join(" ");
}

test("gaps hold the unchanged lines before, between and after the changes, less those that were opened", () => {
  const versions = [START.replace("e", "E E").replace("p", "P")];
  expect(layout(versions)).toBe("(1-1) b c d e E E f g h (9-12) m n o p P");
  expect(layout(versions, [], { opened: [[9, 10]] })).toBe("(1-1) b c d e E E f g h i j (11-12) m n o p P");
  expect(layout([START.slice(2)])).toBe("a b c d (5-16)");
});

test("a split diff pairs each change's removed lines with its added ones", () => {
  const rows = layout([START.replace("a b", "A").replace("d", "D E")], [{ side: "old", line: 2 }], {
    isSplit: true,
  });
  expect(rows).toBe("a|A b|_ <here> c|c d|D _|E e|e f|f g|g (8-16)");
});

test("an edited line is paired with what it became, past lines that were put in or taken out before it", () => {
  const split = { isSplit: true };
  expect(layout([START.replace("a", "x aa")], [], split)).toMatch(/^_\|x a\|aa b\|b/);
  expect(layout([START.replace("a b", "bb")], [], split)).toMatch(/^a\|_ b\|bb c\|c/);
});

test("a removed line and the added line with its number each keep their own comment", () => {
  expect(layout([START.replace("a", "A")], [{ side: "new" }, { side: "old" }])).toBe(
    "a <here> A <here> b c d (5-16)",
  );
});

test("a comment outside the changes brings its lines into sight", () => {
  expect(layout([START.replace("a", "A")], [{ line: 11 }, { line: 4 }])).toBe(
    "a A b c d <here> (5-7) h i j k <here> l m n (15-16)",
  );
});

test("a comment whose line was rewritten is quoted under the rewrite, also when the edits cancel out", () => {
  expect(layout([`X ${START}`, `Y ${START}`], [{}])).toBe("Y <outdated> a b c (4-16)");
  expect(layout([`X ${START}`, START], [{}])).toBe("a <outdated> b c d (5-16)");
});

test("a comment on a write that the diff does not cover yet is left out", () => {
  expect(layout([`X ${START}`], [{ writeId: "w2" }])).toBe("X a b c (4-16)");
});

test("a range is under its last line", () => {
  expect(layout([START.replace("a", "A")], [{ line: 1, endLine: 3 }])).toBe("a A b c <range> d (5-16)");
});
