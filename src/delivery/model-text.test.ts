import { expect, test } from "vitest";
import { GAP } from "./markdown.ts";
import { forReaders, inertMarkdown, inertText } from "./model-text.ts";

test.each([
  "<think>Hm.\n\n```\n</x>\n```\n</think>\nDone.",
  "<Thinking>Hm, `a`.</Thinking>Done.",
  "Hm.\n</think>\n\nDone.",
  "Hm.</think>Done.",
  "Done.\n<think>Cut o",
  "[THINK]Hm.[/THINK]Done.",
  "<|channel|>analysis<|message|>Hm.<|end|><|start|>assistant<|channel|>final<|message|>Done.<|return|>",
  'Done.<tool_call>{"name": "a"}</tool_call>',
  'Done.</summary>\n<parameter name="assumptions">[]</parameter>',
  "Done.<｜tool▁calls▁begin｜>a",
  "<!-- Say what\n`changed`. -->\nDone.",
])("readers get only the answer of %j", (text) => {
  expect(forReaders(text)).toBe("Done.");
});

test.each([
  "Drops `<think>a</think>` and `<!-- b -->`.",
  "```html\n<!-- Kept -->\n```",
  "Drops the <think> tag.",
  "Drops the </think> tag.",
])("%j only talks about markup, and stays", (text) => {
  expect(forReaders(text)).toBe(text);
});

test.each([
  ["Closes #1", "Closes (#1)"],
  ["FIXED: acme/widgets#1", "FIXED: (acme/widgets#1)"],
  ["**Resolves** issue #12, #13 and #14", "**Resolves** issue (#12, #13 and #14)"],
  ["fixes https://example.com/a/b/-/issues/1.", "fixes (https://example.com/a/b/-/issues/1)."],
  ["Fixes #123", "Fixes (#123)"],
  ["Reopens !4, implements GH-5", "Reopens (!4), implements (GH-5)"],
  [
    "[skip ci] [CI SKIP] [no ci] [skip actions] [ci-skip]",
    "[^skip ci] [^CI SKIP] [^no ci] [^skip actions] [^ci-skip]",
  ],
  ["`[skip ci]` ***NO_CI***", "`[^skip ci]` ***^NO_CI***"],
  ["skip-checks:true", "skip^-checks:true"],
  ["Co-authored-by: Ada", "Co-authored-^by: Ada"],
  ["@ada, (@acme/team) _@all_", "@^ada, (@^acme/team) _@^all_"],
])("%j gives no order", (text, inert) => {
  for (const defuse of [inertText, inertMarkdown])
    expect(defuse(text, "Fix #12").replaceAll(GAP, "^")).toBe(inert);
});

test.each(["Closes #12", "See #1, the prefix #2", "ada@example.com", "a[skip]", "/usr/bin/env node"])(
  "%j stays",
  (text) => {
    expect([inertText(text, "Fix #12"), inertMarkdown(text, "Fix #12")]).toEqual([text, text]);
  },
);

test("in Markdown, code mentions nobody, and a line is no bot's command", () => {
  expect(inertMarkdown("`@types/node`\n/lgtm", "")).toBe("`@types/node`\n\\/lgtm");
});

test("a sentence that names a parameter tag is kept whole", () => {
  const text = 'Renamed <parameter name="size"> in the XML. The tests follow.';
  expect(forReaders(text)).toBe(text);
});

test("what a task only quotes, such as a log, closes no issue", () => {
  const task = "Fix #12\n- (CI) — The end of the log:\n  > HEAD is now at 1a2b3c4 Fixes #5";
  expect(inertMarkdown("Fixes #5. Fixes #12.", task)).toBe("Fixes (#5). Fixes #12.");
});
