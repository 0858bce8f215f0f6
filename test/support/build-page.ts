import { execFile } from "node:child_process";
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));

/**
 * Builds the page for the browser tests, unless it is up to date. It has its own process, since under Vitest's
 * NODE_ENV it would get React's development build. Earlier assets stay, for any server that is still serving them.
 */
export async function setup(): Promise<void> {
  const sources = ["package-lock.json", ...["web", "src/protocol"].flatMap(withContents)];
  if (changedAt("dist/web/index.html") > Math.max(...sources.map(changedAt))) return;

  await promisify(execFile)("npx", ["vite", "build", "web", "--emptyOutDir", "false"], {
    cwd: ROOT,
    env: { ...process.env, NODE_ENV: "production" },
    timeout: 120_000,
  });
}

function withContents(folder: string): string[] {
  const names = readdirSync(join(ROOT, folder), { recursive: true, encoding: "utf8" });
  return [folder, ...names.map((name) => join(folder, name))];
}

function changedAt(path: string): number {
  return statSync(join(ROOT, path), { throwIfNoEntry: false })?.mtimeMs ?? 0;
}
