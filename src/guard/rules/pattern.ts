import { RE2JS, RE2Set } from "re2js";
import { typingFault } from "../../architecture/entry-faults.ts";
import type { RuleOf } from "../../protocol/api/rules.ts";
import { derived } from "../../protocol/derived.ts";
import { Problem } from "../../protocol/problem.ts";
import { compileExpression } from "../matchers.ts";
import { say } from "../messages.ts";
import { checksNothing, refuse, tryEach } from "./flaws.ts";
import {
  type Inspector,
  lineFinder,
  listed,
  type RuleType,
  type Screen,
  type Subject,
  type Violation,
} from "./rule-type.ts";

/** One search is linear, but finding every match takes one search each. */
const MATCHING_MS = 2_000;
const CONTEXT_CHARS = 500;

const JAVASCRIPT_LITERAL =
  /^\/(?:(?:\\.|[^/\\])+\/[gim]{1,3}|(?=.*(?:\\[b(]|\w\\\.|\$\/$)|\^)(?:\\.|[^/\\])+\/)$/;
const DOUBLED_BACKSLASH = /^\\\\b.*\\\\b$|\w\\\\\.\w/;
const NEEDS_CR = /^[^|[]*(?<!\\)\\r(?:\\n|\$|$)[^|]*$/;

export const pattern: RuleType<"pattern"> = {
  reads: "text",
  inspector,
  demands: ({ forbid, require }) => [
    listed("never write", forbid?.map(slashed)),
    listed("every file has", require?.map(slashed)),
  ],
  flaws: ({ forbid, require }, { budget }) => [
    ...checksNothing(forbid?.length || require?.length, ["forbid"], "require"),
    ...tryEach({ forbid, require }, (expression) => {
      if (budget.left >= 0) budget.left -= assertExpression(expression);
      if (budget.left < 0) refuse(say("rules.expressions_too_large"));
    }),
  ],
};

/** All of a Guard's expressions run as one automaton, so a file is read once however many rules there are. */
export function createScreen(): Screen {
  const set = new RE2Set(RE2Set.UNANCHORED, RE2JS.MULTILINE);
  const matchesIn = derived((file: Subject) => new Set(set.match(file.text)));
  return (expression) => {
    const index = set.add(expression);
    return (file) => matchesIn(file).has(index);
  };
}

function inspector(rule: RuleOf<"pattern">, { screen }: { screen: Screen }): Inspector {
  const compile = (expression: string) => ({
    expression,
    regex: compileExpression(expression),
    isIn: screen(expression),
  });
  const forbidden = (rule.forbid ?? []).map(compile);
  const required = (rule.require ?? []).map(compile);
  return (file) => [
    ...required
      .filter(({ isIn }) => !isIn(file))
      .map(({ expression }) => ({
        key: `require ${expression}`,
        problem: say("finding.required", { expression }),
        advice: say("finding.required.advice"),
      })),
    ...forbidden
      .filter(({ isIn }) => isIn(file))
      .flatMap(({ expression, regex }) => everyMatch(expression, regex, file.text)),
  ];
}

function everyMatch(expression: string, regex: RE2JS, text: string): Violation[] {
  const deadline = performance.now() + MATCHING_MS;
  const lines = text.split("\n");
  const lineAt = lineFinder(text);
  // What matched is not quoted: a team's own pattern may well be looking for a secret.
  const problem = say("finding.forbidden", { expression });
  const advice = say("finding.forbidden.advice");
  const violations: Violation[] = [];
  for (const matcher = regex.matcher(text); matcher.find(); ) {
    if (performance.now() > deadline) {
      throw new Problem("too_large", say("finding.unchecked.matches", { expression }));
    }
    const line = lineAt(matcher.start());
    violations.push({
      key: `forbid ${expression}\n${text.slice(matcher.start(), matcher.end())}`,
      context: lines[line - 1]?.slice(0, CONTEXT_CHARS).trim(),
      line,
      problem,
      advice,
    });
  }
  return violations;
}

function slashed(expression: string): string {
  return `/${expression}/`;
}

/** Refuses one that could not do what it appears to. Gives the size of its program. */
function assertExpression(expression: string): number {
  // A tab and a line end mean the same whether YAML or RE2 reads their escapes.
  refuse(typingFault(expression.replace(/[\t\n]/g, " ")));
  const regex = compileExpression(expression);
  if (JAVASCRIPT_LITERAL.test(expression)) refuse(say("rule.expression.slashes"));
  if (DOUBLED_BACKSLASH.test(expression)) refuse(say("rule.expression.doubled"));
  if (NEEDS_CR.test(expression) && !/\)[?*]/.test(expression)) refuse(say("rule.expression.line_ends"));
  if (["", "a", "0 .", "\0\0"].every((text) => regex.test(text))) refuse(say("rule.expression.matches_all"));
  return regex.programSize();
}
