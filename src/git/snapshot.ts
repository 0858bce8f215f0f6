import { join, resolve } from "node:path";
import { CacheLost } from "./damage.ts";
import type { ExportReader, Exports, ListedFile } from "./exports.ts";
import { runGit, splitFields, tryGit } from "./git.ts";
import { assertCommitId } from "./objects.ts";
import { splitPath } from "./paths.ts";
import { forEachInTurns } from "./turns.ts";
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
  /** Packs these blobs, and nothing else, into another folder of objects. */
  copyBlobs(ids: readonly string[], objectsDir: string, signal: AbortSignal): Promise<void>;
  /** For going through many files again and again. The first call writes them out. */
  openExport(files: ListedFile[]): Promise<ExportReader>;
}

/** What a run has before it opens a repository. */
export const NO_FILES: Snapshot = {
  commit: "",
  entries: new Map(),
  folders: new Map(),
  read: () => Promise.reject(new Error("There is no file to read.")),
  copyBlobs: async () => {},
  openExport: () => Promise.reject(new Error("There is no file to export.")),
};

export interface Storage {
  gitDir: string;
  exports: Exports;
  /** `commit` is one that holds it. */
  readBlob(entry: TreeEntry, commit: string): Promise<Buffer>;
}

export async function loadSnapshot(
  { gitDir, exports, readBlob }: Storage,
  commit: string,
): Promise<Snapshot> {
  assertCommitId(commit);
  const listing = await tryGit(["ls-tree", "-r", "-l", "-z", commit], { gitDir });
  if (listing.code !== 0) throw new CacheLost(listing.stderr);
  const { entries, folders } = await indexListing(listing.stdout);

  return {
    commit,
    entries,
    folders,
    read: (entry) => readBlob(entry, commit),
    async copyBlobs(ids, objectsDir, signal) {
      const env = {
        GIT_OBJECT_DIRECTORY: objectsDir,
        GIT_ALTERNATE_OBJECT_DIRECTORIES: JSON.stringify(resolve(gitDir, "objects")),
      };
      const input = ids.map((id) => `${id}\n`).join("");
      await runGit(["pack-objects", "-q", "--window=0", join(objectsDir, "pack", "pack")], {
        gitDir,
        env,
        input,
        signal,
      });
    },
    openExport: (files) => exports.open(gitDir, commit, files),
  };
}

async function indexListing(listing: Buffer): Promise<Pick<Snapshot, "entries" | "folders">> {
  const entries = new Map<string, TreeEntry>();
  const folders = new Map<string, string[]>([["", []]]);
  const addName = (path: string): void => {
    const { folder, name } = splitPath(path);
    const names = folders.get(folder);
    if (names) names.push(name);
    else {
      folders.set(folder, [name]);
      addName(folder);
    }
  };
  await forEachInTurns(splitFields(listing), (line) => {
    // "MODE TYPE ID SIZE", a tab and the path. A submodule's size is "-", and that of an unreadable file "BAD".
    const [idAt, tab] = [line.indexOf(" ", 7) + 1, line.indexOf("\t")];
    const [mode, path] = [line.slice(0, 6) as TreeEntry["mode"], line.slice(tab + 1)];
    const size = mode === SUBMODULE ? 0 : Number(line.slice(idAt + 40, tab));
    if (Number.isNaN(size)) throw new CacheLost(line);
    entries.set(path, { mode, id: line.slice(idAt, idAt + 40), size });
    addName(path);
  });
  return { entries, folders };
}
