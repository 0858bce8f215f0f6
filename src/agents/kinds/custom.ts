import type { Kind } from "./kind.ts";

export const custom: Kind = {
  title: "ACP",
  speaks: ["anthropic", "openai", "openai-compatible"],
  args: [],
};
