import { firstLine } from "../../src/protocol/clip.ts";
import type { WrittenComment } from "../../src/protocol/run/comments.ts";

const NAME_CHARS = 60;
const MESSAGE_CHARS = 500;
const FORBIDDEN_CHARS = 200;

/** A first draft of the rule that would have spared a comment: its line is forbidden in files of its type. */
export function ruleFrom({
  body,
  path = "",
  side,
  lineText,
  suggestion = "",
}: Pick<WrittenComment, "body" | "path" | "side" | "lineText" | "suggestion">): Record<
  "name" | "files" | "forbid" | "message",
  string
> {
  const kept = suggestion.split("\n").map((line) => line.trim());
  const lines = side === "new" ? lineText.split("\n").map((line) => line.trim()) : [];
  const unwanted = lines.find((line) => line !== "" && !kept.includes(line)) ?? "";
  const ending = /[^/]\.(\w+)$/.exec(path)?.[1];
  return {
    name: firstLine(body, NAME_CHARS).replace(/\p{Cc}/gu, " "),
    files: ending ? `*.${ending}` : "",
    forbid: start(unwanted, FORBIDDEN_CHARS).replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"),
    message: start(body, MESSAGE_CHARS),
  };
}

/** An address cannot hold half a character. */
function start(text: string, length: number): string {
  return text.slice(0, length).replace(/\p{Surrogate}$/u, "");
}
