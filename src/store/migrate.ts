import { type Kysely, sql } from "kysely";
import { viewOf } from "../protocol/api/view.ts";
import { Problem } from "../protocol/problem.ts";
import { fold } from "../protocol/run/fold.ts";
import { lockName } from "./locks.ts";
import { sayToOperator } from "./messages.ts";
import * as initial from "./migrations/001-initial.ts";
import * as review from "./migrations/002/index.ts";
import { listRun } from "./run-list.ts";
import { eraseFreeSpace } from "./sqlite/erase.ts";
import type { Database, Dialect, Transaction } from "./store.ts";
import { transact } from "./transaction.ts";
import type { Vault } from "./vault.ts";

export interface Migration {
  up(db: Kysely<unknown>, dialect: Dialect, unlock: () => Promise<Vault>): Promise<void>;
}

/** Only a migration that finds something to encrypt asks for the key, so an empty database needs none. */
type Unlock = (database: Database) => Promise<Vault>;

/** Append only: a database's version is how many of these it has had. */
export const MIGRATIONS: readonly Migration[] = [initial, review];

/**
 * Each migration commits with its version or not at all, which Kysely's own migrator does not on SQLite. Processes
 * that start together take turns, and the later ones find the work done.
 */
export async function migrate(database: Database, unlock: Unlock, migrations = MIGRATIONS): Promise<void> {
  let version = await versionOf(database);
  let hasEncrypted = false;
  const noting: Unlock = (tx) => {
    hasEncrypted = true;
    return unlock(tx);
  };
  while (version < migrations.length)
    version = await transact(database, (tx) => applyNext(tx, noting, migrations));
  assertNotNewer(version, migrations);
  if (hasEncrypted) await eraseFreeSpace(database);
}

export function assertNotNewer(version: number, migrations = MIGRATIONS): void {
  if (version > migrations.length) {
    throw new Problem(
      "conflict",
      sayToOperator("store.newer_format", { format: version, known: migrations.length }),
    );
  }
}

/** Returns the version that the database then has. */
async function applyNext(tx: Transaction, unlock: Unlock, migrations: readonly Migration[]): Promise<number> {
  await lockName(tx, "migration");
  const version = await versionOf(tx);
  const next = migrations[version];
  if (!next) return version;
  await next.up(tx.db as unknown as Kysely<unknown>, tx.dialect, () => unlock(tx));
  if (version + 1 === MIGRATIONS.length) await rebuildViews(tx);
  const value = String(version + 1);
  await tx.db
    .insertInto("meta")
    .values({ key: "version", value })
    .onConflict((conflict) => conflict.column("key").doUpdateSet({ value }))
    .execute();
  return version + 1;
}

/** A run's row holds a fold of its log, which only today's code can make, and only from today's format. */
async function rebuildViews(tx: Transaction): Promise<void> {
  const { db } = tx;
  for (const { id, thread_id } of await db
    .selectFrom("runs")
    .select(["id", "thread_id"])
    .orderBy("created_at")
    .execute()) {
    const log = await db
      .selectFrom("events")
      .select("data")
      .where("run_id", "=", id)
      .orderBy("seq")
      .execute();
    const view = viewOf(
      fold(
        undefined,
        log.map(({ data }) => JSON.parse(data)),
      ),
    );
    await db
      .updateTable("runs")
      .set({ view: JSON.stringify(view) })
      .where("id", "=", id)
      .execute();
    await listRun(tx, thread_id, view);
  }
}

const FIND_META = {
  sqlite: sql`select 1 from sqlite_schema where name = 'meta'`,
  postgres: sql`select 1 from pg_tables where schemaname = current_schema() and tablename = 'meta'`,
};

async function versionOf({ db, dialect }: Database): Promise<number> {
  if ((await FIND_META[dialect].execute(db)).rows.length === 0) return 0;
  const row = await db.selectFrom("meta").select("value").where("key", "=", "version").executeTakeFirst();
  return Number(row?.value ?? 0);
}
