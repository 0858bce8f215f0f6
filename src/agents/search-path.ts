import { accessSync, constants, statSync } from "node:fs";
import { delimiter, isAbsolute, join } from "node:path";

export function searchPath(env: NodeJS.ProcessEnv): string[] {
  return (env.PATH ?? process.env.PATH ?? "").split(delimiter).filter(isAbsolute);
}

/** Every match, in the order in which a shell would find them. */
export function programsNamed(name: string, path: string[]): string[] {
  return (isAbsolute(name) ? [name] : path.map((folder) => join(folder, name))).filter((file) =>
    isFile(file, constants.X_OK),
  );
}

export function isFile(path: string, mode: number = constants.R_OK): boolean {
  try {
    accessSync(path, mode);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
