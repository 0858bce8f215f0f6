export function splitPath(path: string): { folder: string; name: string } {
  const slash = path.lastIndexOf("/");
  return { folder: path.slice(0, Math.max(slash, 0)), name: path.slice(slash + 1) };
}

export function joinPath(folder: string, name: string): string {
  return folder === "" ? name : `${folder}/${name}`;
}

/** "a/b/c" has "", "a" and "a/b" above it. */
export function foldersAbove(path: string): string[] {
  const names = path.split("/");
  return names.map((_, depth) => names.slice(0, depth).join("/"));
}

/** ".git", and the names that macOS or Windows would take for it. */
export function isGitFolder(name: string): boolean {
  return name.split("\\").some((part) => /^(\.git|git~1)[. ]*(:.*)?$/i.test(part.replace(/\p{Cf}/gu, "")));
}

/** Git can store names that it would refuse to check out. */
export function canCheckOut(path: string): boolean {
  return path.split("/").every((name) => !["", ".", ".."].includes(name) && !isGitFolder(name));
}

/** As git reads a path on its input. */
export function quotePath(path: string): string {
  return `"${path.replace(/["\\]/g, "\\$&").replaceAll("\n", "\\n")}"`;
}
