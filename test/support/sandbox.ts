import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { saveSandboxSettings } from "../../src/checkout/settings.ts";
import { createSandbox } from "../../src/checks/create-sandbox.ts";
import type { CheckJob, CommandJob, Outcome } from "../../src/checks/sandbox.ts";
import { saveChecks } from "../../src/checks/settings.ts";
import type { FileContent } from "../../src/git/types.ts";
import { createProject } from "../../src/projects/projects.ts";
import type { Check } from "../../src/protocol/api/check-settings.ts";
import type { SandboxInput } from "../../src/protocol/api/sandbox.ts";
import { ProjectInput } from "../../src/protocol/settings.ts";
import { openStoreOf } from "./database.ts";
import { type TestFile, tempDir } from "./git.ts";
import { listenOnLoopback } from "./loopback.ts";
import { findProgram } from "./programs.ts";
import { openRepository } from "./workspace.ts";

interface Options extends Pick<Parameters<typeof createSandbox>[0], "keeping"> {
  files?: Record<string, TestFile>;
  env?: NodeJS.ProcessEnv;
  dataDir?: string;
}

type Writes = Record<string, string | FileContent | null>;
type Job = Partial<CheckJob & CommandJob> & { writes?: Writes };

export function requireBubblewrap(): string {
  return findProgram("bwrap", "Install bubblewrap 0.8 or later, for example with `apt install bubblewrap`.");
}

/** A sandbox, and a project on a real repository in which `.env` is hidden. */
export async function openSandbox({
  files = { "README.md": "# Widgets\n" },
  env = {},
  dataDir = tempDir(),
  ...options
}: Options = {}) {
  const store = await openStoreOf(dataDir);
  onTestFinished(() => store.close());
  const addProject = (name: string) =>
    store.transact((tx) => createProject(tx, ProjectInput.parse({ name })));
  const project = await addProject("Widgets");
  const { cache, base, fetchTip, repository } = await openRepository(files);
  const sandbox = createSandbox({ dataDir, env, ...options });

  const save = (check: Omit<Check, "name">, setup?: string, projectId = project.id) =>
    store.transact((tx) => saveChecks(tx, projectId, { setup, checks: [{ name: "test", ...check }] }));
  const jobOf = ({ writes = {}, ...job }: Job = {}) => ({
    projectId: project.id,
    runId: "run",
    name: "test",
    cache,
    commit: base,
    overlay: new Map(
      Object.entries(writes).map(([path, file]) => [
        path,
        typeof file === "string" ? { bytes: Buffer.from(file), mode: "100644" as const } : file,
      ]),
    ),
    isHidden: (path: string) => path === ".env",
    baseCommit: () => fetchTip(),
    forkCommit: async () => base,
    rewinds: 0,
    isTrial: false,
    signal: new AbortController().signal,
    onOutput() {},
    ...job,
  });
  const run = (job?: Job) => sandbox.run(store, jobOf(job));

  return {
    sandbox,
    dataDir,
    repository,
    fetchTip,
    addProject,
    save,
    configure: (settings: SandboxInput, projectId = project.id) =>
      store.transact((tx) => saveSandboxSettings(tx, projectId, settings)),
    run,
    command: (command: string, job?: Job) => sandbox.runCommand(store, { ...jobOf(job), command }),
    async check(command: string, settings: Partial<Check> = {}, job?: Job) {
      await save({ command, ...settings });
      return run(job);
    },
    kept: (kind: "copies" | "setups") => readdirSync(join(dataDir, "checks", kind)),
  };
}

/** A loopback listener, and a command that asks it for a path and prints the answer. */
export async function openListener() {
  const requests: string[] = [];
  const { url } = await listenOnLoopback((request, response) => {
    requests.push(request.url ?? "");
    response.setHeader("connection", "close").end("from the registry");
  });
  const ask = (path: string) =>
    `node -e "fetch('${url}${path}').then(r => r.text()).then(console.log, e => { console.log(e.cause.code); process.exit(1) })"`;
  return { url, host: new URL(url).host, requests, ask };
}

/** The processes on this machine whose command line holds `marker`. */
export function processesWith(marker: string): string[] {
  return readdirSync("/proc").filter((name) => {
    try {
      return /^\d+$/.test(name) && readFileSync(`/proc/${name}/cmdline`, "utf8").includes(marker);
    } catch {
      return false;
    }
  });
}

/** What a command changed, a line for each file. */
export function changesIn({ changes }: Outcome): string[] {
  return changes.map(({ path, from, before, after }) => {
    if (from) return `moved ${from} to ${path}`;
    return after ? `${before ? "changed" : "added"} ${path}: ${after.bytes}`.trim() : `deleted ${path}`;
  });
}
