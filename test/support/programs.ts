import { accessSync, constants, statSync } from "node:fs";
import { delimiter, resolve } from "node:path";

/** The path of a program on PATH. A test that needs a missing one fails; it is never skipped. */
export function findProgram(name: string, howToInstall: string): string {
  const folders = (process.env.PATH ?? "").split(delimiter).filter(Boolean);
  const found = folders.map((folder) => resolve(folder, name)).find(isProgram);
  if (!found) throw new Error(`This test needs ${name}, which is not on PATH. ${howToInstall}`);
  return found;
}

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
