import { closeSync, existsSync, openSync, readSync, realpathSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { isWithin } from "../workspace/paths.ts";

const SCRIPT = /\.([cm]?[jt]s|py|rb|sh)$/;
const PACKAGE_MARKERS = ["package.json", "pyproject.toml", "pyvenv.cfg"];

/** Its `#!` line, or nothing. */
export function shebangOf(file: string): string {
  const start = Buffer.alloc(200);
  const handle = openSync(file, "r");
  try {
    return /^#!.*/.exec(start.toString("utf8", 0, readSync(handle, start)))?.[0] ?? "";
  } finally {
    closeSync(handle);
  }
}

export function isScript(file: string): boolean {
  return SCRIPT.test(file) || shebangOf(file) !== "";
}

/** What a program or script needs around it in a sandbox, short of anything that holds the server's secrets. */
export function neededBy(file: string, dataDir: string): string[] {
  const closed = [dataDir, homedir(), tmpdir(), "/tmp", "/home", "/etc"]
    .filter(existsSync)
    .map((path) => realpathSync(path));
  const mayShow = (folder: string): boolean =>
    folder !== "/" && !closed.some((path) => isWithin(folder, path));
  const above = foldersAbove(file).filter(mayShow);

  const installed = above.findLast((folder) => basename(folder) === "node_modules");
  if (installed) return [installed];
  const isPackage = (folder: string): boolean =>
    PACKAGE_MARKERS.some((name) => existsSync(join(folder, name)));
  if (!isScript(file)) return [above.find((folder) => existsSync(join(folder, "pyvenv.cfg"))) ?? file];
  const own = above.find(isPackage) ?? above[0] ?? file;
  const modules = foldersAbove(file)
    .map((folder) => join(folder, "node_modules"))
    .filter(existsSync)
    // A link that is shown already needs only its target.
    .map((folder) => (isWithin(own, folder) ? realpathSync(folder) : folder))
    .filter((folder) => mayShow(realpathSync(folder)));
  return [own, ...modules];
}

/** Each once, and none that another holds. */
export function outermost(paths: string[]): string[] {
  return [...new Set(paths)].filter(
    (path) => !paths.some((other) => other !== path && isWithin(other, path)),
  );
}

/** The nearest first. */
function foldersAbove(path: string): string[] {
  const parent = dirname(path);
  return parent === path ? [] : [parent, ...foldersAbove(parent)];
}
