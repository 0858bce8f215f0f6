import { type Kind, MUSL } from "./kind.ts";

export const claudeCode: Kind = {
  title: "Claude Code",
  speaks: ["anthropic"],
  args: [],
  node: 22,
  termsUrl: "https://code.claude.com/docs/en/legal-and-compliance",
  release: {
    package: "@agentclientprotocol/claude-agent-acp",
    version: "0.117.1",
    bin: "dist/index.js",
    pins: { [`@anthropic-ai/claude-agent-sdk-linux-${process.arch}${MUSL}`]: "0.3.341" },
    megabytes: 370,
  },
};
