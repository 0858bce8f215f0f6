import { posix } from "node:path";
import { splitPath } from "../git/paths.ts";
import { blobId } from "../git/tree.ts";
import type { Files } from "../workspace/files.ts";

const NAMES = [
  /[.-]lock(b|file|\.json|\.ya?ml)?$/,
  /^(package\.json|npm-shrinkwrap\.json|pnpm-workspace\.yaml|\.npmrc|\.yarnrc(\.yml)?)$/,
  /^(\.pnpmfile\.[cm]js|bunfig\.toml|deno\.jsonc?|uv\.toml|environment\.ya?ml|mix\.exs|pubspec\.yaml)$/,
  /(requirements|constraints).*\.(txt|in)$|^(pyproject\.toml|pylock.*\.toml|setup\.(py|cfg)|Pipfile)$/,
  /^(go\.(mod|sum|work)|Cargo\.toml|Gemfile|composer\.json|Package\.resolved)$/,
  /^(pom\.xml|libs\.versions\.toml|gradle-wrapper\.properties)$|\.(gradle(\.kts)?|(cs|fs|vb)proj|gemspec)$/,
  /^(Directory\.(Packages|Build)\.props|rust-toolchain(\.toml)?)$/,
];
const PATHS = /(^|\/)(requirements\/.*\.(txt|in)|patches\/.*\.(patch|diff)|\.cargo\/config(\.toml)?)$/;
const SCRIPT_BYTES = 100_000;
const SHELL_SCRIPT = /\.(ba|z)?sh$/;
const INSTALL_HOOK = /"(?:pre|post)?install"\s*:\s*"((?:[^"\\]|\\.)*)"/g;
const TASK_FILES = new Map([
  ["make", ["GNUmakefile", "Makefile", "makefile"]],
  ["just", ["Justfile", "justfile"]],
  ["task", ["Taskfile.yaml", "Taskfile.yml"]],
]);

/** Whether the file decides what set-up installs. Manifests count too, since many projects lock nothing. */
function isLockFile(path: string): boolean {
  const { name } = splitPath(path);
  return PATHS.test(path) || NAMES.some((pattern) => pattern.test(name));
}

/** The git id of each file that decides what set-up installs, by path, in order. So does any that `command` calls. */
export async function lockFilesOf(files: Files, command: string): Promise<Map<string, string | undefined>> {
  const named = await calledBy(files, command);
  const decides = (path: string): boolean => named.has(path) || isLockFile(path);
  const paths = [...new Set([...files.snapshot.entries.keys(), ...files.overlay.keys()].filter(decides))];
  const idOf = (path: string): string | undefined => {
    const bytes = files.overlay.get(path)?.bytes;
    return bytes ? blobId(bytes) : files.snapshot.entries.get(path)?.id;
  };
  const visible = paths.filter((path) => files.stat(path) && !files.isHidden(path)).sort();
  return new Map(visible.map((path) => [path, idOf(path)]));
}

/** What the command or the root package's install hooks name, and the scripts that their shell scripts name in turn. */
async function calledBy(files: Files, command: string): Promise<Set<string>> {
  const isThere = (path: string): boolean => files.stat(path) !== undefined && !files.isHidden(path);
  async function read(path: string): Promise<string> {
    if (!isThere(path) || (files.stat(path)?.size ?? 0) > SCRIPT_BYTES) return "";
    return (await files.load(path))?.bytes.toString() ?? "";
  }
  const hooks = [...(await read("package.json")).matchAll(INSTALL_HOOK)].map(([, hook]) => hook);
  const words = wordsOf([command, ...hooks].join(" "));
  const called = new Set(words.flatMap((word) => [word, ...(TASK_FILES.get(word) ?? [])]).filter(isThere));
  // A script mentions source files that it does not run, and a change to those needs no new install.
  const isScript = (path: string): boolean => SHELL_SCRIPT.test(path) || files.stat(path)?.mode === "100755";
  for (const path of called) {
    const text = await read(path);
    if (!SHELL_SCRIPT.test(path) && !/^#!.*sh\b/.test(text)) continue;
    for (const word of wordsOf(text))
      for (const next of [word, posix.join(splitPath(path).folder, word)])
        if (isThere(next) && isScript(next)) called.add(next);
  }
  return called;
}

/** Less what stands for a folder at the start, as in `./x` and `"$HERE"/x`. */
function wordsOf(script: string): string[] {
  return script.split(/[\s;&|<>()="'`\\]+/).map((word) => word.replace(/^(\.|\$[^/]*)?\//, ""));
}
