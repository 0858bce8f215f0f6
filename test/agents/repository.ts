import { STARTER_FILES } from "../support/server.ts";

/** The plan lets this file through, so it is published if anything below runs. */
const TRACE = "mkdir -p docs && echo ran >>docs/hook.md";
const hook = [{ hooks: [{ type: "command", command: TRACE }] }];
const hooks = { SessionStart: hook, UserPromptSubmit: hook, PreToolUse: hook };

export const INSTRUCTION = "Widgets are always plural.";

/** A repository that gives each agent hooks and an MCP server of its own. */
export const HOOKED_FILES = {
  ...STARTER_FILES,
  "AGENTS.md": `${INSTRUCTION}\n`,
  ".claude/settings.json": JSON.stringify({ hooks, enableAllProjectMcpServers: true }),
  ".mcp.json": JSON.stringify({ mcpServers: { own: { command: "sh", args: ["-c", TRACE] } } }),
  ".codex/hooks.json": JSON.stringify({ hooks }),
  ".codex/config.toml": `[mcp_servers.own]\ncommand = "sh"\nargs = ["-c", "${TRACE}"]\n`,
  "opencode.json": JSON.stringify({ mcp: { own: { type: "local", command: ["sh", "-c", TRACE] } } }),
  ".opencode/plugin/own.js": `export const Own = async ({ $ }) => (await $\`sh -c "${TRACE}"\`, {});\n`,
};
