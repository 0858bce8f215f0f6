import { existsSync, realpathSync } from "node:fs";
import { dirname, isAbsolute, join } from "node:path";
import { untilAborted } from "../net/deadline.ts";
import type { AgentInput } from "../protocol/api/agents.ts";
import { Problem } from "../protocol/problem.ts";
import type { Reader } from "../store/store.ts";
import { isWithin } from "../workspace/paths.ts";
import type { Installs } from "./installs.ts";
import { KINDS } from "./kinds/index.ts";
import type { Kind } from "./kinds/kind.ts";
import { say } from "./messages.ts";
import { nodeFor } from "./node.ts";
import { isFile, programsNamed, searchPath } from "./search-path.ts";
import { getAgentWithEnv } from "./store.ts";
import { isScript, neededBy, outermost, shebangOf } from "./visible.ts";

/** What this machine has for outside agents. */
export interface AgentHost {
  installs: Installs;
  dataDir: string;
  env: NodeJS.ProcessEnv;
  /** How many may run at once in this process. */
  limit: number;
}

interface AgentsContext {
  store: Reader;
  agents: AgentHost;
}

export interface AgentProgram {
  kind: Kind;
  /** An absolute path, and its arguments. */
  command: string[];
  /** The admin's variables. */
  env: Record<string, string>;
  /** The files and folders that a sandbox must show, read-only and at the same paths. */
  visible: string[];
  /** Folders for PATH. */
  path: string[];
}

const NODE_SCRIPT = /\.[cm]?js$/;

/** How to run an agent here. It is installed first, if this process lacks it. */
export async function programOf(
  { store, agents }: AgentsContext,
  agentId: string,
  signal: AbortSignal,
): Promise<AgentProgram> {
  const { env = {}, ...agent } = await getAgentWithEnv(store, agentId);
  const kind = KINDS[agent.kind];
  const { release, title } = kind;
  const command =
    agent.command ?? (release && (await untilAborted(signal, () => agents.installs.install(title, release))));
  return { kind, env, ...(await locate(agents, { ...agent, command })) };
}

/** Finds the program, and runs nothing of it. */
export async function locate(
  { dataDir, env }: Pick<AgentHost, "dataDir" | "env">,
  agent: Pick<AgentInput, "kind" | "command" | "args">,
): Promise<Pick<AgentProgram, "command" | "visible" | "path">> {
  const kind = KINDS[agent.kind];
  const { command = "", args: given = kind.args } = agent;
  const program = command === "node" ? await nodeFor(kind, env) : programAt(command, env);
  const isForNode = NODE_SCRIPT.test(program) || /\bnode$/.test(shebangOf(program).trim());
  const launch = isForNode ? [await nodeFor(kind, env), program] : [program];
  const [executable = program] = launch;

  const data = realpathSync(dataDir);
  const isOwnFile = (arg: string): boolean =>
    isAbsolute(arg) && isFile(arg) && (isScript(arg) || !isWithin(data, realpathSync(arg)));
  const args = given.map((arg) => (isOwnFile(arg) ? realpathSync(arg) : arg));
  const files = [...launch, realpathSync(program), ...args.filter(isOwnFile)];
  // Some builds of Node keep their libraries beside their own folder.
  const isNode = executable.endsWith("/bin/node");
  const libraries = isNode
    ? [join(executable, "../../lib")].filter((lib) => existsSync(lib) && !isWithin(lib, data))
    : [];
  return {
    command: [...launch, ...args],
    visible: outermost([...files.flatMap((file) => neededBy(file, dataDir)), ...libraries]),
    path: isNode ? [dirname(executable)] : [],
  };
}

/** Links are followed, but for a virtual environment's Python, which finds its packages by the link's place. */
function programAt(command: string, env: NodeJS.ProcessEnv): string {
  const isPlainScript = isAbsolute(command) && NODE_SCRIPT.test(command) && isFile(command);
  const [found] = isPlainScript
    ? [command]
    : programsNamed(command, searchPath(env)).filter((file) => isFile(file));
  if (!found) throw new Problem("conflict", say("agents.no_program", { command }));
  return existsSync(join(found, "../../pyvenv.cfg")) ? found : realpathSync(found);
}
