import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { accessSync, constants, statSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { delimiter, resolve } from "node:path";

/** The path of a program on PATH. A test that needs a missing one fails; it is never skipped. */
export function findProgram(name: string, howToInstall: string): string {
  const found = lookForProgram(name);
  if (!found) throw new Error(`This test needs ${name}, which is not on PATH. ${howToInstall}`);
  return found;
}

/** For a program that cannot choose a port and say which. */
export async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

/** Whom to start a program as, when we are root. Gitea and PostgreSQL refuse to run as root. */
export function unprivilegedUser(): { uid: number; gid: number } | undefined {
  if (process.getuid?.() !== 0) return undefined;
  const id = (flag: string) => Number(execFileSync("id", [flag, "nobody"], { encoding: "utf8" }));
  return { uid: id("-u"), gid: id("-g") };
}

export function lookForProgram(name: string): string | undefined {
  const folders = (process.env.PATH ?? "").split(delimiter).filter(Boolean);
  return folders.map((folder) => resolve(folder, name)).find(isProgram);
}

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
