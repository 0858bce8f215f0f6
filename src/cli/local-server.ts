import { readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";

/** How commands on this machine find the running server. Its token dies with the process. */
const LocalServer = z.object({ url: z.string(), token: z.string(), pid: z.int() });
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

/** What the last server wrote. It may have been killed since. */
export function readLocalServer(dataDir: string): LocalServer | undefined {
  try {
    return LocalServer.parse(JSON.parse(readFileSync(fileIn(dataDir), "utf8")));
  } catch {
    return undefined;
  }
}
