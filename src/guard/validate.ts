import { isDeepStrictEqual } from "node:util";
import { FAULTS_SHOWN, type Flaw } from "../projects/read-yaml.ts";
import type { Rule, RulesChange } from "../protocol/api/rules.ts";
import type { Architecture } from "../protocol/architecture.ts";
import { say } from "./messages.ts";
import { assertGlob, flawIf, tryEach } from "./rules/flaws.ts";
import { typeOf } from "./rules/index.ts";

/** All of a project's expressions run as one program, whose size sets the worst cost of a character. */
const TOTAL_PROGRAM_SIZE = 50_000;
const MAX_ENTRIES = 5_000;
const MAX_ENTRY_CHARS = 200_000;

/**
 * What the schema cannot see. A rule that is among the `saved` ones passes as it is: the form changes one rule at a
 * time, so two from before a check was added would each keep the other from being mended.
 */
export function flawsInChange(
  { rules, protections }: RulesChange,
  model: Architecture,
  saved: readonly Rule[] = [],
): Flaw[] {
  if (!rules && !protections) return [{ path: ["rules"], message: say("rules.missing") }];
  const inProtections = Object.entries(protections ?? {}).flatMap(([name, protection]) =>
    within(["protections", name], tryEach({ except: protection?.except }, assertGlob)),
  );
  return [...flawsInRules(rules ?? [], model, saved), ...inProtections];
}

function flawsInRules(rules: readonly Rule[], model: Architecture, saved: readonly Rule[]): Flaw[] {
  const entries = rules.flatMap((rule) => Object.values(rule).filter(Array.isArray)).flat();
  if (entries.length > MAX_ENTRIES) {
    return [{ path: ["rules"], message: say("rules.too_many_entries", { limit: MAX_ENTRIES }) }];
  }
  if (entries.join("").length > MAX_ENTRY_CHARS) {
    return [{ path: ["rules"], message: say("rules.entries_too_long", { limit: MAX_ENTRY_CHARS }) }];
  }
  const budget = { left: TOTAL_PROGRAM_SIZE };
  const flaws: Flaw[] = [];
  for (const [index, rule] of rules.entries()) {
    const found = flawsInRule(rule, model, budget);
    if (budget.left < 0) return [{ path: ["rules"], message: say("rules.expressions_too_large") }];
    if (rules.findIndex(({ name }) => name === rule.name) < index)
      flaws.push({ path: ["rules", index, "name"], message: say("rule.name_taken") });
    if (!saved.some((each) => isDeepStrictEqual(each, rule))) flaws.push(...within(["rules", index], found));
    if (flaws.length >= FAULTS_SHOWN) break;
  }
  return flaws;
}

export function flawsInRule(rule: Rule, model: Architecture, budget = { left: TOTAL_PROGRAM_SIZE }): Flaw[] {
  const { files, except = [] } = rule;
  const isAllExcepted =
    except.some((glob) => /^(?:\*|\/?\*\*(?:\/\*)?|\.?\/|\.)$/.test(glob)) ||
    files?.every((glob) => except.includes(glob));
  return [
    ...tryEach({ files, except }, assertGlob),
    ...flawIf(isAllExcepted, ["except"], say("rule.excepts_everything")),
    ...(typeOf(rule).flaws?.(rule, { model, budget }) ?? []),
  ];
}

export function within(prefix: Flaw["path"], flaws: Flaw[]): Flaw[] {
  return flaws.map(({ path, message }) => ({ path: [...prefix, ...path], message }));
}
