import { randomBytes } from "node:crypto";
import { closeSync, existsSync, fsyncSync, openSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { createVault } from "./vault.ts";

/** White space around a file's key is passed over. A key from a variable may have some, so it is quoted after this. */
const EXACTLY = "exactly:";

export function keyFileIn(dataDir: string): string {
  return join(dataDir, "secret.key");
}

export function newKey(): string {
  return randomBytes(32).toString("base64url");
}

/** The data folder's own key. One is made only for a new database, which no other key has sealed. */
export function folderKey(dataDir: string, { create }: { create: boolean }): string | undefined {
  const path = keyFileIn(dataDir);
  if (create && !existsSync(path)) writeKey(path, newKey());
  return readKey(path);
}

export function writeKey(path: string, key: string): void {
  const text = key === key.trim() ? key : EXACTLY + JSON.stringify(key);
  writeFileSync(path, `${text}\n`, { mode: 0o600, flush: true });
  sync(dirname(path));
}

/** Comes before the data is encrypted with `key`, so that the key is on disk whenever the data needs it. */
export function stageKey(dataDir: string, key: string): void {
  writeKey(`${keyFileIn(dataDir)}.new`, key);
}

/** Makes a staged key the folder's own, if it is the one that the data now has. */
export function adoptStagedKey(dataDir: string, fingerprint: string): void {
  const staged = `${keyFileIn(dataDir)}.new`;
  const key = readKey(staged);
  if (!key || createVault(key).fingerprint !== fingerprint) return;
  renameSync(staged, keyFileIn(dataDir));
  sync(dataDir);
}

export function sync(path: string): void {
  const descriptor = openSync(path, "r");
  try {
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

function readKey(path: string): string | undefined {
  const text = existsSync(path) ? readFileSync(path, "utf8").trim() : undefined;
  return text?.startsWith(`${EXACTLY}"`) ? JSON.parse(text.slice(EXACTLY.length)) : text;
}
