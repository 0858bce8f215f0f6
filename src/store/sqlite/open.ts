import { join } from "node:path";
import Sqlite from "better-sqlite3";
import { type Dialect, SqliteDialect, type SqliteStatement } from "kysely";
import { LRUCache } from "lru-cache";
import { codeOf } from "../../net/cause.ts";
import { Problem } from "../../protocol/problem.ts";
import { StoreFailure } from "../failures.ts";
import { say, sayToOperator } from "../messages.ts";
import { assertNotNewer, type Migration } from "../migrate.ts";
import { backUpBeforeMigrating } from "./backup.ts";
import { databaseIn, formatOfFolder } from "./file.ts";

const INCREMENTAL = 2;

/** Opens the data folder's database, for this process alone. Every commit is synced to disk. */
export function openSqlite(dataDir: string, migrations: readonly Migration[]): Dialect {
  const lock = lockFolder(dataDir);
  try {
    // Before the file is opened for writing, which alone may change it.
    const format = formatOfFolder(dataDir);
    assertNotNewer(format, migrations);
    if (format > 0 && format < migrations.length) backUpBeforeMigrating(dataDir, format);

    const database = new Sqlite(databaseIn(dataDir));
    // `shrink` gives the space of deleted rows back. Done at each commit, it would need as much room as it frees.
    if (database.pragma("auto_vacuum", { simple: true }) !== INCREMENTAL)
      database.pragma(`auto_vacuum = ${INCREMENTAL}`);
    database.pragma("journal_size_limit = 67108864");
    database.pragma("journal_mode = WAL");
    database.pragma("synchronous = FULL");
    database.pragma("foreign_keys = ON");
    // Kysely prepares every query anew.
    const statements = new LRUCache<string, SqliteStatement>({
      max: 500,
      memoMethod: (sql) => explained(database.prepare(sql)),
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
export function lockFolder(dataDir: string): Sqlite.Database {
  const lock = new Sqlite(join(dataDir, "lock"), { timeout: 0 });
  try {
    lock.pragma("journal_mode = MEMORY");
    lock.exec("BEGIN EXCLUSIVE");
    return lock;
  } catch (error) {
    lock.close();
    if (codeOf(error) !== "SQLITE_BUSY") throw error;
    throw new Problem("conflict", sayToOperator("data_folder.in_use", { dataDir }));
  }
}

function explained(statement: Sqlite.Statement): SqliteStatement {
  return {
    reader: statement.reader,
    all: (parameters) => explainingDiskFailure(() => statement.all(parameters)),
    run: (parameters) => explainingDiskFailure(() => statement.run(parameters)),
    iterate: (parameters) => statement.iterate(parameters),
  };
}

function explainingDiskFailure<Result>(execute: () => Result): Result {
  try {
    return execute();
  } catch (error) {
    if (!/^SQLITE_(FULL|IOERR)/.test(codeOf(error))) throw error;
    throw new StoreFailure("storage_full", say("data_folder.disk_full"), { cause: error });
  }
}
