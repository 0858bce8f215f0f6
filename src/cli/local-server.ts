import { readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";

/** How commands on this machine find the running server. Its token dies with the process. */
const LocalServer = z.object({ url: z.string(), token: z.string(), pid: z.int().positive() });
export type LocalServer = z.infer<typeof LocalServer>;

function fileIn(dataDir: string): string {
  return join(dataDir, "server.json");
}

export function announceLocalServer(dataDir: string, server: LocalServer): void {
  const draft = `${fileIn(dataDir)}.new`;
  writeFileSync(draft, JSON.stringify(server), { mode: 0o600 });
  renameSync(draft, fileIn(dataDir));
}

export function withdrawLocalServer(dataDir: string): void {
  rmSync(fileIn(dataDir), { force: true });
}

/** A killed server leaves its file behind, and something else may have its port by now. */
export function findLocalServer(dataDir: string): LocalServer | undefined {
  try {
    const server = LocalServer.parse(JSON.parse(readFileSync(fileIn(dataDir), "utf8")));
    // Signal 0 sends nothing. It throws if the process is gone, or its id has passed to another user.
    process.kill(server.pid, 0);
    return server;
  } catch {
    return undefined;
  }
}
