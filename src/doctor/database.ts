import { existsSync, statSync } from "node:fs";
import { Kysely, SqliteDialect, sql } from "kysely";
import { codeOf } from "../net/cause.ts";
import type { Message } from "../protocol/message.ts";
import { messageOf, Problem } from "../protocol/problem.ts";
import { assertNotNewer, MIGRATIONS } from "../store/migrate.ts";
import type { StoreSettings } from "../store/open.ts";
import type { Database } from "../store/store.ts";
import { sayToOperator } from "./messages.ts";

// The store would lock, create and migrate. This only reads, so it may run beside a server.

/** Verifying reads the whole file, and cannot be interrupted. */
const VERIFIED_BYTES = 256 * 1024 * 1024;
const NO_SUCH_TABLE = "42P01";

interface Contents {
  description: Message;
  /** Undefined until the first start has chosen a key. */
  keyFingerprint?: string;
  /** Undefined unless it has this version's tables. The caller closes it. */
  current?: Database;
}

export async function readDatabase({ dataDir, databaseUrl }: StoreSettings): Promise<Contents> {
  const opened = databaseUrl ? await openPostgres(databaseUrl) : await openSqlite(dataDir);
  if (!opened) return { description: sayToOperator("doctor.no_database_yet") };
  const { kind, ...database } = opened;
  try {
    const meta = await readMeta(database);
    const format = Number(meta.get("version") ?? 0);
    assertNotNewer(format);
    const keyFingerprint = meta.get("key_fingerprint");
    if (format === MIGRATIONS.length) return { description: kind, keyFingerprint, current: database };

    if (databaseUrl) await assertMayCreateTables(database);
    await database.db.destroy();
    return {
      description: sayToOperator(format ? "doctor.to_be_upgraded" : "doctor.to_be_set_up", {
        database: kind,
      }),
      keyFingerprint,
    };
  } catch (error) {
    await database.db.destroy();
    throw error;
  }
}

async function openSqlite(dataDir: string): Promise<(Database & { kind: Message }) | undefined> {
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
    const kind = sayToOperator(isVerified ? "doctor.sqlite_intact" : "doctor.sqlite_unverified");
    return { kind, dialect: "sqlite", db: new Kysely({ dialect: new SqliteDialect({ database }) }) };
  } catch (error) {
    database?.close();
    throw new Problem(
      "invalid",
      sayToOperator("doctor.sqlite_unreadable", {
        path,
        detail: messageOf(error),
        fix: fixFor(codeOf(error)),
      }),
    );
  }
}

/** A restore loses all since the backup, so it is advised only for proven damage. */
function fixFor(code: string): Message {
  if (/^SQLITE_(CANTOPEN|READONLY|PERM)/.test(code)) return sayToOperator("doctor.run_as_server");
  return /^SQLITE_(CORRUPT|NOTADB)/.test(code)
    ? sayToOperator("doctor.restore_backup")
    : sayToOperator("doctor.check_disk");
}

async function openPostgres(url: string): Promise<Database & { kind: Message }> {
  const postgres = await import("../store/postgres/open.ts");
  return {
    kind: sayToOperator("doctor.postgres"),
    dialect: "postgres",
    db: new Kysely({ dialect: await postgres.openPostgres(url) }),
  };
}

async function readMeta({ db }: Database): Promise<Map<string, string>> {
  try {
    return new Map((await db.selectFrom("meta").selectAll().execute()).map(({ key, value }) => [key, value]));
  } catch (error) {
    if (codeOf(error) === NO_SUCH_TABLE || /^no such table/.test(messageOf(error))) return new Map();
    throw new Problem("invalid", sayToOperator("doctor.database_unreadable", { detail: messageOf(error) }));
  }
}

async function assertMayCreateTables({ db }: Database): Promise<void> {
  const { rows } = await sql<{ may: boolean | null }>`
    select has_schema_privilege(current_schema(), 'create')
      and has_database_privilege(current_database(), 'create') as may`.execute(db);
  if (rows[0]?.may) return;
  throw new Problem("invalid", sayToOperator("doctor.may_not_create_tables"));
}
