import { readArchitecture } from "../architecture/store.ts";
import type { Architecture } from "../protocol/architecture.ts";
import type { Rule } from "../protocol/rules.ts";
import type { Finding } from "../protocol/writes.ts";
import type { Reader } from "../store/store.ts";
import { decodeText } from "../workspace/text.ts";
import type { Change, FileContent } from "../workspace/types.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { type CompiledRule, compileRule, findingsOf, hides } from "./compile-rule.ts";
import { describeRule } from "./describe.ts";
import { createResolver } from "./imports/resolve.ts";
import type { Subject, Violation } from "./inspector.ts";
import { introduced } from "./introduced.ts";
import { createScreen } from "./rules/pattern.ts";
import { readRules } from "./store.ts";

const FINDINGS_PER_RULE = 10;

export interface Guard {
  isHidden(path: string): boolean;
  /** The rules that a change would newly break, blocking ones first. Call it before applying the change. */
  check(change: Change, workspace: Workspace): Promise<Finding[]>;
  /** One short line for each rule, for the agent's briefing. */
  describe(): string[];
}

const compiled = new WeakMap<readonly Rule[], WeakMap<Architecture, Guard>>();
const NO_MODEL: Architecture = { elements: [], relationships: [], decisions: [] };

/** The same Guard until the rules, or a model that they depend on, are saved again. */
export async function loadGuard(reader: Reader, projectId: string): Promise<Guard> {
  const rules = await readRules(reader, projectId);
  const needsModel = rules.some(({ type }) => type === "architecture");
  const model = needsModel ? await readArchitecture(reader, projectId) : NO_MODEL;
  const byModel = compiled.get(rules) ?? new WeakMap<Architecture, Guard>();
  const guard = byModel.get(model) ?? compileGuard(rules, model);
  compiled.set(rules, byModel.set(model, guard));
  return guard;
}

export function compileGuard(rules: readonly Rule[], architecture: Architecture): Guard {
  const screen = createScreen();
  const all = rules.map((rule) => compileRule(rule, architecture, screen));
  const hiding = all.filter(({ rule }) => hides(rule));
  return {
    isHidden: (path) => hiding.some(({ covers }) => covers(path)),
    describe: () => rules.map(describeRule),
    async check(change, workspace) {
      const versions = versionsOf(change, workspace);
      const byRule = await Promise.all(
        all.map((each) => findingsOf(each.rule, () => violationsOf(each, versions), FINDINGS_PER_RULE)),
      );
      return byRule.flat().sort((a, b) => Number(b.action === "block") - Number(a.action === "block"));
    },
  };
}

interface Versions {
  before: Subject | undefined;
  after: Subject | undefined;
  hunks: Change["hunks"];
}

function versionsOf({ path, from = path, before, after, hunks }: Change, workspace: Workspace): Versions {
  const resolve = createResolver(workspace);
  // Binary content is read byte for byte, so that a stray NUL hides nothing.
  const subject = (at: string, content: FileContent | null): Subject | undefined =>
    content
      ? { path: at, text: decodeText(content.bytes) ?? content.bytes.toString("latin1"), resolve }
      : undefined;
  return { before: subject(from, before), after: subject(path, after), hunks };
}

async function violationsOf(
  { rule, covers, inspect }: CompiledRule,
  { before, after, hunks }: Versions,
): Promise<Violation[]> {
  if (rule.type === "protected_path") {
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
