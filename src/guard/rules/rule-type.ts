import type { Flaw } from "../../projects/read-yaml.ts";
import type { Rule, RuleOf } from "../../protocol/api/rules.ts";
import type { Architecture } from "../../protocol/architecture.ts";
import type { Message } from "../../protocol/message.ts";
import type { Resolver } from "../imports/tree.ts";

const ENTRIES_SHOWN = 6;

/** All that differs between types of rule. */
export interface RuleType<Type extends Rule["type"]> {
  /**
   * The most that it needs of a file. A `path` rule is broken by any change to a file that it covers. One that needs only
   * the `text` may run on another thread, where there is no parser, no other file and no model.
   */
  reads: "path" | "text" | "syntax" | "imports";
  inspector(rule: RuleOf<Type>, means: { model: Architecture; screen: Screen }): Inspector;
  /** What the rule asks, in words for the agent. Empty ones are left out. */
  demands(rule: RuleOf<Type>): string[];
  /** What the schema cannot see. `budget` is the size that is left for the project's expressions. */
  flaws?(rule: RuleOf<Type>, means: { model: Architecture; budget: { left: number } }): Flaw[];
}

/** Enrols an expression, and gives back a test of whether a file matches it. */
export type Screen = (expression: string) => (file: Subject) => boolean;

/** One version of one file. */
export interface Subject {
  path: string;
  text: string;
  resolve: Resolver;
}

export interface Violation {
  /** The same for the same violation before and after a write. It is never shown, so it may hold a secret. */
  key: string;
  /** The line's text, where the key is too common to tell one violation from another. */
  context?: string;
  line?: number;
  problem: Message;
  /** What to do instead, unless the rule has a message of its own. */
  advice: Message;
}

/** Everything in a file that breaks one rule, in order. It throws when it cannot tell. */
export type Inspector = (file: Subject) => Violation[] | Promise<Violation[]>;

/** Gives the line at an offset. Offsets must not go back, which keeps a whole file linear. */
export function lineFinder(text: string): (offset: number) => number {
  let line = 1;
  let lineEnd = text.indexOf("\n");
  return (offset) => {
    for (; lineEnd !== -1 && lineEnd < offset; line++) lineEnd = text.indexOf("\n", lineEnd + 1);
    return line;
  };
}

/** A demand that lists something, or nothing if the list is empty. */
export function listed(lead: string, entries: readonly string[] = []): string {
  const more = entries.length > ENTRIES_SHOWN ? ` and ${entries.length - ENTRIES_SHOWN} more` : "";
  return entries.length === 0 ? "" : `${lead} ${entries.slice(0, ENTRIES_SHOWN).join(", ")}${more}`;
}
