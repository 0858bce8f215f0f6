import { type Snapshot, SUBMODULE } from "../git/snapshot.ts";
import { prepareDelete, prepareEdit, prepareMode, prepareMove, prepareWrite } from "./changes.ts";
import type { Edit } from "./edit/edit.ts";
import { createFiles, type FilesOptions } from "./files.ts";
import { attributesOf } from "./git-rules.ts";
import { list, type Scope, topLevel } from "./list.ts";
import type { Page, Shown } from "./page.ts";
import { read, readText } from "./read.ts";
import { type Query, search } from "./search/search.ts";
import type { Change } from "./types.ts";

/**
 * A commit with a run's writes laid over it. It needs no checkout. Results are ready for the model,
 * and every refusal is a Problem written for it. The `prepare` methods change nothing.
 */
export interface Workspace {
  /** Numbered lines, and the real path that they came from. */
  read(path: string, page?: Page): Promise<Shown & { path: string }>;
  /** The whole text, or undefined where `read` would have none to show. */
  readText(path: string): Promise<string | undefined>;
  /** Every file and link that is not hidden. */
  paths(): string[];
  /** What the commit's .gitattributes say, if anything. A run cannot mark its own work as not worth reading. */
  isGenerated(path: string): Promise<boolean | undefined>;
  topLevel(): string[];
  list(scope: Scope): Promise<string>;
  search(query: Query, signal: AbortSignal): Promise<string>;
  /** At a hidden path the change reads as a new file, whatever is there, and is for the Guard to block. */
  prepareWrite(path: string, content: string): Promise<Change>;
  prepareEdit(path: string, edit: Edit): Promise<Change>;
  prepareDelete(path: string): Promise<Change>;
  prepareMove(from: string, to: string): Promise<Change>;
  prepareMode(path: string, isExecutable: boolean): Promise<Change>;
  apply(change: Change): void;
}

export function createWorkspace(snapshot: Snapshot, options: FilesOptions): Workspace {
  const files = createFiles(snapshot, options);
  return {
    read: (path, page = {}) => read(files, path, page),
    readText: (path) => readText(files, path),
    paths: () => files.visible("").filter((path) => files.stat(path)?.mode !== SUBMODULE),
    async isGenerated(path) {
      const attributes = await attributesOf(createFiles(snapshot, { overlay: new Map() }), path);
      const value = attributes.get("linguist-generated");
      return typeof value === "string" ? value !== "false" : value;
    },
    topLevel: () => topLevel(files),
    list: (scope) => list(files, scope),
    search: (query, signal) => search(files, query, signal),
    prepareWrite: (path, content) => prepareWrite(files, path, content),
    prepareEdit: (path, edit) => prepareEdit(files, path, edit),
    prepareDelete: (path) => prepareDelete(files, path),
    prepareMove: (from, to) => prepareMove(files, from, to),
    prepareMode: (path, isExecutable) => prepareMode(files, path, isExecutable),
    apply({ path, from, after }) {
      if (from !== undefined) files.overlay.set(from, null);
      files.overlay.set(path, after);
    },
  };
}
