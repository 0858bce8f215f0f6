import { createHash } from "node:crypto";
import { join } from "node:path";
import { runGit, withScratch } from "./git.ts";
import type { FileContent } from "./types.ts";

/** What to put at each path. Null removes the file. */
export type TreeEdits = ReadonlyMap<string, FileContent | null>;

export const NO_OBJECT = "0".repeat(40);

export function blobId(bytes: Buffer): string {
  return createHash("sha1").update(`blob ${bytes.length}\0`).update(bytes).digest("hex");
}

/** Stores `edits` on top of `base`, or of nothing, and returns the tree's id. No filter sees the bytes. */
export function writeTree(gitDir: string, base: string | undefined, edits: TreeEdits): Promise<string> {
  const blobs = [...edits.values()]
    .filter((file) => file !== null)
    .flatMap(({ bytes }) => [Buffer.from(`blob\ndata ${bytes.length}\n`), bytes]);
  // Removals go first, so that a folder can take the place of a file.
  const lines = [...edits]
    .sort(([, a], [, b]) => Number(a !== null) - Number(b !== null))
    .map(([path, file]) => `${file ? `${file.mode} ${blobId(file.bytes)}` : `0 ${NO_OBJECT}`}\t${path}\0`);

  return withScratch(async (scratch) => {
    const options = { gitDir, env: { GIT_INDEX_FILE: join(scratch, "index") } };
    await runGit(["fast-import", "--quiet"], { gitDir, input: Buffer.concat(blobs) });
    if (base) await runGit(["read-tree", base], options);
    await runGit(["update-index", "-z", "--index-info"], { ...options, input: lines.join("") });
    return (await runGit(["write-tree"], options)).toString().trim();
  });
}
