import { isDeepStrictEqual } from "node:util";
import { NO_MODEL } from "../architecture/model.ts";
import { readArchitecture } from "../architecture/store.ts";
import type { Snapshot } from "../git/snapshot.ts";
import type { Rule, Rules } from "../protocol/api/rules.ts";
import type { Architecture } from "../protocol/architecture.ts";
import { derived } from "../protocol/derived.ts";
import type { Finding } from "../protocol/run/writes.ts";
import type { Reader } from "../store/store.ts";
import { isHeavy } from "../threads/pool.ts";
import { anyGlob, type Matcher } from "../workspace/glob.ts";
import type { Change } from "../workspace/types.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { actionOf, type CompiledRule, describeRule, hides } from "./compile-rule.ts";
import { settingsWithLogins } from "./credential-files.ts";
import { createResolver } from "./imports/resolve.ts";
import { compileRules, findingsByRule, type Sides } from "./inspect-change.ts";
import { compute } from "./jobs.ts";
import { rulesOf } from "./protections.ts";
import { typeOf } from "./rules/index.ts";
import { readRules } from "./store.ts";

export interface Guard {
  rules: readonly Rule[];
  isHidden(path: string): boolean;
  /** Every write to the path is blocked, whatever it holds. */
  isOffLimits(path: string): boolean;
  /** The rules that a change would newly break, blocking ones first. Call it before applying the change. */
  check(change: Change, workspace: Workspace): Promise<Finding[]>;
  /** One short line for each rule, for the agent's briefing. */
  describe(): string[];
}

/** Gives the Guard for one commit's files. Without them, it hides every file that might hold a login. */
type GuardAt = (snapshot?: Snapshot) => Promise<Guard>;

const compiled = derived((rules: Rules) => derived((model: Architecture) => compileGuard(rules, model)));

/** Nothing is compiled again until the rules, or a model that they depend on, are saved. */
export async function loadGuard(reader: Reader, projectId: string, snapshot?: Snapshot): Promise<Guard> {
  const saved = await readRules(reader, projectId);
  const needsModel = saved.rules.some(({ type }) => type === "architecture");
  const model = needsModel ? await readArchitecture(reader, projectId) : NO_MODEL;
  return compiled(saved)(model)(snapshot);
}

export function compileGuard({ rules, protections }: Rules, model: Architecture): GuardAt {
  const all = compileRules([...rules, ...rulesOf(protections)], model);
  const isExcepted = anyGlob(protections.credentialFiles.except);
  const alsoCovering = (each: CompiledRule, holdsLogin: Matcher): CompiledRule => ({
    ...each,
    covers: (path) => each.covers(path) || (holdsLogin(path) && !isExcepted(path)),
  });
  // The same Guard each time, so that what it hides in a large commit need be worked out only once.
  const known = new WeakMap<Snapshot, Guard>();
  return async (snapshot) => {
    const holdsLogin = await settingsWithLogins(snapshot);
    const guard =
      (snapshot && known.get(snapshot)) ??
      guardOf(
        all.map((each) =>
          each.rule.protection === "credentialFiles" ? alsoCovering(each, holdsLogin) : each,
        ),
      );
    if (snapshot) known.set(snapshot, guard);
    return guard;
  };
}

function guardOf(all: readonly CompiledRule[]): Guard {
  const rules = all.map(({ rule }) => rule);
  const hiding = all.filter(({ rule }) => hides(rule));
  return {
    rules,
    isHidden: (path) => hiding.some(({ covers }) => covers(path)),
    isOffLimits: (path) =>
      all.some(
        ({ rule, covers }) => typeOf(rule).reads === "path" && actionOf(rule) === "block" && covers(path),
      ),
    describe: () => [...new Set(rules.map(describeRule))],
    async check({ path, from, hunks, before, after }, workspace) {
      const sides: Sides = [{ path, from, hunks }, before?.bytes, after?.bytes];
      const aside = isHeavy(...sides) ? rules.filter((rule) => typeOf(rule).reads === "text") : [];
      const [foundAside, foundHere] = await Promise.all([
        aside.length > 0 ? compute("findingsInText", aside, ...sides) : [],
        findingsByRule(
          all.filter(({ rule }) => !aside.includes(rule)),
          sides,
          createResolver(workspace),
        ),
      ]);
      const findings: Finding[] = [];
      for (const rule of rules) {
        const found = (aside.includes(rule) ? foundAside : foundHere).shift() ?? [];
        // Protections come last, and do not repeat what a saved rule has blocked.
        findings.push(...(rule.protection ? found.filter((each) => !findings.some(isSameAs(each))) : found));
      }
      return findings.sort((a, b) => Number(b.action === "block") - Number(a.action === "block"));
    },
  };
}

function isSameAs({ action, line, params }: Finding): (other: Finding) => boolean {
  return (other) =>
    other.action === action &&
    other.line === line &&
    isDeepStrictEqual(other.params?.problem, params?.problem);
}
