import { splitFields } from "../git/git.ts";
import { canCheckOut, foldersAbove } from "../git/paths.ts";
import { SUBMODULE } from "../git/snapshot.ts";
import type { FileContent, NetChange } from "../git/types.ts";
import { LIMITS } from "../protocol/limits.ts";
import type { Message } from "../protocol/message.ts";
import { Problem } from "../protocol/problem.ts";
import { sha256 } from "../store/hash.ts";
import { compare } from "../workspace/changes.ts";
import { assertCreatable, assertUnfiltered, assertUtf8Path } from "../workspace/edit/writable.ts";
import { createFiles, type Files } from "../workspace/files.ts";
import { normalisePath } from "../workspace/paths.ts";
import { assertNotFolder } from "../workspace/resolve.ts";
import type { Change } from "../workspace/types.ts";
import { say } from "./messages.ts";
import { listOf, type Tend, TIDY } from "./tend.ts";

const MB = 2 ** 20;
const MOST_FILES = 2_000;
/** Of the changed files as they are now, and the deleted ones as they were. */
const MOST_MB = 50;

const STATUS = `${TIDY}
git status -z --porcelain --no-renames --untracked-files=all --ignore-submodules=all >../private/status
head -z -n ${MOST_FILES + 1} ../private/status`;
const DESCRIBE = `xargs -0 sh -c 'find "$@" -maxdepth 0 -printf "%y %m %s\\0"' sh`;

export interface Captured {
  /** For `submit`. */
  changes: Change[];
  /** What differs, but cannot be a write. */
  leftOut: { path: string; why: Message }[];
}

interface Found {
  path: string;
  /** As `find` has it: f for a file, d for a folder, l for a link. */
  type: string;
  mode: FileContent["mode"];
  size: number;
}

/** How the checkout differs from `files`, which it was last synced to. Throws a Problem if that is too much. */
export async function capture(tend: Tend, files: Files, signal: AbortSignal): Promise<Captured> {
  const status = splitFields(await tend(STATUS, { signal }));
  if (status.length > MOST_FILES) throw tooMuch();
  const isGone = (line: string): boolean => line[1] === "D";
  const pathOf = (line: string): string => line.slice(3).replace(/\/$/, "");

  const leftOut: Captured["leftOut"] = [];
  /** Whether `vet` lets a path by. What it throws is why not. */
  async function passes(path: string, vet: () => unknown): Promise<boolean> {
    try {
      await vet();
      return true;
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      leftOut.push({ path, why: error.said });
      return false;
    }
  }
  const named: string[] = [];
  for (const line of status) if (await passes(pathOf(line), () => assertName(pathOf(line)))) named.push(line);
  const present = await describe(tend, named.filter((line) => !isGone(line)).map(pathOf), signal);

  const readable: Found[] = [];
  for (const file of present)
    if (await passes(file.path, () => assertReadable(files, file))) readable.push(file);
  const deleted = named.filter(isGone).map(pathOf);
  const sizes = [...readable.map(({ size }) => size), ...deleted.map((path) => files.stat(path)?.size ?? 0)];
  if (sizes.reduce((total, size) => total + size, 0) > MOST_MB * MB) throw tooMuch();

  // New files are judged by the repository as the other changes leave it: by its .gitignore, and its other names.
  const after = createFiles(files.snapshot, { overlay: new Map(files.overlay) });
  for (const path of deleted) after.overlay.set(path, null);
  const written: NetChange[] = [];
  const comesFirst = ({ path }: Found): number =>
    Number(!!files.stat(path) || /(^|\/)\.git[^/]*$/.test(path));
  for (const [path, content] of await read(
    tend,
    readable.toSorted((a, b) => comesFirst(b) - comesFirst(a)),
    signal,
  )) {
    // The Guard blocks this write and shows the attempt. Nothing in it may tell what the real file holds.
    if (files.isHidden(path)) written.push({ path, before: null, after: content });
    else if (await passes(path, () => assertWritable(after, path))) {
      written.push({ path, before: await files.load(path, LIMITS.unopenedFileBytes), after: content });
      after.overlay.set(path, content);
    }
  }

  // A file is not deleted for something that is left out: a link in its place, or its copy under another name.
  const lost = present.filter((file) => leftOut.some(({ path }) => path === file.path));
  const deletions: NetChange[] = [];
  for (const path of deleted) {
    const isReplaced = lost.some(
      (file) =>
        [...foldersAbove(path), path].includes(file.path) ||
        (file.type === "f" && file.size > 0 && file.size === files.stat(path)?.size),
    );
    const isPlaceTaken =
      after.isFolder(path) || foldersAbove(path).some((folder) => after.overlay.get(folder));
    if (isReplaced && !isPlaceTaken) leftOut.push({ path, why: say("capture.kept") });
    else deletions.push({ path, before: await files.load(path, LIMITS.unopenedFileBytes), after: null });
  }
  return { changes: await withMoves(files, deletions, written), leftOut };
}

