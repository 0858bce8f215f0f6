import { readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { ownFoldersIn } from "../store/own-folder.ts";

/** How commands on this machine find the running server. Its token dies with the process. */
const LocalServer = z.object({ url: z.string(), token: z.string(), pid: z.int().positive() });
export type LocalServer = z.infer<typeof LocalServer>;

function fileIn(folder: string): string {
  return join(folder, "server.json");
}

export function announceLocalServer(ownDir: string, server: LocalServer): void {
  const draft = `${fileIn(ownDir)}.new`;
  writeFileSync(draft, JSON.stringify(server), { mode: 0o600 });
  renameSync(draft, fileIn(ownDir));
}

export function withdrawLocalServer(ownDir: string): void {
  rmSync(fileIn(ownDir), { force: true });
}

/** Any live server on this data folder. On PostgreSQL there may be several. */
export function findLocalServer(dataDir: string): LocalServer | undefined {
  return ownFoldersIn(dataDir).map(serverIn).find(Boolean);
}

/** A killed server leaves its file behind, and something else may have its port by now. */
function serverIn(folder: string): LocalServer | undefined {
  try {
    const server = LocalServer.parse(JSON.parse(readFileSync(fileIn(folder), "utf8")));
    // Signal 0 sends nothing. It throws if the process is gone, or its id has passed to another user.
    process.kill(server.pid, 0);
    return server;
  } catch {
    return undefined;
  }
}
