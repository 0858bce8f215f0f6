import type Sqlite from "better-sqlite3";
import { Kysely, sql } from "kysely";
import { messageOf, Problem } from "../../protocol/problem.ts";
import { sayToOperator } from "../messages.ts";
import { assertNotNewer, MIGRATIONS, migrate } from "../migrate.ts";
import { isKeyOf } from "../sqlite/backup.ts";
import { assertHasDatabase, databaseIn, formatOf, openUntouched } from "../sqlite/file.ts";
import { lockFolder } from "../sqlite/open.ts";
import type { Database, Transaction } from "../store.ts";
import { transact } from "../transaction.ts";
import { batchesOf, countRows, type Row, tablesInOrder } from "./copy-source.ts";
import { openPostgres } from "./open.ts";

interface Settings {
  dataDir: string;
  databaseUrl: string;
  secretKey?: string;
}

/** Rows, by table. */
type Counts = Map<string, number>;

/** Copies a stopped installation into an empty database, whole or not at all. Secrets stay sealed as they are. */
export async function copyToPostgres(settings: Settings): Promise<Counts> {
  assertHasDatabase(settings.dataDir);
  const lock = holdFolder(settings.dataDir);
  let source: Sqlite.Database | undefined;
  let target: Database | undefined;
  try {
    source = openUntouched(databaseIn(settings.dataDir));
    assertCopyable(source, settings);
    target = { dialect: "postgres", db: new Kysely({ dialect: await openPostgres(settings.databaseUrl) }) };
    return await copyInto(target, source);
  } catch (error) {
    if (error instanceof Problem) throw error;
    throw new Problem("invalid", sayToOperator("copy.failed", { detail: messageOf(error) }), {
      cause: error,
    });
  } finally {
    await target?.db.destroy();
    source?.close();
    lock.close();
  }
}

function holdFolder(dataDir: string): Sqlite.Database {
  try {
    return lockFolder(dataDir);
  } catch (error) {
    throw new Problem(
      "conflict",
      error instanceof Problem
        ? sayToOperator("copy.server_running", { dataDir })
        : sayToOperator("copy.not_locked", { dataDir, detail: messageOf(error) }),
    );
  }
}

function assertCopyable(source: Sqlite.Database, { dataDir, secretKey }: Settings): void {
  const format = formatOf(source);
  assertNotNewer(format);
  if (format < MIGRATIONS.length) {
    throw new Problem("conflict", sayToOperator("copy.older_format"));
  }
  if (secretKey && isKeyOf(source, secretKey)) return;
  throw new Problem("invalid", sayToOperator("copy.needs_key", { dataDir }));
}

async function copyInto(target: Database, source: Sqlite.Database): Promise<Counts> {
  // Before the tables are made, so that somebody else's database is left exactly as it was.
  await assertEmpty(target);
  await migrate(target, () => Promise.reject(new Error("the database is not empty")));
  const tables = tablesInOrder(source);
  const names = sql.join(tables.map((table) => sql.id(table)));

  return transact(target, async (tx) => {
    // Reading a large source takes its time between statements.
    await sql`set local idle_in_transaction_session_timeout = 0`.execute(tx.db);
    await sql`lock table ${names} in exclusive mode`.execute(tx.db);
    await assertEmpty(tx);
    await tx.db.deleteFrom("meta").execute();
    const counts: Counts = new Map();
    for (const table of tables) counts.set(table, await copyTable(tx, source, table));
    await sql`analyze ${names}`.execute(tx.db);
    return counts;
  });
}

async function copyTable(tx: Transaction, source: Sqlite.Database, table: string): Promise<number> {
  const db = tx.db as unknown as Kysely<Record<string, Row>>;
  for (const rows of batchesOf(source, table)) await db.insertInto(table).values(rows).execute();

  const { count } = await db.selectFrom(table).select(db.fn.countAll().as("count")).executeTakeFirstOrThrow();
  const expected = countRows(source, table);
  if (Number(count) === expected) return expected;
  throw new Problem("conflict", sayToOperator("copy.rows_lost", { table, expected, count: Number(count) }));
}

/** A copy that failed leaves empty tables and their version, and may be tried again. */
async function assertEmpty({ db }: Database): Promise<void> {
  const tables = await sql<{ name: string }>`
    select tablename as name from pg_tables where schemaname = current_schema()`.execute(db);
  for (const { name } of tables.rows) {
    const allowed = name === "meta" ? 1 : 0;
    const { rows } = await sql`select 1 from ${sql.id(name)} limit 2`.execute(db);
    if (rows.length <= allowed) continue;
    throw new Problem("conflict", sayToOperator("copy.not_empty", { table: name }));
  }
}
