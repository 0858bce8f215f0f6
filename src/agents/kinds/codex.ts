import type { Kind } from "./kind.ts";

const CODEX = "0.177.4";
const PLATFORM = `linux-${process.arch}`;

export const codex: Kind = {
  title: "Codex",
  speaks: ["openai"],
  args: [],
  node: 22,
  termsUrl: "https://openai.com/policies/services-agreement/",
  release: {
    package: "@agentclientprotocol/codex-acp",
    version: "2.14.1",
    bin: "dist/index.js",
    pins: { "@openai/codex": CODEX, [`@openai/codex-${PLATFORM}`]: `npm:@openai/codex@${CODEX}-${PLATFORM}` },
    megabytes: 420,
  },
};
