import { isUtf8 } from "node:buffer";
import { LINK, SUBMODULE, type TreeEntry } from "../../git/snapshot.ts";
import { LIMITS } from "../../protocol/limits.ts";
import type { Files } from "../files.ts";
import { decodeText } from "../text.ts";

/** Fewer files than this are read from git in a moment, and need no export. */
export const FILES_FOR_EXPORT = 1_000;
const BATCH_FILES = 256;
const BATCH_BYTES = 2 ** 20;
const [LINE_FEED, CARRIAGE_RETURN, BOM_START] = [0x0a, 0x0d, 0xef];

export type TextReader = (path: string) => Promise<Buffer>;

/** Links and submodules hold no text. */
export function isSearchable({ mode, size }: Pick<TreeEntry, "mode" | "size">): boolean {
  return mode !== LINK && mode !== SUBMODULE && size <= LIMITS.fileBytes;
}

/** Reads files as the model sees them: in UTF-8, with \n after every line. A binary file is empty. */
export async function openTexts(files: Files, fileCount: number): Promise<TextReader> {
  const { snapshot, overlay } = files;
  const exported =
    fileCount >= FILES_FOR_EXPORT
      ? await snapshot.openExport([...snapshot.entries].filter(([, entry]) => isSearchable(entry)))
      : undefined;
  return async (path) =>
    asText((!overlay.has(path) && (await exported?.(path))) || (await files.load(path))?.bytes);
}

/** The texts in order, as many at a time as keep git busy and hold up no other run. */
export async function* inBatches(
  files: Files,
  paths: Iterable<string>,
  readText: TextReader,
): AsyncIterable<[path: string, text: Buffer][]> {
  let [batch, bytes] = [[] as string[], 0];
  const read = () =>
    Promise.all(batch.map(async (path): Promise<[string, Buffer]> => [path, await readText(path)]));
  for (const path of paths) {
    bytes += files.stat(path)?.size ?? 0;
    if (batch.push(path) < BATCH_FILES && bytes < BATCH_BYTES) continue;
    yield await read();
    [batch, bytes] = [[], 0];
  }
  yield await read();
}

function asText(bytes: Buffer = Buffer.alloc(0)): Buffer {
  // Most files are in that form already, and decoding them would take longer than searching them.
  const isPlain = bytes.at(-1) === LINE_FEED && bytes[0] !== BOM_START && isUtf8(bytes);
  if (isPlain && !bytes.includes(0) && !bytes.includes(CARRIAGE_RETURN)) return bytes;
  const text = decodeText(bytes) ?? "";
  return Buffer.from(text === "" || text.endsWith("\n") ? text : `${text}\n`);
}
