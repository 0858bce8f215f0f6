import { randomUUID } from "node:crypto";
import { closeSync, existsSync, mkdirSync, openSync, renameSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import Sqlite from "better-sqlite3";
import { messageOf, Problem } from "../../protocol/problem.ts";
import { sync } from "../key-file.ts";
import { sayToOperator } from "../messages.ts";
import { RESTORED_ROW } from "../rows.ts";
import { upgradeBackupIn } from "../upgrade-backups.ts";
import { createVault } from "../vault.ts";
import { assertHasDatabase, databaseIn, metaOf, openUntouched, using } from "./file.ts";

// A backup is one SQLite file: the database as it was at one moment, with or without the secret key.

/** The row of `meta` in which a backup holds the key. */
export const KEY_ROW = "secret_key";

/** Works beside a running server. The file appears whole and verified, or not at all. */
export function backUp(dataDir: string, file: string, { secretKey }: { secretKey?: string } = {}): void {
  assertHasDatabase(dataDir);
  if (existsSync(file)) throw alreadyThere(file);
  try {
    copyDatabase(databaseIn(dataDir), file, { secretKey });
  } catch (error) {
    if (error instanceof Problem) throw error;
    throw new Problem("invalid", sayToOperator("backup.failed", { file, detail: messageOf(error) }), {
      cause: error,
    });
  }
}

/** One file for each format, so that an upgrade which fails again and again cannot fill the disk. */
export function backUpBeforeMigrating(dataDir: string, format: number): void {
  const file = upgradeBackupIn(dataDir, format);
  const newer = `${file}.new`;
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  rmSync(newer, { force: true });
  backUp(dataDir, newer);
  renameSync(newer, file);
}

interface CopyOptions {
  /** The copy holds this key, or none. */
  secretKey?: string;
  /** Leaves out every session, token and link, since any may have been revoked after the backup. */
  isRestore?: boolean;
}

/** Makes a private, verified and synced copy at a path that must be free. */
export function copyDatabase(from: string, to: string, { secretKey, isRestore }: CopyOptions): void {
  const draft = `${to}.${randomUUID()}.partial`;
  createPrivate(draft);
  try {
    using(openUntouched(from), (source) => {
      if (secretKey !== undefined && !isKeyOf(source, secretKey)) throw wrongKey();
      source.prepare("vacuum into ?").run(draft);
    });
    using(new Sqlite(draft), (copy) => {
      // Or a deleted key would stay in the file's free space.
      copy.pragma("secure_delete = ON");
      copy.prepare("delete from meta where key = ?").run(KEY_ROW);
      if (secretKey) copy.prepare("insert into meta (key, value) values (?, ?)").run(KEY_ROW, secretKey);
      if (isRestore) {
        copy.exec("delete from credentials");
        copy.prepare("insert or ignore into meta (key, value) values (?, '')").run(RESTORED_ROW);
      }
      verify(copy, from);
    });
    sync(draft);
    // Takes the name first, because a rename would replace whatever has appeared there meanwhile.
    createPrivate(to);
    renameSync(draft, to);
    sync(dirname(to));
  } finally {
    rmSync(draft, { force: true });
  }
}

export function isKeyOf(database: Sqlite.Database, secretKey: string): boolean {
  return metaOf(database, "key_fingerprint") === createVault(secretKey).fingerprint;
}

function verify(copy: Sqlite.Database, from: string): void {
  const integrity = copy.pragma("integrity_check(1)", { simple: true });
  const orphan = copy.pragma("foreign_key_check", { simple: true });
  if (integrity === "ok" && orphan === undefined) return;
  const fault =
    orphan === undefined ? String(integrity) : sayToOperator("backup.orphan_row", { table: String(orphan) });
  throw new Problem("conflict", sayToOperator("backup.damaged", { from, fault }));
}

function createPrivate(path: string): void {
  closeSync(openSync(path, "wx", 0o600));
}

function alreadyThere(file: string): Problem {
  return new Problem("conflict", sayToOperator("backup.already_there", { file }));
}

function wrongKey(): Problem {
  return new Problem("invalid", sayToOperator("backup.wrong_key"));
}
