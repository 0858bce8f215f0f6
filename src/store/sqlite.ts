import { join } from "node:path";
import Sqlite from "better-sqlite3";
import { type Dialect, SqliteDialect } from "kysely";
import { LRUCache } from "lru-cache";
import { Problem } from "../protocol/problem.ts";

/** Opens the data folder's database, for this process alone. Every commit is synced to disk. */
export function openSqlite(dataDir: string): Dialect {
  const lock = lockFolder(dataDir);
  try {
    const database = new Sqlite(join(dataDir, "ridealong.db"));
    database.pragma("journal_mode = WAL");
    database.pragma("synchronous = FULL");
    database.pragma("foreign_keys = ON");
    // Kysely prepares every query anew.
    const statements = new LRUCache<string, Sqlite.Statement>({
      max: 500,
      memoMethod: (sql) => database.prepare(sql),
    });
    return new SqliteDialect({
      database: {
        prepare: (sql) => statements.memo(sql),
        // A full disk rolls back by itself. Without this, a second rollback's error would hide the cause.
        get inTransaction() {
          return database.inTransaction;
        },
        close: () => {
          database.close();
          lock.close();
        },
      },
    });
  } catch (error) {
    lock.close();
    throw error;
  }
}

/** SQLite's file lock is the operating system's, so a killed server leaves no stale lock behind. */
function lockFolder(dataDir: string): Sqlite.Database {
  const lock = new Sqlite(join(dataDir, "lock"), { timeout: 0 });
  try {
    lock.pragma("journal_mode = MEMORY");
    lock.exec("BEGIN EXCLUSIVE");
    return lock;
  } catch (error) {
    lock.close();
    if (codeOf(error) !== "SQLITE_BUSY") throw error;
    throw new Problem(
      "conflict",
      `Another Ridealong server is already using the data folder ${dataDir}. Use that server, stop it, or choose another folder with --data-dir.`,
    );
  }
}

export function isDiskFailure(error: unknown): boolean {
  return /^(SQLITE_FULL|SQLITE_IOERR|ENOSPC)/.test(codeOf(error));
}

function codeOf(error: unknown): string {
  return error instanceof Error && "code" in error ? String(error.code) : "";
}
