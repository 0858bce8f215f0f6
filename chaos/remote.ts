import { execFileSync, spawn } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import type { IncomingMessage } from "node:http";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { gunzipSync } from "node:zlib";
import { git } from "../test/support/git.ts";
import type { Branch } from "./history.ts";
import { LEDGER, ledgerOf } from "./script.ts";

/** A bare repository with an empty ledger on main. Returns its path. */
export function createRemote(dir: string): string {
  const [draft, path] = [join(dir, "draft"), join(dir, "remote.git")];
  mkdirSync(draft);
  writeFileSync(join(draft, LEDGER), ledgerOf([]));
  git(draft, "init", "--initial-branch=main");
  git(draft, "add", LEDGER);
  git(draft, "commit", "--message", "Open the ledger");
  git(dir, "clone", "--bare", "--config", "receive.autoGc=false", draft, path);
  return path;
}

/** Has git act on one request of its HTTP protocol, and gives the reply for the caller to send in its own time. */
export async function askGit(
  path: string,
  request: IncomingMessage,
): Promise<{ type: string; body: Buffer }> {
  const service = request.url?.endsWith("git-receive-pack") ? "receive-pack" : "upload-pack";
  const isAdvertising = request.method === "GET";
  const sent = await buffer(request);
  const child = spawn(
    "git",
    [service, "--stateless-rpc", ...(isAdvertising ? ["--advertise-refs"] : []), path],
    {
      env: { PATH: process.env.PATH, GIT_PROTOCOL: request.headers["git-protocol"]?.toString() },
      stdio: ["pipe", "pipe", "ignore"],
    },
  );
  child.stdin
    .on("error", () => {})
    .end(request.headers["content-encoding"] === "gzip" ? gunzipSync(sent) : sent);
  const output = await buffer(child.stdout);
  if (!isAdvertising) return { type: `application/x-git-${service}-result`, body: output };

  const line = `# service=git-${service}\n`;
  const heading = `${(line.length + 4).toString(16).padStart(4, "0")}${line}0000`;
  return {
    type: `application/x-git-${service}-advertisement`,
    body: Buffer.concat([Buffer.from(heading), output]),
  };
}

/** Empty if there is no such branch. */
export function tipOf(path: string, branch: unknown): string {
  return git(path, "for-each-ref", "--format=%(objectname)", `refs/heads/${branch}`);
}

export function commitsBetween(path: string, base: string, branch: string): number {
  return Number(git(path, "rev-list", "--count", `${base}..${branch}`));
}

export function readBranches(path: string): Branch[] {
  const lines = (...args: string[]): string[] =>
    git(path, ...args)
      .split("\n")
      .filter(Boolean);
  return lines("branch", "--format=%(refname:lstrip=2)")
    .filter((name) => name !== "main")
    .map((name) => ({
      name,
      commits: commitsBetween(path, "main", name),
      files: Object.fromEntries(
        lines("diff", "--name-only", "main", name).map((file) => [
          file,
          execFileSync("git", ["-C", path, "cat-file", "blob", `${name}:${file}`], { encoding: "utf8" }),
        ]),
      ),
    }));
}
