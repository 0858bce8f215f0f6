import { type Inspector, lineFinder } from "../inspector.ts";
import { findSecrets } from "../secrets.ts";

export const secretsInspector: Inspector = ({ text }) => {
  const lineAt = lineFinder(text);
  return findSecrets(text).map(({ kind, start, spans }) => ({
    key: spans.map((span) => text.slice(span.start, span.end)).join(""),
    line: lineAt(start),
    problem: `This looks like ${kind}.`,
    advice:
      "Read it from the environment or a secret store. In an example, write a placeholder such as <token>.",
  }));
};
