import { splitFields, tryGit } from "./git.ts";
import { assertCommitId, cacheLost, type ObjectReader } from "./objects.ts";
import { splitPath } from "./paths.ts";
import type { FileMode } from "./types.ts";

export const LINK = "120000";
export const SUBMODULE = "160000";

export interface TreeEntry {
  mode: FileMode | typeof SUBMODULE;
  id: string;
  size: number;
}

/** The files of one commit. It never changes, so runs share it. */
export interface Snapshot {
  commit: string;
  entries: ReadonlyMap<string, TreeEntry>;
  /** The names in each folder. The root is "". */
  folders: ReadonlyMap<string, readonly string[]>;
  read(entry: TreeEntry): Promise<Buffer>;
  /** The files under `folder` whose bytes match a Perl pattern. Undefined when git cannot tell. */
  grep(pattern: string, folder: string, signal: AbortSignal): Promise<Set<string> | undefined>;
}

export async function loadSnapshot(gitDir: string, objects: ObjectReader, commit: string): Promise<Snapshot> {
  assertCommitId(commit);
  const listing = await tryGit(["ls-tree", "-r", "-l", "-z", commit], { gitDir });
  if (listing.code !== 0) throw cacheLost(listing.stderr);
  const entries = new Map(splitFields(listing.stdout).map(parseEntry));

  return {
    commit,
    entries,
    folders: indexFolders(entries.keys()),
    async read({ id }) {
      const bytes = await objects.read(id);
      if (!bytes) throw cacheLost();
      return bytes;
    },
    async grep(pattern, folder, signal) {
      const args = ["grep", "-l", "-z", "-a", "-P", "-e", pattern, commit, "--", ...(folder ? [folder] : [])];
      const { code, stdout } = await tryGit(args, { gitDir, signal });
      // 1 means no match. Anything else is most likely a git built without PCRE.
      if (code !== 0 && code !== 1) return undefined;
      return new Set(splitFields(stdout).map((name) => name.slice(commit.length + 1)));
    },
  };
}

function parseEntry(line: string): [string, TreeEntry] {
  const tab = line.indexOf("\t");
  const [mode, , id = "", size] = line.slice(0, tab).split(/ +/);
  return [line.slice(tab + 1), { mode: mode as TreeEntry["mode"], id, size: Number(size) || 0 }];
}

function indexFolders(paths: Iterable<string>): Map<string, string[]> {
  const folders = new Map<string, string[]>([["", []]]);
  const add = (path: string): void => {
    const { folder, name } = splitPath(path);
    const names = folders.get(folder);
    if (names) names.push(name);
    else {
      folders.set(folder, [name]);
      add(folder);
    }
  };
  for (const path of paths) add(path);
  return folders;
}
