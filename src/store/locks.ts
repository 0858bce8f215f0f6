import { type SelectQueryBuilder, sql } from "kysely";
import type { Database, Transaction } from "./store.ts";
import type { Tables } from "./tables.ts";

// Whatever is read in order to be changed is locked first, until the transaction ends. SQLite has one writer, so
// there these do nothing. The order that avoids deadlocks is: an idempotency key, a name, a milestone, a run that
// holds a slot, its project, and then anything else.

type Locking = <From extends keyof Tables, Row>(
  query: SelectQueryBuilder<Tables, From, Row>,
) => SelectQueryBuilder<Tables, From, Row>;

export type Identified = {
  [Table in keyof Tables]: Tables[Table] extends { id: string } ? Table : never;
}[keyof Tables];

/** For `$call`: waits for the selected rows, and gives them as they then are. Rows may still be made to refer to them. */
export function locked({ dialect }: Database): Locking {
  return (query) => (dialect === "postgres" ? query.forNoKeyUpdate() : query);
}

/** For `$call`: takes the selected rows that nobody else has, which shares out work between processes. */
export function unlessTaken({ dialect }: Transaction): Locking {
  return (query) => (dialect === "postgres" ? query.forNoKeyUpdate().skipLocked() : query);
}

/** Does nothing if there is no such row, which the read that follows will find. */
export async function lockRow(tx: Transaction, table: Identified, id: string): Promise<void> {
  if (tx.dialect === "postgres")
    await sql`select from ${sql.table(table)} where id = ${id} for no key update`.execute(tx.db);
}

/** Keeps a row as it is, and waits for nobody but whoever has locked it. */
export async function holdRow(tx: Transaction, table: Identified, id: string): Promise<void> {
  if (tx.dialect === "postgres")
    await sql`select from ${sql.table(table)} where id = ${id} for share`.execute(tx.db);
}

/** For a rule that no single row stands for, such as "there is always an admin". */
export async function lockName(tx: Transaction, name: string): Promise<void> {
  if (tx.dialect === "postgres")
    await sql`select pg_advisory_xact_lock(hashtextextended(${`ridealong ${name}`}, 0))`.execute(tx.db);
}
