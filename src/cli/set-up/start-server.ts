import { spawn } from "node:child_process";
import { closeSync, fstatSync, mkdirSync, openSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { outboundFetch } from "../../net/fetch.ts";
import { messageOf, Problem } from "../../protocol/problem.ts";
import type { Cli } from "../command.ts";
import { findLocalServer, type LocalServer } from "../local-server.ts";
import { sayToOperator } from "../messages.ts";

const START_MS = 60_000;
/** A server that lost the data folder to one started at the same moment exits first. */
const RIVAL_MS = 2_000;
const HEALTH_MS = 10_000;
const POLL_MS = 50;

/** Starts a server that outlives this command, unless there is one to use. */
export async function ensureServer({ target, client, terminal, suggest }: Cli, port: number): Promise<void> {
  if (target.kind !== "local" || (await answeringServer(target.dataDir))) return;

  const log = join(target.dataDir, "server.log");
  const { url, pid } = await startServer(target.dataDir, port, log);
  terminal.say(
    `Started a server at ${url}. It stays up after this command.`,
    `  Stop it:  kill ${pid}`,
    `  Its log:  ${log}`,
  );
  // With nobody there, this goes into a log that others may read.
  const signIn = terminal.canAsk
    ? (await client.post<{ url: string }>("/login-links")).url
    : suggest("login-link");
  terminal.say(`  Sign in:  ${signIn}`, "");
}

async function startServer(dataDir: string, port: number, logPath: string): Promise<LocalServer> {
  const log = openLog(dataDir, logPath);
  const logStart = fstatSync(log).size;
  const program = [...process.execArgv, ...process.argv.slice(1, 2)];
  const child = spawn(
    process.execPath,
    [...program, "serve", "--port", String(port), "--data-dir", dataDir],
    {
      cwd: dataDir,
      detached: true,
      stdio: ["ignore", "ignore", log],
    },
  );
  child.unref();
  closeSync(log);

  let deadline = Date.now() + START_MS;
  child.once("exit", () => {
    deadline = Date.now() + RIVAL_MS;
  });
  while (Date.now() < deadline) {
    const server = await answeringServer(dataDir);
    if (server) return server;
    await sleep(POLL_MS);
  }
  child.kill();
  const logged = readFileSync(logPath).subarray(logStart).toString().trim();
  const said = logged
    ? sayToOperator("cli.server_complained", { logged })
    : sayToOperator("cli.server_silent", { logPath });
  throw new Problem("unreachable", said);
}

function openLog(dataDir: string, path: string): number {
  try {
    mkdirSync(dataDir, { recursive: true, mode: 0o700 });
    return openSync(path, "a", 0o600);
  } catch (error) {
    throw new Problem("invalid", sayToOperator("cli.data_folder_unwritable", { why: messageOf(error) }));
  }
}

/** A live process is not enough, since ids are reused after a reboot. This request carries no token. */
async function answeringServer(dataDir: string): Promise<LocalServer | undefined> {
  const server = findLocalServer(dataDir);
  if (!server) return undefined;
  try {
    const response = await outboundFetch(`${server.url}/healthz`, { signal: AbortSignal.timeout(HEALTH_MS) });
    await response.arrayBuffer();
    return response.ok ? server : undefined;
  } catch {
    return undefined;
  }
}
