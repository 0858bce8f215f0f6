import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

/**
 * Builds the page once for the browser tests. It has its own process, since under Vitest's NODE_ENV it
 * would get React's development build. Earlier assets stay, for any server that is still serving them.
 */
export async function setup(): Promise<void> {
  await promisify(execFile)("npx", ["vite", "build", "web", "--emptyOutDir", "false"], {
    cwd: fileURLToPath(new URL("../..", import.meta.url)),
    env: { ...process.env, NODE_ENV: "production" },
    timeout: 120_000,
  });
}
