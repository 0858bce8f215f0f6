import { existsSync } from "node:fs";
import { installedProgram } from "../agents/installs.ts";
import { KINDS } from "../agents/kinds/index.ts";
import { nodeFor } from "../agents/node.ts";
import { findNpm } from "../agents/npm.ts";
import { locate } from "../agents/program.ts";
import { releaseOf } from "../agents/status.ts";
import type { SavedAgent } from "../agents/store.ts";
import type { Config } from "../config.ts";
import { ownFoldersIn } from "../store/own-folder.ts";
import { failed, passed, type Verdict, warning } from "./finding.ts";
import { sayToOperator } from "./messages.ts";

/** Finds what the agent needs, and neither installs nor starts it. */
export async function examineAgent(agent: SavedAgent, config: Config, hasSandbox: boolean): Promise<Verdict> {
  if (!hasSandbox) return failed(sayToOperator("doctor.agent_needs_sandbox"));
  const [kind, release] = [KINDS[agent.kind], releaseOf(agent)];
  const command = release
    ? ownFoldersIn(config.dataDir)
        .map((folder) => installedProgram(folder, release))
        .find(existsSync)
    : agent.command;
  if (command) {
    const found = await locate(config, { ...agent, command });
    return passed(sayToOperator("doctor.agent_found", { program: found.command[0] ?? command }));
  }
  await nodeFor(kind, config.env);
  findNpm(kind.title, config.env);
  return warning(sayToOperator("doctor.agent_not_installed"));
}
