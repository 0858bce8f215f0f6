import { existsSync, statSync } from "node:fs";
import { Kysely, SqliteDialect, sql } from "kysely";
import { messageOf, Problem } from "../protocol/problem.ts";
import { codeOf } from "../store/failures.ts";
import { assertNotNewer, MIGRATIONS } from "../store/migrate.ts";
import type { Database, StoreSettings } from "../store/store.ts";

// The store would lock, create and migrate. This only reads, so it may run beside a server.

/** Verifying reads the whole file, and cannot be interrupted. */
const VERIFIED_BYTES = 256 * 1024 * 1024;
const NO_SUCH_TABLE = "42P01";

interface Contents {
  description: string;
  /** Undefined until the first start has chosen a key. */
  keyFingerprint?: string;
  /** Undefined unless it has this version's tables. The caller closes it. */
  current?: Database;
}

export async function readDatabase({ dataDir, databaseUrl }: StoreSettings): Promise<Contents> {
  const opened = databaseUrl ? await openPostgres(databaseUrl) : await openSqlite(dataDir);
  if (!opened) return { description: "SQLite. There is none yet; the first start makes it." };
  const { kind, ...database } = opened;
  try {
    const meta = await readMeta(database);
    const format = Number(meta.get("version") ?? 0);
    assertNotNewer(format);
    const keyFingerprint = meta.get("key_fingerprint");
    if (format === MIGRATIONS.length) return { description: `${kind}.`, keyFingerprint, current: database };

    if (databaseUrl) await assertMayCreateTables(database);
    await database.db.destroy();
    return {
      description: `${kind}. The next start ${format ? "upgrades it" : "sets it up"}.`,
      keyFingerprint,
    };
  } catch (error) {
    await database.db.destroy();
    throw error;
  }
}

async function openSqlite(dataDir: string): Promise<(Database & { kind: string }) | undefined> {
  const { databaseIn, openUntouched } = await import("../store/sqlite/file.ts");
  const path = databaseIn(dataDir);
  if (!existsSync(path)) return undefined;
  const { size } = statSync(path);
  const isVerified = size <= VERIFIED_BYTES;
  let database: ReturnType<typeof openUntouched> | undefined;
  try {
    database = openUntouched(path);
    const fault = isVerified ? database.pragma("quick_check(1)", { simple: true }) : "ok";
    if (fault !== "ok") throw Object.assign(new Error(String(fault)), { code: "SQLITE_CORRUPT" });
    const kind = `SQLite, ${isVerified ? "intact" : "too large to verify here (a backup does)"}`;
    return { kind, dialect: "sqlite", db: new Kysely({ dialect: new SqliteDialect({ database }) }) };
  } catch (error) {
    database?.close();
    throw new Problem("invalid", `${path} cannot be read (${messageOf(error)}). ${fixFor(codeOf(error))}`);
  }
}

/** A restore loses all since the backup, so it is advised only for proven damage. */
function fixFor(code: string): string {
  if (/^SQLITE_(CANTOPEN|READONLY|PERM)/.test(code)) return "Run this as the server's user.";
  return /^SQLITE_(CORRUPT|NOTADB)/.test(code)
    ? "It is damaged: make a new data folder from a backup, with `ridealong restore`."
    : "Check the disk, and that no other program has locked the file, then try again.";
}

async function openPostgres(url: string): Promise<Database & { kind: string }> {
  const postgres = await import("../store/postgres/open.ts");
  return {
    kind: "PostgreSQL",
    dialect: "postgres",
    db: new Kysely({ dialect: await postgres.openPostgres(url) }),
  };
}

async function readMeta({ db }: Database): Promise<Map<string, string>> {
  try {
    return new Map((await db.selectFrom("meta").selectAll().execute()).map(({ key, value }) => [key, value]));
  } catch (error) {
    if (codeOf(error) === NO_SUCH_TABLE || /^no such table/.test(messageOf(error))) return new Map();
    throw new Problem(
      "invalid",
      `The database cannot be read: ${messageOf(error)}. Give Ridealong a database of its own, which its user owns.`,
    );
  }
}

async function assertMayCreateTables({ db }: Database): Promise<void> {
  const { rows } = await sql<{ may: boolean | null }>`
    select has_schema_privilege(current_schema(), 'create')
      and has_database_privilege(current_database(), 'create') as may`.execute(db);
  if (rows[0]?.may) return;
  throw new Problem(
    "invalid",
    "The user in RIDEALONG_DATABASE_URL may not create tables there. Make it the database's owner, with ALTER DATABASE … OWNER TO.",
  );
}
