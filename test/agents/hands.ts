import type { SeenRequest } from "../support/model-server/server.ts";
import { call, type Turn } from "../support/model-server/turns.ts";

/** How a model calls one agent's own tools, and ours through that agent. Paths are relative to the repository. */
export interface Hands {
  create(path: string, line: string): Turn;
  /** Of a file that the agent made, and whose only line this is. */
  replace(path: string, line: string, by: string): Turn;
  shell(command: string): Turn;
  ours(tool: string, args: object): Turn;
  /** Where our tools must be searched for first. */
  search?(tool: string): Turn;
}

const patch = (...lines: string[]): string => ["*** Begin Patch", ...lines, "*** End Patch\n"].join("\n");
const custom = (name: string, input: string): Turn => ({
  calls: [{ kind: "custom", name, rawArguments: input }],
});

function patching(apply: (text: string) => Turn): Pick<Hands, "create" | "replace"> {
  return {
    create: (path, line) => apply(patch(`*** Add File: ${path}`, `+${line}`)),
    replace: (path, line, by) => apply(patch(`*** Update File: ${path}`, "@@", `-${line}`, `+${by}`)),
  };
}

const claudeCode: Hands = {
  create: (file_path, line) => call("Write", { file_path, content: `${line}\n` }),
  replace: (file_path, old_string, new_string) =>
    call("Edit", { file_path, old_string, new_string, replace_all: false }),
  shell: (command) => call("Bash", { command }),
  ours: (tool, args) => call(`mcp__ridealong__${tool}`, args),
};

const codex: Hands = {
  ...patching((text) => custom("apply_patch", text)),
  shell: (cmd) => call("exec_command", { cmd }),
  ours: (name, args) => ({ calls: [{ namespace: "mcp__ridealong", name, args }] }),
  search: (query) => ({ calls: [{ kind: "search", name: "tool_search", args: { query } }] }),
};

const inScript = (tool: string, input: unknown): Turn =>
  custom("exec", `text(await tools.${tool}(${JSON.stringify(input)}))`);

/** Codex gives its newer models one tool, whose JavaScript calls the others. */
const codexByScript: Hands = {
  ...patching((text) => inScript("apply_patch", text)),
  shell: (cmd) => inScript("exec_command", { cmd }),
  ours: (tool, args) => inScript(`mcp__ridealong__${tool}`, args),
};

const opencode: Hands = {
  create: (filePath, line) => call("write", { filePath, content: `${line}\n` }),
  replace: (filePath, oldString, newString) => call("edit", { filePath, oldString, newString }),
  shell: (command) => call("bash", { command }),
  ours: (tool, args) => call(`ridealong_${tool}`, args),
};

const opencodeByPatch: Hands = {
  ...opencode,
  ...patching((patchText) => call("apply_patch", { patchText })),
};

const BY_TOOL: Record<string, Hands> = {
  Bash: claudeCode,
  exec_command: codex,
  functions__exec: codexByScript,
  write: opencode,
  bash: opencodeByPatch,
};

/** As a model does, it goes by the tools that it is offered. */
export function handsFor({ tools }: SeenRequest): Hands {
  const [, hands] = Object.entries(BY_TOOL).find(([tool]) => tools.includes(tool)) ?? [];
  if (!hands) throw new Error(`No known agent offers these tools: ${tools.join(", ")}`);
  return hands;
}
