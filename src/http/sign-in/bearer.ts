import { timingSafeEqual } from "node:crypto";
import type { Context } from "hono";
import { sha256 } from "../../store/hash.ts";

/** Any other kind of `Authorization` is a proxy's own, in front of a signed-in page. */
export function bearerOf(c: Context): string | undefined {
  return /^Bearer\s+(.*)/i.exec(c.req.header("Authorization") ?? "")?.[1];
}

/** Compares hashes, so that the time taken gives away neither a token's characters nor its length. */
export function isSameToken(given: string, known: string): boolean {
  return timingSafeEqual(Buffer.from(sha256(given)), Buffer.from(sha256(known)));
}
