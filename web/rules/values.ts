import type { Rule } from "../../src/protocol/api/rules.ts";
import { asTyped, pathsIn } from "../ui/typed-paths.ts";
import type { en } from "./strings.ts";

type KeyOf<Union> = Union extends unknown ? keyof Union : never;

/** The text and lists that only some types of rule have. */
export type Setting = Exclude<KeyOf<Rule>, keyof Rule | "hidden">;

/** How a setting is typed in. `allowed` is a list behind a switch, since an empty one allows nothing. */
interface Control {
  input: "style" | "expressions" | "list" | "allowed";
  hint: keyof (typeof en)["hints"];
  example?: string;
}

const STYLE: Control = { input: "style", hint: "style" };

const SETTINGS: { [Each in Rule as Each["type"]]: Record<keyof Each & Setting, Control> } = {
  protected_path: {},
  pattern: {
    forbid: { input: "expressions", hint: "forbid", example: "console\\.log" },
    require: { input: "expressions", hint: "require", example: "^// Copyright" },
  },
  naming: { fileNames: STYLE, types: STYLE, functions: STYLE },
  imports: {
    deny: { input: "list", hint: "denyFiles", example: "src/server/**" },
    denyPackages: { input: "list", hint: "packages", example: "lodash" },
    allow: { input: "allowed", hint: "allowFiles", example: "src/shared/**" },
  },
  architecture: { elements: { input: "list", hint: "elements", example: "billing" } },
  dependencies: {
    deny: { input: "list", hint: "packages", example: "moment" },
    allow: { input: "allowed", hint: "allowPackages", example: "@acme/*" },
  },
  secrets: {},
};

export const TYPES = Object.keys(SETTINGS) as Rule["type"][];

export function settingsOf(type: Rule["type"]): [Setting, Control][] {
  return Object.entries(SETTINGS[type]) as [Setting, Control][];
}

export const EVERY_SETTING = TYPES.flatMap(settingsOf);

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
  const settings = EVERY_SETTING.map(([name, { input }]) => [
    name,
    input === "list" || input === "allowed" ? list(name) : text(name),
  ]);
  return {
    ...(Object.fromEntries(settings) as Record<Setting, string>),
    name: text("name"),
    type: rule.type,
    action: text("action") || "block",
    files: list("files"),
    except: list("except"),
    message: String(rule.message ?? ""),
    hidden: rule.hidden === true,
    hasAllow: rule.allow !== undefined,
  };
}

/** Only the settings of the chosen type are sent. Whether they make a rule is for the server to say. */
export function ruleOf(values: RuleValues): LooseRule {
  const settingOf = (value: string, { input }: Control): LooseRule[Setting] => {
    if (input === "allowed") return values.hasAllow ? (entriesOf(value) ?? []) : undefined;
    if (input === "list") return entriesOf(value);
    // A space in an expression means a space.
    return input === "expressions" ? unlessEmpty(value.split("\n")) : value.trim() || undefined;
  };
  return {
    name: values.name,
    type: values.type,
    action: values.action,
    files: entriesOf(values.files),
    except: entriesOf(values.except),
    message: values.message.trim() || undefined,
    ...(values.type === "protected_path" && { hidden: values.hidden || undefined }),
    ...Object.fromEntries(
      settingsOf(values.type).map(([name, control]) => [name, settingOf(values[name], control)]),
    ),
  };
}

function entriesOf(text: string): string[] | undefined {
  return unlessEmpty(pathsIn(text));
}

function unlessEmpty(lines: string[]): string[] | undefined {
  const entries = lines.filter((line) => line !== "");
  return entries.length > 0 ? entries : undefined;
}
