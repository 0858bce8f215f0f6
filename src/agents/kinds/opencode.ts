import { type Kind, MUSL } from "./kind.ts";

export const opencode: Kind = {
  title: "opencode",
  speaks: ["anthropic", "openai", "openai-compatible"],
  args: ["acp"],
  termsUrl: "https://opencode.ai/legal/terms-of-service",
  release: {
    // opencode-ai only picks one of these, with a script that runs it outside any sandbox.
    package: `opencode-linux-${process.arch === "x64" ? "x64-baseline" : process.arch}${MUSL}`,
    version: "1.19.5",
    bin: "bin/opencode",
    megabytes: 205,
  },
};
