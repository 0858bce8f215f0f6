import type { Rule } from "../../src/protocol/api/rules.ts";
import { asTyped, pathsIn } from "../ui/typed-paths.ts";

type KeyOf<Union> = Union extends unknown ? keyof Union : never;

/** What only some types of rule have. */
export type Setting = Exclude<KeyOf<Rule>, keyof Rule>;

export const SETTINGS = {
  protected_path: ["hidden"],
  pattern: ["forbid", "require"],
  naming: ["fileNames", "types", "functions"],
  imports: ["deny", "denyPackages", "allow"],
  architecture: ["elements"],
  dependencies: ["deny", "allow"],
  secrets: [],
} as const satisfies { [Each in Rule as Each["type"]]: (keyof Each)[] };

export const TYPES = Object.keys(SETTINGS) as Rule["type"][];

/** A rule as its form holds it, with one entry of a list on each line. */
export type RuleValues = Record<Exclude<KeyOf<Rule>, "type" | "hidden">, string> & {
  type: Rule["type"];
  hidden: boolean;
  /** An empty `allow` allows nothing, which is not the same as having none. */
  hasAllow: boolean;
};

type LooseRule = Pick<Rule, "type"> & { [Name in KeyOf<Rule>]?: string | string[] | boolean };

export function valuesOf(rule: LooseRule): RuleValues {
  // In an expression, \n means what a line break does.
  const text = (name: KeyOf<Rule>): string =>
    [rule[name] ?? []]
      .flat()
      .map((entry) => String(entry).replaceAll("\n", "\\n"))
      .join("\n");
  const list = (name: KeyOf<Rule>): string => text(name).split("\n").map(asTyped).join("\n");
  return {
    name: text("name"),
    type: rule.type,
    action: text("action") || "block",
    files: list("files"),
    except: list("except"),
    message: String(rule.message ?? ""),
    hidden: rule.hidden === true,
    forbid: text("forbid"),
    require: text("require"),
    fileNames: text("fileNames"),
    types: text("types"),
    functions: text("functions"),
    deny: list("deny"),
    denyPackages: list("denyPackages"),
    allow: list("allow"),
    hasAllow: rule.allow !== undefined,
    elements: list("elements"),
  };
}

/** Only the settings of the chosen type are sent. Whether they make a rule is for the server to say. */
export function ruleOf(values: RuleValues): LooseRule {
  return {
    name: values.name,
    type: values.type,
    action: values.action,
    files: entriesOf(values.files),
    except: entriesOf(values.except),
    message: values.message.trim() || undefined,
    ...Object.fromEntries(SETTINGS[values.type].map((name) => [name, settingOf(name, values)])),
  };
}

function settingOf(name: Setting, values: RuleValues): LooseRule[Setting] {
  switch (name) {
    case "hidden":
      return values.hidden || undefined;
    case "fileNames":
    case "types":
    case "functions":
      return values[name].trim() || undefined;
    case "forbid":
    case "require":
      // A space in an expression means a space.
      return unlessEmpty(values[name].split("\n"));
    case "allow":
      return values.hasAllow ? (entriesOf(values.allow) ?? []) : undefined;
    default:
      return entriesOf(values[name]);
  }
}

function entriesOf(text: string): string[] | undefined {
  return unlessEmpty(pathsIn(text));
}

function unlessEmpty(lines: string[]): string[] | undefined {
  const entries = lines.filter((line) => line !== "");
  return entries.length > 0 ? entries : undefined;
}
