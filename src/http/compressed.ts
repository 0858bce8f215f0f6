import { promisify } from "node:util";
import { constants, gzip } from "node:zlib";
import type { Context } from "hono";
import { accepts } from "hono/accepts";

const WORTH_IT_CHARS = 16_000;

/** For replies that can run to megabytes. The fastest level already cuts a log to a fraction. */
export async function compressedJson(c: Context, value: object): Promise<Response> {
  const json = JSON.stringify(value);
  const headers = { "Content-Type": "application/json", Vary: "Accept-Encoding" };
  const encoding = accepts(c, { header: "Accept-Encoding", supports: ["gzip"], default: "identity" });
  if (json.length < WORTH_IT_CHARS || encoding !== "gzip") return c.body(json, 200, headers);
  const bytes = await promisify(gzip)(json, { level: constants.Z_BEST_SPEED, chunkSize: 256 * 1024 });
  return c.body(bytes, 200, { ...headers, "Content-Encoding": "gzip" });
}
