import { execFile } from "node:child_process";
import { delimiter } from "node:path";
import { promisify } from "node:util";
import { Problem } from "../protocol/problem.ts";
import type { Kind } from "./kinds/kind.ts";
import { say } from "./messages.ts";
import { programsNamed, searchPath } from "./search-path.ts";

/** A version manager's shim is asked too, for the program behind it. */
const WHO_ARE_YOU = ["-p", "process.versions.node + ' ' + process.execPath"];

/** The server's own Node if it is new enough for the agent, or else the first on PATH that is. */
export async function nodeFor(
  { title, node: least = 0 }: Pick<Kind, "title" | "node">,
  env: NodeJS.ProcessEnv,
): Promise<string> {
  const { node: version } = process.versions;
  if (Number.parseInt(version, 10) >= least) return process.execPath;
  const path = searchPath(env);
  const options = { env: { PATH: path.join(delimiter), HOME: env.HOME }, timeout: 20_000 };
  for (const candidate of programsNamed("node", path)) {
    const { stdout } = await promisify(execFile)(candidate, WHO_ARE_YOU, options).catch(() => ({
      stdout: "",
    }));
    if (Number.parseInt(stdout, 10) >= least) return stdout.slice(stdout.indexOf(" ")).trim();
  }
  throw new Problem("conflict", say("agents.needs_node", { agent: title, least, version }));
}
