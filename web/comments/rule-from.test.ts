import { expect, it } from "vitest";
import { ruleFrom } from "./rule-from.ts";

const comment = { body: "Use the logger.\nAlways.", path: "src/a.test.ts", side: "new" as const };

it("forbids the first line that a suggestion does not keep, as it is written, in files of its type", () => {
  const lineText = "\n  if (a) {\n    console.log(a[0] + 1);";

  expect(ruleFrom({ ...comment, lineText, suggestion: "if (a) {\n  log(a);\n" })).toEqual({
    name: "Use the logger.",
    files: "*.ts",
    forbid: String.raw`console\.log\(a\[0\] \+ 1\);`,
    message: comment.body,
  });
});

it("forbids nothing for a comment on removed lines, and covers every file for a name with no ending", () => {
  expect(ruleFrom({ ...comment, path: "a/.npmrc", side: "old", lineText: "x" })).toMatchObject({
    files: "",
    forbid: "",
  });
});
