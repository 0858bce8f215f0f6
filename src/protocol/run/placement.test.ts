import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { bytesOf, editsOf, history, sightingOf } from "../../../test/support/history.ts";
import { renderDiff } from "../../workspace/diff.ts";
import type { Anchor } from "../api/commands.ts";
import { anchorInWholeChange, placeInDiff } from "./placement.ts";
import type { Write } from "./writes.ts";

const on = (writeId: string, line: number, side: Anchor["side"] = "new") => ({ writeId, side, line });
const at = (line: number, side = "new") => ({ side, line, endLine: line, outdated: false });
const near = (line: number) => ({ side: "new", line, endLine: line, outdated: true });

/** In the diff of one write, or else in the whole change. */
function placeComment(anchor: ReturnType<typeof on>, writes: Write[], shownId?: string) {
  const shown = writes.findLast(({ id, blocked }) => (shownId ? id === shownId : !blocked));
  return shown && placeInDiff(sightingOf(writes, anchor), writes, shown, shownId ? writes.indexOf(shown) : 0);
}

describe("a comment on the added line X of `a X c`, in the whole change", () => {
  test.each([
    ["moves down when a line is inserted just above", "a n X c", at(3)],
    ["stays when a line is inserted just below", "a X n c", at(2)],
    ["moves up when the line just above is removed", "X c", at(1)],
    ["stays when the line just below is removed", "a X", at(2)],
    ["stays when both its neighbours are replaced", "m X n", at(2)],
    ["is outdated, on the replacement, when its line is changed", "a Y c", near(2)],
    ["is outdated, on the first replacement, when its line becomes two", "a Y Z c", near(2)],
    ["is outdated, on the last replacement, when its block shrinks", "Y c", near(1)],
    ["is outdated, above the gap, when its line is removed", "a c", near(1)],
    ["is outdated, on line 1, when the file is emptied", "", near(1)],
  ])("%s", (_name, next, place) => {
    expect(placeComment(on("w1", 2), editsOf("a c", "a X c", next))).toEqual(place);
  });

  test("adds up the shifts of several hunks and several writes", () => {
    const writes = editsOf("a b c", "a b X c", "m a n b X c", "o m a n b X");
    expect(placeComment(on("w1", 3), writes)).toEqual(at(6));
  });

  test("stays inside a file that is emptied and written again", () => {
    expect(placeComment(on("w1", 2), editsOf("a c", "a X c", "", "n"))).toEqual(near(1));
  });

  test("goes on following the replacement once it is outdated", () => {
    expect(placeComment(on("w1", 2), editsOf("a c", "a X c", "a Y c", "n a Y c"))).toEqual(near(3));
  });
});

describe("a comment on a line that was there at the start", () => {
  test("shows on the removed line of the whole change, by its number at the start", () => {
    expect(placeComment(on("w2", 3, "old"), editsOf("a b c", "n a b c", "n a c"))).toEqual(at(2, "old"));
  });

  test("moves to the old side when a later write removes the line", () => {
    const writes = editsOf("a b c", "n a b c", "n a c");
    expect(placeComment(on("w1", 3), writes)).toEqual(at(2, "old"));
    expect(placeComment(on("w1", 3), writes, "w2")).toEqual(at(3, "old"));
  });

  test("moves to the old side when the file is deleted", () => {
    const writes = history({ file: "a b" }).write("file", "n a b").delete("file").writes();
    expect(placeComment(on("w1", 3), writes)).toEqual(at(2, "old"));
  });

  test("moves to the new side when it was made on the old number of an unchanged line", () => {
    expect(placeComment(on("w1", 1, "old"), editsOf("a", "n a"))).toEqual(at(2));
  });
});

describe("a comment, in the diff of one write", () => {
  const writes = editsOf("a", "a b", "a b X", "a b Y", "n a b Y");

  test("is where it was made on its own write, whatever came later", () => {
    expect(placeComment(on("w2", 3), writes, "w2")).toEqual(at(3));
    expect(placeComment(on("w3", 3, "old"), writes, "w3")).toEqual(at(3, "old"));
  });

  test("is absent from earlier writes", () => {
    expect(placeComment(on("w2", 3), writes, "w1")).toBeUndefined();
  });

  test("is on the removed line of the write that changed it, and outdated after that", () => {
    expect(placeComment(on("w2", 3), writes, "w3")).toEqual(at(3, "old"));
    expect(placeComment(on("w2", 3), writes, "w4")).toEqual(near(4));
  });

  test("is absent when its write belongs to another file", () => {
    expect(placeComment(on("other", 1), writes)).toBeUndefined();
  });
});

