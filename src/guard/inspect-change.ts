import { LRUCache } from "lru-cache";
import { NO_MODEL } from "../architecture/model.ts";
import type { Rule } from "../protocol/api/rules.ts";
import type { Architecture } from "../protocol/architecture.ts";
import { memoised } from "../protocol/derived.ts";
import type { Finding } from "../protocol/run/writes.ts";
import { decodeText } from "../workspace/text.ts";
import type { Change } from "../workspace/types.ts";
import { type CompiledRule, compileRule, findingsOf, type GuardRule } from "./compile-rule.ts";
import type { Resolver } from "./imports/tree.ts";
import { introduced } from "./introduced.ts";
import { typeOf } from "./rules/index.ts";
import { createScreen } from "./rules/pattern.ts";
import type { Subject, Violation } from "./rules/rule-type.ts";

const FINDINGS_PER_RULE = 10;

/** A change, in a form that can cross to another thread. */
export type Sides = [place: Pick<Change, "path" | "from" | "hunks">, before?: Buffer, after?: Buffer];

interface Versions {
  before: Subject | undefined;
  after: Subject | undefined;
  hunks: Change["hunks"];
}

export function compileRules(rules: readonly GuardRule[], model: Architecture): CompiledRule[] {
  const screen = createScreen();
  return rules.map((rule) => compileRule(rule, model, screen));
}

/** What the change newly breaks, rule by rule. */
export function findingsByRule(
  rules: readonly CompiledRule[],
  sides: Sides,
  resolve: Resolver,
): Promise<Finding[][]> {
  const versions = versionsOf(sides, resolve);
  return Promise.all(
    rules.map((each) => findingsOf(each.rule, () => violationsOf(each, versions), FINDINGS_PER_RULE)),
  );
}

const compiledLately = new LRUCache<string, CompiledRule[]>({
  max: 4,
  memoMethod: (json) => compileRules(JSON.parse(json), NO_MODEL),
});

/** `findingsByRule` for rules that read only the text, from plain data. */
export function findingsInText(rules: readonly Rule[], ...sides: Sides): Promise<Finding[][]> {
  return findingsByRule(compiledLately.memo(JSON.stringify(rules)), sides, async () => undefined);
}

function versionsOf([{ path, from = path, hunks }, before, after]: Sides, resolve: Resolver): Versions {
  const subject = (at: string, bytes: Buffer): Subject => {
    // Binary content is read byte for byte, so that a stray NUL hides nothing.
    const decode = memoised(() => decodeText(bytes) ?? bytes.toString("latin1"));
    return {
      path: at,
      resolve,
      get text() {
        return decode();
      },
    };
  };
  return { before: before && subject(from, before), after: after && subject(path, after), hunks };
}

async function violationsOf(
  { rule, covers, inspect }: CompiledRule,
  { before, after, hunks }: Versions,
): Promise<Violation[]> {
  if (typeOf(rule).reads === "path") {
    const touched = [before, after].find((file) => file && covers(file.path));
    return touched ? inspect(touched) : [];
  }
  const found = after && covers(after.path) ? await inspect(after) : [];
  // Content that moves in from where the rule does not reach is all new to the rule.
  if (found.length === 0 || !before || !covers(before.path)) return found;
  try {
    return introduced(await inspect(before), found, hunks);
  } catch {
    // An earlier version that cannot be read excuses nothing.
    return found;
  }
}