function assertName(path: string): void {
  assertUtf8Path(normalisePath(path));
  if (!canCheckOut(path)) throw new Problem("invalid", say("capture.repository"));
}

function assertReadable(files: Files, { path, type, size }: Found): void {
  // Git shows a folder only when it is a repository.
  if (type === "d" || files.stat(path)?.mode === SUBMODULE)
    throw new Problem("invalid", say("capture.repository"));
  // Rules go by paths, and a link would give a file another.
  if (type !== "f") throw new Problem("invalid", say("capture.link"));
  if (size > LIMITS.fileBytes)
    throw new Problem("too_large", say("capture.large_file", { mb: LIMITS.fileBytes / MB }));
}

async function assertWritable(files: Files, path: string): Promise<void> {
  // A folder that holds only hidden files is not in the checkout, so a command can take its name.
  assertNotFolder(files, path);
  await assertUnfiltered(files, path);
  if (!files.stat(path)) await assertCreatable(files, path);
}

async function describe(tend: Tend, paths: string[], signal: AbortSignal): Promise<Found[]> {
  if (paths.length === 0) return [];
  const lines = splitFields(await tend(DESCRIBE, { input: listOf(paths), signal }));
  return paths.map((path, index) => {
    const [type = "", mode = "", size] = lines[index]?.split(" ") ?? [];
    return { path, type, mode: Number.parseInt(mode, 8) & 0o100 ? "100755" : "100644", size: Number(size) };
  });
}

/** Nothing is running, so each file still has the size that was found. */
async function read(tend: Tend, found: Found[], signal: AbortSignal): Promise<Map<string, FileContent>> {
  const contents = new Map<string, FileContent>();
  if (found.length === 0) return contents;
  const all = await tend("xargs -0 cat", { input: listOf(found.map(({ path }) => path)), signal });
  let start = 0;
  for (const { path, mode, size } of found) {
    contents.set(path, { mode, bytes: Buffer.from(all.subarray(start, start + size)) });
    start += size;
  }
  return contents;
}

/** A new file that is exactly a deleted one has moved. Deletions come first, to make room. */
async function withMoves(files: Files, deletions: NetChange[], written: NetChange[]): Promise<Change[]> {
  const keyOf = (file: FileContent | null): string =>
    file?.bytes.length ? `${file.mode} ${sha256(file.bytes)}` : "";
  const sources = new Map<string, NetChange[]>();
  for (const deletion of deletions) {
    const key = keyOf(deletion.before);
    if (key) sources.set(key, [...(sources.get(key) ?? []), deletion]);
  }
  const changes: Change[] = [];
  for (const { path, before, after } of written) {
    const source = before || files.isHidden(path) ? undefined : sources.get(keyOf(after))?.shift();
    const change = await compare(path, source?.before ?? before, after);
    changes.push(source ? { ...change, from: source.path } : change);
  }
  const moved = new Set(changes.map(({ from }) => from));
  const gone = deletions.filter(({ path }) => !moved.has(path));
  return [...(await Promise.all(gone.map(({ path, before }) => compare(path, before, null)))), ...changes];
}

function tooMuch(): Problem {
  return new Problem("too_large", say("capture.too_much", { files: MOST_FILES, mb: MOST_MB }));
}
