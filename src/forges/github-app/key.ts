import { createPrivateKey, type KeyObject, sign } from "node:crypto";
import { Problem } from "../../protocol/problem.ts";
import type { GitHubApp } from "../../protocol/settings.ts";
import { say } from "./messages.ts";

/** GitHub takes a signature for ten minutes at most. Centred on now, this allows for a clock that is fast or slow. */
export const LEEWAY_SECONDS = 240;

const ARMOUR = /-+\s*BEGIN ([A-Z ]+?)\s*-+(.*?)(?:-+\s*END|$)/s;

/**
 * The key as plain PEM, from however it was pasted: with its line ends lost or written as \n, indented, in quotes,
 * without its first and last lines, or encoded once more as secret stores do.
 */
export function tidyKey(pasted: string): string {
  const text = pasted.replace(/\\+[nr]/g, "\n");
  const [, label = "", body = text] =
    ARMOUR.exec(text) ?? ARMOUR.exec(Buffer.from(text, "base64").toString()) ?? [];
  if (/ENCRYPTED/.test(label) || body.includes("Proc-Type:"))
    throw new Problem("invalid", say("github_app.key_locked"));
  const key = keyIn(Buffer.from(body, "base64"));
  if (key?.asymmetricKeyType !== "rsa") throw new Problem("invalid", say("github_app.not_a_key"));
  return key.export({ type: "pkcs1", format: "pem" }).toString().trim();
}

function keyIn(der: Buffer): KeyObject | undefined {
  for (const type of ["pkcs1", "pkcs8"] as const) {
    try {
      return createPrivateKey({ key: der, format: "der", type });
    } catch {
      // It may be of the other type.
    }
  }
  return undefined;
}

/** A JSON Web Token that says "I am this App". */
export function signedBy({ appId, privateKey }: GitHubApp): string {
  const now = Math.floor(Date.now() / 1_000);
  const claims = {
    iss: /^\d+$/.test(appId) ? Number(appId) : appId,
    iat: now - LEEWAY_SECONDS,
    exp: now + LEEWAY_SECONDS,
  };
  const signed = [{ alg: "RS256", typ: "JWT" }, claims]
    .map((part) => Buffer.from(JSON.stringify(part)).toString("base64url"))
    .join(".");
  return `${signed}.${sign("sha256", Buffer.from(signed), privateKey).toString("base64url")}`;
}
