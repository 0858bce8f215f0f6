import { spawn } from "node:child_process";
import { once } from "node:events";
import { rm } from "node:fs/promises";
import { delimiter, dirname, join } from "node:path";
import { Problem } from "../protocol/problem.ts";
import { say } from "./messages.ts";
import { programsNamed, searchPath } from "./search-path.ts";

const MINUTES = 30;
const DETAIL_CHARS = 1_500;

/** How npm reaches its registry from here. It is told nothing else of the server's. */
const FOR_NPM =
  /^(HOME|TMPDIR|NODE_EXTRA_CA_CERTS|SSL_CERT_(FILE|DIR)|(https?|no)_proxy|npm_config_(registry|userconfig|globalconfig|cafile|(https_|no)?proxy|fetch_\w+))$/i;

const pathOf = (env: NodeJS.ProcessEnv): string[] => [...searchPath(env), dirname(process.execPath)];

export function findNpm(agent: string, env: NodeJS.ProcessEnv): string {
  const [npm] = programsNamed("npm", pathOf(env));
  if (!npm) throw new Problem("conflict", say("agents.no_npm", { agent }));
  return npm;
}

/** Installs what the folder's package.json asks for, and runs none of it. */
export async function runNpm(
  agent: string,
  folder: string,
  env: NodeJS.ProcessEnv,
  signal: AbortSignal,
): Promise<void> {
  const npm = findNpm(agent, env);
  signal.throwIfAborted();

  const cache = join(folder, "cache");
  const args = [
    ...["install", "--prefix", folder, "--cache", cache, "--ignore-scripts", "--include=optional"],
    ...["--no-global", "--no-engine-strict", "--no-audit", "--no-fund", "--no-update-notifier"],
    ...["--loglevel=error", "--logs-max=0", "--color=false"],
  ];
  const passed = Object.fromEntries(Object.entries(env).filter(([name]) => FOR_NPM.test(name)));
  const child = spawn(npm, args, {
    cwd: folder,
    env: { ...passed, PATH: pathOf(env).join(delimiter) },
    stdio: ["ignore", "ignore", "pipe"],
    timeout: MINUTES * 60_000,
    killSignal: "SIGKILL",
  });
  signal.addEventListener("abort", () => child.kill("SIGKILL"));
  let said = "";
  child.stderr.setEncoding("utf8").on("data", (text: string) => {
    said = (said + text).slice(0, DETAIL_CHARS);
  });

  const [status, ending] = await once(child, "close");
  signal.throwIfAborted();
  if (child.killed)
    throw new Problem("unreachable", say("agents.install_too_slow", { agent, minutes: MINUTES }));
  if (status !== 0) throw new Error(said.trim() || `npm: ${status ?? ending}`);
  await rm(cache, { recursive: true, force: true });
}
