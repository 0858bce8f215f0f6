import { expect, test } from "vitest";
import { asTyped, pathsIn } from "./typed-paths.ts";

test.each([
  ["a.ts, docs/,b c.md ,,\n*.sql,", ["a.ts", "docs/", "b c.md", "*.sql"]],
  ["src/*.{ts,tsx}, {a,{b,c}}/d", ["src/*.{ts,tsx}", "{a,{b,c}}/d"]],
  ["v[1,2].md, app/[id]/a.ts, app/[id]/b.ts", ["v[1,2].md", "app/[id]/a.ts", "app/[id]/b.ts"]],
  ["a}, b\\{, c{d,\ne", ["a}", "b\\{", "c{d,", "e"]],
  ["Smith\\, J.pdf, b", ["Smith, J.pdf", "b"]],
])("%j names %j, which can each be typed again", (text, paths) => {
  expect(pathsIn(text)).toEqual(paths);
  expect(pathsIn(paths.map(asTyped).join("\n"))).toEqual(paths);
});
