import { execFile, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { chown, mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { createGiteaRepository, type GiteaApi, type GiteaRepository } from "./forges/gitea-repository.ts";
import { findProgram, freePort, unprivilegedUser } from "./programs.ts";

export interface Gitea {
  url: string;
  /** Calls a path under `/api/v1` as the repositories' owner. Rejects unless it succeeds. */
  api: GiteaApi;
  /** A private repository with these files on `main`. */
  createRepository(files: Record<string, string>): Promise<GiteaRepository>;
  /** Another token of the repositories' owner. */
  createToken(scopes: string[]): Promise<string>;
  /** Lets another user into a repository, and creates them if need be. `token` has the manual's scopes. */
  addCollaborator(path: string, name: string, permission: "read" | "write" | "admin"): Promise<Collaborator>;
  stop(): Promise<void>;
}

interface Collaborator {
  api: GiteaApi;
  token: string;
}

const OWNER = "acme";
const START_DEADLINE_MS = 50_000;

/** A real Gitea of its own, on a free loopback port. */
export async function startGitea(): Promise<Gitea> {
  const program = findProgram("gitea", "Install it from conda-forge or https://about.gitea.com.");
  const home = await mkdtemp(join(tmpdir(), "ridealong-gitea-"));
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  const configPath = join(home, "app.ini");
  await writeFile(configPath, configuration(home, port));

  const user = unprivilegedUser();
  if (user) await Promise.all([home, configPath].map((path) => chown(path, user.uid, user.gid)));
  const env = { PATH: process.env.PATH, HOME: home, GITEA_WORK_DIR: home };
  const options = { ...user, env, cwd: home };

  async function run(command: string): Promise<string> {
    const args = ["--config", configPath, ...command.split(" ")];
    return (await promisify(execFile)(program, args, options)).stdout.trim();
  }
  function createToken(scopes: string[], username = OWNER): Promise<string> {
    return run(
      `admin user generate-access-token --username ${username} --token-name ${randomUUID()} --scopes ${scopes.join(",")} --raw`,
    );
  }

  await run("migrate");
  await run(
    `admin user create --username ${OWNER} --email ${OWNER}@example.com --random-password --must-change-password=false`,
  );
  const api = apiAt(url, await createToken(["all"]));
  // The scopes that the manual asks for, and no more.
  const token = await createToken(["write:repository", "write:issue"]);

  const collaborators = new Map<string, Collaborator>();
  async function createCollaborator(name: string): Promise<Collaborator> {
    await run(
      `admin user create --username ${name} --email ${name}@example.com --random-password --must-change-password=false`,
    );
    const theirs = await createToken(["write:repository", "write:issue"], name);
    return { api: apiAt(url, theirs), token: theirs };
  }

  const server = spawn(program, ["--config", configPath, "web"], { ...options, stdio: "ignore" });
  const exited = once(server, "exit");
  const kill = () => server.kill("SIGKILL");
  process.once("exit", kill);
  async function stop(): Promise<void> {
    process.off("exit", kill);
    kill();
    await exited;
    await rm(home, { recursive: true, force: true, maxRetries: 5 });
  }

  const deadline = Date.now() + START_DEADLINE_MS;
  while (!(await isHealthy(url))) {
    if (server.exitCode !== null || Date.now() > deadline) {
      const log = await readFile(join(home, "log", "gitea.log"), "utf8").catch(() => "It wrote no log.");
      await stop();
      throw new Error(`Gitea did not start.\n${log.slice(-2000)}`);
    }
    await sleep(100);
  }
  return {
    url,
    api,
    createToken,
    async addCollaborator(path, name, permission) {
      const collaborator = collaborators.get(name) ?? (await createCollaborator(name));
      collaborators.set(name, collaborator);
      await api("PUT", `/repos/${path}/collaborators/${name}`, { permission });
      return collaborator;
    },
    stop,
    createRepository: (files) => createGiteaRepository(api, { url, token }, files),
  };
}

function apiAt(url: string, token: string): GiteaApi {
  return async (method, path, body) => {
    const response = await fetch(`${url}/api/v1${path}`, {
      method,
      headers: { authorization: `Bearer ${token}`, "content-type": "application/json" },
      body: JSON.stringify(body),
      signal: AbortSignal.timeout(30_000),
    });
    const text = await response.text();
    if (!response.ok) throw new Error(`${method} ${path} answered ${response.status}: ${text}`);
    return text ? JSON.parse(text) : undefined;
  };
}

function isHealthy(url: string): Promise<boolean> {
  return fetch(`${url}/api/healthz`, { signal: AbortSignal.timeout(2000) }).then(
    (response) => response.ok,
    () => false,
  );
}

function configuration(home: string, port: number): string {
  return `
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = ${port}
ROOT_URL = http://127.0.0.1:${port}/
DISABLE_SSH = true
OFFLINE_MODE = true
[database]
DB_TYPE = sqlite3
PATH = ${join(home, "gitea.db")}
SQLITE_JOURNAL_MODE = WAL
SQLITE_TIMEOUT = 20000
[security]
INSTALL_LOCK = true
[log]
MODE = file
ROOT_PATH = ${join(home, "log")}
[api]
; Small pages, so that a few pull requests already need paging.
MAX_RESPONSE_ITEMS = 2
[cron.update_checker]
ENABLED = false
[mirror]
ENABLED = false
[picture]
DISABLE_GRAVATAR = true
[webhook]
ALLOWED_HOST_LIST = loopback
`;
}
