import { derived } from "../../protocol/derived.ts";
import { say } from "../messages.ts";
import { findSecrets } from "../secrets.ts";
import { type Inspector, lineFinder, type RuleType, type Subject } from "./rule-type.ts";

export const secrets: RuleType<"secrets"> = {
  reads: "text",
  inspector: () => secretsIn,
  demands: () => ["write no keys, tokens or passwords"],
};

/** A file is searched once, for the protection and every rule of this type. */
const secretsIn: Inspector = derived(({ text }: Subject) => {
  const lineAt = lineFinder(text);
  return findSecrets(text).map(({ kind, start, spans }) => ({
    key: spans.map((span) => text.slice(span.start, span.end)).join(""),
    line: lineAt(start),
    problem: kind,
    advice: say("finding.secret.advice"),
  }));
});
