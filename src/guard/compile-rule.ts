import type { ProtectionName, Rule } from "../protocol/api/rules.ts";
import type { Architecture } from "../protocol/architecture.ts";
import { clip } from "../protocol/clip.ts";
import { coded, type Message, mapText, type Param } from "../protocol/message.ts";
import { messageOf, Problem } from "../protocol/problem.ts";
import type { Finding } from "../protocol/run/writes.ts";
import type { Matcher } from "../workspace/glob.ts";
import { scopeOf } from "./matchers.ts";
import { say } from "./messages.ts";
import { typeOf } from "./rules/index.ts";
import { type Inspector, listed, type Screen, type Violation } from "./rules/rule-type.ts";
import { maskSecrets } from "./secrets.ts";

const PROBLEM_CHARS = 600;
const DESCRIPTION_CHARS = 400;

/** A saved rule, or a protection in the form of one. */
export type GuardRule = Rule & { protection?: ProtectionName; advice?: Message };

export interface CompiledRule {
  rule: GuardRule;
  covers: Matcher;
  inspect: Inspector;
}

/** Never throws. A rule that does not compile covers every file and can be evaluated on none. */
export function compileRule(rule: GuardRule, model: Architecture, screen: Screen): CompiledRule {
  try {
    return { rule, covers: scopeOf(rule), inspect: typeOf(rule).inspector(rule, { model, screen }) };
  } catch (error) {
    return { rule, covers: () => true, inspect: () => Promise.reject(error) };
  }
}

export function hides(rule: Rule): boolean {
  return rule.type === "protected_path" && rule.hidden === true;
}

/** A write to a hidden file is made blind, so it is blocked even by a rule that only warns. */
export function actionOf(rule: Rule): Rule["action"] {
  return hides(rule) ? "block" : rule.action;
}

/** Such as "No logging (blocks; in src/**): never write /console\.log/. Use the logger." */
export function describeRule(rule: GuardRule): string {
  const joined = (parts: string[]): string => parts.filter(Boolean).join("; ");
  const { reads, demands } = typeOf(rule);
  const terms = [
    `${actionOf(rule)}s`,
    reads === "path" ? "" : listed("in", rule.files),
    listed("except", rule.except),
  ];
  const line = `${rule.name} (${joined(terms)}): ${joined(demands(rule))}. ${rule.message ?? rule.advice?.text ?? ""}`;
  return clip(maskSecrets(line).replace(/\s+/g, " ").trim(), DESCRIPTION_CHARS);
}

/** Runs a rule, and words what it finds. A failure to evaluate it is a finding too. */
export async function findingsOf(
  rule: GuardRule,
  evaluate: () => ReturnType<Inspector>,
  limit: number,
): Promise<Finding[]> {
  const finding = (problem: Message, advice: Param, line?: number): Finding => {
    const said = say("finding.with_advice", { problem: masked(problem), advice: masked(advice) });
    return {
      rule: rule.name,
      action: actionOf(rule),
      message: said.text,
      ...coded(said),
      ...(line === undefined ? {} : { line }),
    };
  };
  try {
    const violations: Violation[] = await evaluate();
    return violations
      .slice(0, limit)
      .map(({ problem, advice, line }) => finding(problem, rule.message || rule.advice || advice, line));
  } catch (error) {
    const why = error instanceof Problem ? error.said : messageOf(error);
    return [finding(say("finding.unchecked", { why }), say("finding.unchecked.advice"))];
  }
}

/** Values quote the file, as the text does, so any of them may be huge or hold a secret. */
function masked(param: Param): Param {
  return mapText(param, (text) => clip(maskSecrets(text), PROBLEM_CHARS));
}
