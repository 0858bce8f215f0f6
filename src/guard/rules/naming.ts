import { posix } from "node:path";
import { typingFault } from "../../architecture/entry-faults.ts";
import { CASE_STYLES, type RuleOf } from "../../protocol/api/rules.ts";
import { derived } from "../../protocol/derived.ts";
import { Problem } from "../../protocol/problem.ts";
import { compileExpression } from "../matchers.ts";
import { say } from "../messages.ts";
import { findNodes, type Language, languageOf } from "../syntax.ts";
import { checksNothing, readsNoSource, refuse, tryEach } from "./flaws.ts";
import type { Inspector, RuleType, Subject, Violation } from "./rule-type.ts";

const STYLES: Record<(typeof CASE_STYLES)[number], RegExp> = {
  camelCase: /^[\p{Ll}\p{Lo}][\p{L}\d]*$/u,
  PascalCase: /^[\p{Lu}\p{Lo}][\p{L}\d]*$/u,
  "kebab-case": /^[\p{Ll}\p{Lo}\d-]+$/u,
  snake_case: /^[\p{Ll}\p{Lo}\d_]+$/u,
  UPPER_CASE: /^[\p{Lu}\p{Lo}\d_]+$/u,
};

const kinds = (...names: string[]): object[] => names.map((kind) => ({ kind }));
const holdingFunction = (kind: string): object => ({
  kind,
  has: { field: "value", any: kinds("arrow_function", "function_expression", "generator_function") },
});

const DECLARATIONS: Record<Language, { types: string[]; functions: object[] }> = {
  script: {
    types: [
      "class_declaration",
      "abstract_class_declaration",
      "interface_declaration",
      "type_alias_declaration",
      "enum_declaration",
    ],
    functions: [
      ...kinds("function_declaration", "generator_function_declaration"),
      { kind: "method_definition", inside: { kind: "class_body" } },
      ...["variable_declarator", "public_field_definition"].map(holdingFunction),
    ],
  },
  go: { types: ["type_spec", "type_alias"], functions: kinds("function_declaration", "method_declaration") },
  python: { types: ["class_definition"], functions: kinds("function_definition") },
  java: {
    types: [
      "class_declaration",
      "interface_declaration",
      "enum_declaration",
      "record_declaration",
      "annotation_type_declaration",
    ],
    functions: kinds("method_declaration"),
  },
};

const DECLARATION_START = /^\s*(?:export|async|function|class|interface|type|enum|def|func|public|private)\s/;

interface Named {
  what: "file" | "type" | "function";
  name: string;
  line?: number;
}

export const naming: RuleType<"naming"> = {
  reads: "syntax",
  inspector,
  demands: ({ fileNames: files, types, functions }) =>
    Object.entries({ files, types, functions }).map(([what, style]) =>
      style ? `name ${what} in ${style}` : "",
    ),
  flaws(rule) {
    const { fileNames, types, functions } = rule;
    return [
      ...checksNothing(fileNames ?? types ?? functions, ["fileNames", "types"], "functions"),
      ...tryEach({ fileNames, types, functions }, (style) => {
        refuse(typingFault(style));
        compileStyle(style);
      }),
      ...((types ?? functions) ? readsNoSource(rule) : []),
    ];
  },
};

const declarationsOf = derived(async ({ path, text }: Subject): Promise<Named[]> => {
  const language = languageOf(path);
  if (!language) return [];
  const { types, functions } = DECLARATIONS[language];
  const rule = { any: [...kinds(...types), ...functions] };
  const nodes = await findNodes(path, text, { rule, restart: DECLARATION_START });
  const found = nodes.flatMap(({ node, line }): Named[] => {
    const name = node.field("name");
    if (!name || !String(name.kind()).endsWith("identifier") || name.text() === "constructor") return [];
    const what = types.includes(String(node.kind())) ? "type" : "function";
    return [{ what, name: name.text(), line: line + name.range().start.line - node.range().start.line }];
  });
  return [...new Map(found.map((each) => [`${each.line} ${each.name}`, each])).values()];
});

/** A case style looks at a name without its extensions and its marks of privacy. An expression sees it whole. */
function compileStyle(style: string): (name: string) => boolean {
  const known = CASE_STYLES.find((name) => name === style);
  if (known) {
    return (name) => {
      const core = name.match(/[^._#$](?:[^.]*[^._$])?/)?.[0];
      return core === undefined || STYLES[known].test(core);
    };
  }
  if (!style.startsWith("^")) {
    throw new Problem("invalid", say("rule.style_unknown", { styles: CASE_STYLES }));
  }
  const regex = compileExpression(style);
  return (name) => regex.test(name);
}

function inspector({ fileNames, types, functions }: RuleOf<"naming">): Inspector {
  const judgeBy = (style: string | undefined): ((named: Named) => Violation[]) => {
    if (style === undefined) return () => [];
    const fits = compileStyle(style);
    return ({ what, name, line }) => {
      if (fits(name)) return [];
      const problem = say(`finding.name.${what}`, { name, style });
      return [{ key: `${what} ${name}`, line, problem, advice: say("finding.name.advice") }];
    };
  };
  const judges = { file: judgeBy(fileNames), type: judgeBy(types), function: judgeBy(functions) };
  return async (file) => {
    const declared = types || functions ? await declarationsOf(file) : [];
    const names: Named[] = [{ what: "file", name: posix.basename(file.path) }, ...declared];
    return names.flatMap((named) => judges[named.what](named));
  };
}
