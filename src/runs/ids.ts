import { randomBytes } from "node:crypto";

/** Names a write, comment or question: unique in its run, and short enough for a model to copy. */
export function shortId(): string {
  return randomBytes(5).toString("hex");
}
