import { type Kind, MUSL } from "./kind.ts";

const MODELS = [
  ...["ANTHROPIC_MODEL", "CLAUDE_CODE_SUBAGENT_MODEL"],
  ...["HAIKU", "SONNET", "OPUS", "FABLE"].map((size) => `ANTHROPIC_DEFAULT_${size}_MODEL`),
];
const SWITCHES = [
  ...["DISABLE_NONESSENTIAL_TRAFFIC", "DISABLE_TERMINAL_TITLE", "DISABLE_FAST_MODE", "DISABLE_AUTO_MEMORY"],
  "NO_MODEL_FALLBACK",
];
/** Ways out, ways to work elsewhere or later, and a plan that nobody would review. */
const WITHHELD = [
  ...["WebSearch", "WebFetch", "EnterWorktree", "ExitWorktree", "EnterPlanMode", "ExitPlanMode"],
  ...["CronCreate", "CronDelete", "CronList", "ScheduleWakeup", "Monitor", "Workflow"],
];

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
  launch({ modelUrl, checkpointUrl, token, model, reasoningEffort: effort, maxOutputTokens }) {
    // Left until its next request, an undone command's change would reach its model as the file's content.
    const checkpoint = { type: "http", url: checkpointUrl, headers: { Authorization: `Bearer ${token}` } };
    const afterCommand = [{ matcher: "Bash", hooks: [checkpoint] }];
    const settings = { hooks: { PostToolUse: afterCommand, PostToolUseFailure: afterCommand } };
    const options = {
      settingSources: [],
      strictMcpConfig: true,
      disallowedTools: WITHHELD,
      settings,
      effort,
    };
    return {
      env: {
        ANTHROPIC_BASE_URL: new URL(modelUrl).origin,
        ANTHROPIC_AUTH_TOKEN: token,
        ...Object.fromEntries(MODELS.map((name) => [name, model])),
        ...Object.fromEntries(SWITCHES.map((name) => [`CLAUDE_CODE_${name}`, "1"])),
        ...(maxOutputTokens && { CLAUDE_CODE_MAX_OUTPUT_TOKENS: String(maxOutputTokens) }),
        ENABLE_TOOL_SEARCH: "false",
      },
      mode: "bypassPermissions",
      meta: { claudeCode: { options } },
    };
  },
};