describe("writes that change no line", () => {
  test("a blocked write moves no comment and shows none", () => {
    const writes = history().write("file", "a").block("file", "n a").writes();
    expect(placeComment(on("w1", 1), writes)).toEqual(at(1));
    expect(placeComment(on("w1", 1), writes, "w2")).toBeUndefined();
    expect(placeComment(on("w2", 1), writes)).toBeUndefined();
  });

  test("a comment follows its file through a move", () => {
    const writes = history().write("old", "a").move("old", "new").write("new", "n a").writes();
    expect(placeComment(on("w1", 1), writes)).toEqual(at(2));
  });
});

describe("a line of the whole change", () => {
  const writes = history({ file: "a b c" })
    .write("file", "n a b c")
    .write("file", "n a c")
    .block("file", "z")
    .writes();

  test("belongs to the last accepted write when it is in the file now", () => {
    expect(anchorInWholeChange(writes, "new", 1)).toEqual(on("w2", 1));
    expect(anchorInWholeChange(writes, "old", 1)).toEqual(on("w2", 2));
  });

  test("belongs to the write that removed it, by its number then", () => {
    expect(anchorInWholeChange(writes, "old", 2)).toEqual(on("w2", 3, "old"));
  });

  test("belongs to nothing when every write was blocked", () => {
    expect(anchorInWholeChange(history().block("file", "a").writes(), "new", 1)).toBeUndefined();
  });
});

describe("over random edits", () => {
  const options = { seed: 6, numRuns: 300 };
  const lineOf = (words: string | undefined, line: number) => words?.split(" ")[line - 1];
  const numbersOf = (words = "") => (words ? words.split(" ").map((_word, index) => index + 1) : []);

  /** Few different lines, so that they repeat and a diff has a choice of which to match. */
  const content = fc.array(fc.constantFrom(..."abcde"), { maxLength: 9 }).map((words) => words.join(" "));
  const repetitive = fc.array(content, { minLength: 2, maxLength: 6 });

  /** Every line is unique and lives for one stretch of versions, so there is one right answer. */
  const unique = fc
    .array(fc.tuple(fc.nat(4), fc.nat(4)), { maxLength: 14 })
    .map((lives) =>
      [0, 1, 2, 3, 4].map((version) =>
        lives
          .flatMap(([a, b], id) => (Math.min(a, b) <= version && version <= Math.max(a, b) ? [`l${id}`] : []))
          .join(" "),
      ),
    );

  /** Every possible comment, in every diff that shows it, with the two sides of that diff. */
  function* placements(versions: string[]) {
    const writes = editsOf(versions[0] ?? "", ...versions.slice(1));
    for (const [own, { id }] of writes.entries()) {
      const views = writes.map((write, index) => ({
        id: write.id,
        old: versions[index],
        new: versions[index + 1],
      }));
      const whole = { id: undefined, old: versions[0], new: versions.at(-1) };
      for (const side of ["old", "new"] as const) {
        const words = views[own]?.[side];
        for (const line of numbersOf(words)) {
          for (const view of [...views.slice(own), whole]) {
            yield {
              text: lineOf(words, line),
              view,
              place: placeComment(on(id, line, side), writes, view.id),
            };
          }
        }
      }
    }
  }

  test("a comment is always placed, on a line that reads as its own unless it is outdated", () => {
    const property = fc.property(repetitive, (versions) => {
      for (const { text, view, place } of placements(versions)) {
        if (!place) return false;
        const lastLine = Math.max(1, numbersOf(view.new).length);
        const isRight = place.outdated
          ? place.line >= 1 && place.line <= lastLine
          : lineOf(view[place.side], place.line) === text;
        if (!isRight) return false;
      }
      return true;
    });
    expect(() => fc.assert(property, options)).not.toThrow();
  });

  test("a comment is outdated exactly when neither side of the diff has its line", () => {
    const property = fc.property(unique, (versions) =>
      [...placements(versions)].every(
        ({ text = "", view, place }) =>
          place?.outdated === !`${view.old} ${view.new}`.split(" ").includes(text),
      ),
    );
    expect(() => fc.assert(property, options)).not.toThrow();
  });

  test("a comment begun on a line of the whole change quotes that line and shows on one that reads the same", () => {
    const property = fc.property(fc.oneof(repetitive, unique), ([start = "", ...later]) => {
      const writes = editsOf(start, ...later);
      const ends = { old: start, new: later.at(-1) };
      const { sections } = renderDiff(bytesOf(ends.old), bytesOf(ends.new), { full: true });
      for (const { oldLine = 0, newLine, text } of sections.flat()) {
        const anchor = anchorInWholeChange(writes, newLine ? "new" : "old", newLine ?? oldLine);
        const write = writes.find(({ id }) => id === anchor?.writeId);
        const place = anchor && placeComment(anchor, writes);
        if (!anchor || !place) return expect.unreachable();
        expect(lineOf(write?.[anchor.side === "new" ? "after" : "before"]?.hash, anchor.line)).toBe(text);
        expect([place.outdated, lineOf(ends[place.side], place.line)]).toEqual([false, text]);
      }
    });
    fc.assert(property, options);
  });
});
