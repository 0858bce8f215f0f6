import { expect, test } from "vitest";
import { NO_MODEL, ruleOf } from "../../test/support/guard.ts";
import { escapeGlob } from "../architecture/path-pattern.ts";
import { importsOf } from "./imports/parse.ts";
import { dependenciesOf } from "./manifests.ts";
import { flawsInChange } from "./validate.ts";

const model = { ...NO_MODEL, elements: [{ id: "buyer", name: "Buyer", kind: "person" }] };
const codesOf = (fields, saved?) =>
  flawsInChange({ rules: [ruleOf(fields)] }, model, saved).map(({ message }) => message.code);
const glob = (entry) => ({ type: "protected_path", files: [entry] });
const expression = (entry) => ({ type: "pattern", forbid: [entry] });
const denying = (entry) => ({ type: "dependencies", deny: [entry] });

test.each([
  [
    "entry.control",
    [
      expression("\bTODO\b"),
      glob("src\new"),
      glob("a\tb"),
      denying("a\u0007b"),
      { type: "naming", types: "^\b" },
    ],
  ],
  ["entry.invisible", [glob("vendor\u200b/**"), expression("no\u00a0way"), glob("caf\ufffd")]],
  ["entry.curly_quotes", [glob("“vendor/**”"), glob("«vendor»"), expression("‘TODO’"), denying("“lodash”")]],
  ["entry.quoted", ['"vendor/**"', "'vendor'", "`vendor`"].map(glob)],
  [
    "entry.several",
    ["src, lib", "*.ts,*.js", "src/** lib/**", "- vendor", "[vendor/**]", "vendor # ours"].map(glob),
  ],
  ["entry.outside", ["C:/work/src", "~/src", "https://acme.dev/src"].map(glob)],
  ["entry.expression", ["^src/", String.raw`.*\.sql`, "*.(ts|js)", "src/!(gen)/**", "v{1..3}"].map(glob)],
  ["rule.glob.malformed", [glob(`${"{a,".repeat(21)}${"}".repeat(21)}`)]],
  ["rule.expression.slashes", ["/todo/i", String.raw`/console\.log/`, "/^a$/"].map(expression)],
  ["rule.expression.doubled", [String.raw`console\\.log`, String.raw`\\bTODO\\b`].map(expression)],
  ["rule.expression.line_ends", [expression(String.raw`\r\n`)]],
  [
    "rule.expression.matches_all",
    [expression("TODO|"), expression(String.raw`\s*$`), { type: "pattern", require: ["a*"] }],
  ],
  ["rule.expression.too_large", [expression(`(${"ab".repeat(490)}){1000}`)]],
  ["rule.package.not_a_name", ["lodash@4", "requests>=2", "a, b", '"zod"'].map(denying)],
  [
    "rule.excepts_everything",
    [
      { ...glob("src"), except: ["src"] },
      { type: "secrets", except: ["**"] },
    ],
  ],
  ["rule.reads_no_source", [{ type: "imports", deny: ["db"], files: ["app/**/*.{rb,erb}"] }]],
  ["rule.reads_no_manifest", [{ ...denying("serde"), files: ["Cargo.toml"] }]],
  ["rule.element_has_no_files", [{ type: "architecture", elements: ["buyer"] }]],
  ["rules.entries_too_long", [{ type: "protected_path", files: Array(201).fill("a".repeat(1_000)) }]],
])("rules that cannot do what they appear to are refused with %s", (code, rules) => {
  expect(rules.map((rule) => codesOf(rule))).toEqual(rules.map(() => [code]));
});

test("unusual entries that mean what they say are saved", () => {
  const rules = [
    ...[
      "app/(shop)/[id]/*.{ts,tsx}",
      "app/[...slug]",
      "docs/l’été.md",
      "My Files/**",
      "a,v",
      "routes/$.tsx",
      ".*",
    ].map(glob),
    ...[
      "\t",
      "a\nb",
      "[“”]",
      "“|”",
      '"use strict"',
      "/api/",
      String.raw`/api/v\d/`,
      String.raw`\r?\n\n\n`,
      "^$",
    ].map(expression),
    ...["@acme/*", "node:fs", "github.com/a/b/v2", "git+https://acme.dev/a.git@v1"].map(denying),
    { type: "imports", deny: ["db"], files: ["*.rb", "*.vue"] },
  ];
  expect(rules.filter((rule) => codesOf(rule).length > 0)).toEqual([]);
});

test("a folder of any name, once escaped, is a glob that may be saved", () => {
  const folders = ["a.+[", "a, b", "^a|b", "- a", "“a”", "C:", "~", "a+(b)", "a # b"];
  expect(folders.flatMap((folder) => codesOf(glob(`${escapeGlob(folder)}/**`)))).toEqual([]);
});

test("a flawed rule that is already saved does not stop the list from being saved", () => {
  expect(codesOf(glob("“a”"), [ruleOf(glob("“a”"))])).toEqual([]);
});

test.each([
  ["package.json", "[".repeat(10_000), "nested over 100 deep"],
  ["package.json", "[}".repeat(10_000), "nested over 100 deep"],
  ["pyproject.toml", `a = ${"[".repeat(101)}${"]".repeat(101)}`, "line 1 is not valid TOML"],
  ["requirements.txt", "a\n".repeat(1_000_001), "over 2 MB"],
])("a %s past a limit is not parsed (%#)", (path, text, reason) => {
  expect(() => dependenciesOf(path, text)).toThrow(reason);
});

test("source that is nested past the limit is not parsed", async () => {
  await expect(importsOf("a.ts", `import "a"; ${"(".repeat(1_001)}`)).rejects.toThrow(
    "nested over 1,000 deep",
  );
});
