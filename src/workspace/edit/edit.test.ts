import fc from "fast-check";
import { expect, test } from "vitest";
import { openWorkspace, utf16 } from "../../../test/support/workspace.ts";
import { encodeLike, openText, toLf } from "../text.ts";
import { applyEdit } from "./edit.ts";

const bytes = (text: string) => Buffer.from(text);
const latin1 = (text: string) => Buffer.from(text, "latin1");

test("a CRLF file stays CRLF, edited or written whole", async () => {
  const workspace = await openWorkspace({ f: "a\r\nb\r\nc\r\n" });
  const expected = bytes("a\r\nx\r\nb\r\nc\r\n");
  expect(await workspace.edited("f", "a\nb", "a\nx\nb")).toEqual(expected);
  expect(await workspace.edited("f", "a\r\nb", "a\r\nx\r\nb")).toEqual(expected);
  expect(await workspace.edited("f", "a", "a\nx")).toEqual(expected);
  expect((await workspace.prepareWrite("f", "a\nx\nb\nc\n")).after?.bytes).toEqual(expected);
});

test("in a file with mixed line ends, every line keeps its own", async () => {
  const workspace = await openWorkspace({ f: "a\r\nb\nc\r\nd\n" });
  expect(await workspace.edited("f", "a\nb\nc\nd", "a\nB\nc\nx\nd")).toEqual(bytes("a\r\nB\nc\r\nx\r\nd\n"));
  const written = await workspace.prepareWrite("f", "b\nc\nd\ne\n");
  expect(written).toMatchObject({ after: { bytes: bytes("b\nc\r\nd\ne\n") }, additions: 1, deletions: 1 });
});

test("a BOM is hidden from the model and kept in the file", async () => {
  const workspace = await openWorkspace({ f: "\ufeffn=1\n" });
  expect((await workspace.read("f")).text).toBe("1|n=1");
  expect(await workspace.edited("f", "n=1", "n=2")).toEqual(bytes("\ufeffn=2\n"));
  for (const content of ["n=2\n", "\ufeffn=2\n"]) {
    expect((await workspace.prepareWrite("f", content)).after?.bytes).toEqual(bytes("\ufeffn=2\n"));
  }
});

test("UTF-16 is read as text and written back in its own byte order", async () => {
  const workspace = await openWorkspace({ le: utf16("id=1\r\n"), be: utf16("id=1\r\n").swap16() });
  expect((await workspace.read("be")).text).toBe("1|id=1");
  expect(await workspace.edited("le", "1", "😀")).toEqual(utf16("id=😀\r\n"));
  expect(await workspace.edited("be", "1", "2")).toEqual(utf16("id=2\r\n").swap16());
});

test("a legacy file keeps its bytes, and what it cannot hold is refused", async () => {
  const shiftJis = latin1("\x93\xfa\x96\x7b\x8c\xea\x82\xc5\x82\xb7\nn=1\n");
  const workspace = await openWorkspace({ western: latin1("caf\xe9 \x81\nn=1\n"), shiftJis });
  expect((await workspace.read("western")).text).toContain("café");
  expect(await workspace.edited("western", "n=1", "è €")).toEqual(latin1("caf\xe9 \x81\n\xe8 \x80\n"));
  await expect(workspace.edited("western", "n=1", "日本")).rejects.toThrow('"日" cannot be saved');
  expect((await workspace.edited("shiftJis", "n=1", "n=2"))?.subarray(0, 11)).toEqual(
    shiftJis.subarray(0, 11),
  );
  await expect(workspace.edited("shiftJis", "n=1", "é")).rejects.toThrow('"é" cannot be saved');
});

test("a missing final newline and the executable bit survive an edit", async () => {
  const workspace = await openWorkspace({ f: { executable: "k=1\nz=2" } });
  expect(await workspace.prepareEdit("f", { oldText: "k=1", newText: "k=$&" })).toMatchObject({
    after: { bytes: bytes("k=$&\nz=2"), mode: "100755" },
    hunks: [{ oldStart: 1, oldLines: 1, newStart: 1, newLines: 1 }],
  });
});

