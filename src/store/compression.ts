import { promisify } from "node:util";
import zlib from "node:zlib";

/** Less than this takes under a millisecond. More is done off the event loop. */
const HEAVY_BYTES = 128 * 1024;
/** Brotli at this quality does as well as deflate at its quickest, and passes over incompressible data ten times faster. */
const QUICK = { params: { [zlib.constants.BROTLI_PARAM_QUALITY]: 1 } };
/** Each chunk of a large result waits for a turn of the event loop, so they are few. */
const CHUNK_BYTES = 1024 * 1024;

const ready = new WeakMap<Buffer, Buffer>();

export async function compress(content: Buffer): Promise<Buffer> {
  const known = ready.get(content);
  if (known) return known;
  return content.length > HEAVY_BYTES ? compressApart(content) : zlib.brotliCompressSync(content, QUICK);
}

/** For before the transaction that stores these very buffers, since on SQLite every other one would wait for the work. */
export async function compressAhead(contents: readonly Buffer[]): Promise<void> {
  if (contents.reduce((sum, { length }) => sum + length, 0) <= HEAVY_BYTES) return;
  for (const content of contents) if (!ready.has(content)) ready.set(content, await compressApart(content));
}

function compressApart(content: Buffer): Promise<Buffer> {
  const chunkSize = Math.min(content.length + zlib.constants.Z_MIN_CHUNK, CHUNK_BYTES);
  return promisify(zlib.brotliCompress)(content, { ...QUICK, chunkSize });
}

export async function expand(compressed: Buffer): Promise<Buffer> {
  try {
    return zlib.brotliDecompressSync(compressed, { maxOutputLength: HEAVY_BYTES });
  } catch {
    // Only trying tells that it is large: a few bytes may stand for megabytes.
    return promisify(zlib.brotliDecompress)(compressed, { chunkSize: CHUNK_BYTES });
  }
}