test("spaces quoted for a tab are refused with the real line and the difference", async () => {
  const workspace = await openWorkspace({ Makefile: "all:\n\techo a\n" });
  await expect(workspace.edited("Makefile", "    echo a", "    echo b")).rejects.toThrow(
    /the file has tabs where it has spaces.*\n2\|\techo a$/,
  );
  expect(await workspace.edited("Makefile", "echo a", "echo b")).toEqual(bytes("all:\n\techo b\n"));
});

test.each([
  ["f(a,  b)\nf(a,\tb)\n", "f(a, b)", /whitespace.*\n1\|f\(a, {2}b\)\n2\|f\(a,\tb\)$/],
  ["x\nx\n", "x", /more than once.*\n1\|x\n2\|x$/],
  ["aaa\n", "aa", /more than once/],
  ["x\n", "", /old text is empty/],
  ["x\n", "\n\n", /Nothing like it/],
  ["x\n", "1|x", /Leave out the line numbers/],
  ["one\nconst port = 80;\n", "const port = 8080;", /nearest lines.*\n2\|const port = 80;/],
])("in %j, the old text %j names no single place and is refused", (text, oldText, message) => {
  expect(() => applyEdit("f", text, { oldText, newText: "y" })).toThrow(message);
});

test("replacing all changes every place, but never past the size limit", () => {
  const edit = { oldText: "x", newText: "y\nz", replaceAll: true };
  expect(applyEdit("f", "x\r\nx\n", edit)).toBe("y\r\nz\r\ny\nz\n");
  expect(() => applyEdit("f", "x".repeat(1e5), { ...edit, newText: "y".repeat(1e5) })).toThrow("10 MB");
});

test("edits build on each other once applied, and not before", async () => {
  const workspace = await openWorkspace({ f: "one\ntwo\n" });
  const first = await workspace.prepareEdit("f", { oldText: "one", newText: "1" });
  expect(await workspace.readText("f")).toBe("one\ntwo\n");
  workspace.apply(first);
  workspace.apply(await workspace.prepareEdit("f", { oldText: "two", newText: "2" }));
  expect(await workspace.readText("f")).toBe("1\n2\n");
});

test("writes that change nothing or would damage the file are refused", async () => {
  const workspace = await openWorkspace({ f: "a\r\n", image: Buffer.from([1, 0, 2]) });
  await expect(workspace.write("f", "a\n")).rejects.toThrow("changes nothing");
  await expect(workspace.edited("f", "a", "a")).rejects.toThrow("changes nothing");
  await expect(workspace.write("f", "\ud83d")).rejects.toThrow("surrogate");
  await expect(workspace.edited("f", "a", "\0")).rejects.toThrow("NUL");
  await expect(workspace.write("image", "text")).rejects.toThrow("binary");
  await expect(workspace.write("big", "é".repeat(6e6))).rejects.toThrow("larger than 10 MB");
});

test("any bytes that open as text encode back to themselves", () => {
  const boms = fc.constantFrom([], [0xff, 0xfe], [0xfe, 0xff], [0xef, 0xbb, 0xbf]);
  const property = fc.property(boms, fc.uint8Array({ min: 9 }), (bom, body) => {
    const original = Buffer.from([...bom, ...body]);
    const file = openText(original);
    fc.pre(file !== undefined);
    expect(file && encodeLike(file, file.raw)).toEqual(original);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test("an edit leaves everything around it as it was", () => {
  const raw = fc.string({ unit: fc.constantFrom("a", "b", "\n", "\r\n") });
  const property = fc.property(raw, raw, raw, raw, (head, middle, tail, newText) => {
    const oldText = `<${toLf(middle)}>`;
    const result = applyEdit("f", `${head}<${middle}>${tail}`, { oldText, newText: `[${newText}]` });
    expect(result.split(/[[\]]/).map((part, index) => (index === 1 ? toLf(part) : part))).toEqual([
      head,
      toLf(newText),
      tail,
    ]);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
