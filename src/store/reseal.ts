import { type RawBuilder, sql } from "kysely";
import type { Transaction } from "./store.ts";
import { openedBy, type Vault } from "./vault.ts";

// There is no list of what is sealed, to which someone could forget to add. Every value of every table is tried,
// and one that the old key opens is a sealed one: nothing else passes its authentication.

type Row = Record<string, unknown>;

/** Few, since a row may hold a whole file. */
const BATCH_ROWS = 50;
/** A JSON string that is long enough for a nonce and a tag. */
const BASE64_STRING = /(?<=")[\w+/-]{38}[\w+/-]*={0,2}(?=")/g;

const KEYS_OF_TABLES = {
  sqlite: sql<{ table: string; key: string | null }>`
    select t.name as "table", c.name as "key"
    from pragma_table_list t left join pragma_table_info(t.name) c on c.pk > 0
    where t.schema = 'main' and t.type = 'table' and t.name not glob 'sqlite_*'
    order by t.name, c.pk`,
  postgres: sql<{ table: string; key: string | null }>`
    select t.relname::text as "table", c.attname::text as "key"
    from pg_class t
    left join pg_index i on i.indrelid = t.oid and i.indisprimary
    left join pg_attribute c on c.attrelid = t.oid and c.attnum = any(i.indkey)
    where t.relkind = 'r' and t.relnamespace = (select oid from pg_namespace where nspname = current_schema())
    order by t.relname, array_position(i.indkey::smallint[], c.attnum)`,
};

/** The columns of each table's primary key. */
export async function tablesOf({ db, dialect }: Transaction): Promise<Map<string, string[]>> {
  const tables = new Map<string, string[]>();
  for (const { table, key } of (await KEYS_OF_TABLES[dialect].execute(db)).rows) {
    if (key === null) throw new Error(`The table ${table} has no primary key.`);
    tables.set(table, [...(tables.get(table) ?? []), key]);
  }
  return tables;
}

/** Seals with `to` everything that `from` sealed, and says how many values that was. */
export async function reseal(tx: Transaction, from: Vault, to: Vault): Promise<number> {
  let count = 0;
  function resealed(bytes: Buffer): Buffer | undefined {
    const plain = openedBy(from, bytes);
    if (plain) count++;
    return plain && to.seal(plain);
  }
  function renewed(value: unknown): unknown {
    if (Buffer.isBuffer(value)) return resealed(value) ?? value;
    if (typeof value !== "string") return value;
    return value.replace(
      BASE64_STRING,
      (text) => resealed(Buffer.from(text, "base64"))?.toString("base64") ?? text,
    );
  }

  for (const [table, key] of await tablesOf(tx)) {
    for await (const row of rowsOf(tx, table, key)) {
      const changes = Object.entries(row).flatMap(([column, value]) => {
        const next = renewed(value);
        return next === value ? [] : [sql`${sql.id(column)} = ${next}`];
      });
      if (changes.length === 0) continue;
      await sql`update ${sql.id(table)} set ${sql.join(changes)} where ${compare(key, "=", row)}`.execute(
        tx.db,
      );
    }
  }
  return count;
}

async function* rowsOf({ db }: Transaction, table: string, key: string[]): AsyncGenerator<Row> {
  let last: Row | undefined;
  do {
    const after = last ? sql`where ${compare(key, ">", last)}` : sql``;
    const { rows } = await sql<Row>`
      select * from ${sql.id(table)} ${after} order by ${columns(key)} limit ${sql.lit(BATCH_ROWS)}`.execute(
      db,
    );
    yield* rows;
    last = rows.at(-1);
  } while (last);
}

function compare(key: string[], operator: "=" | ">", row: Row): RawBuilder<unknown> {
  return sql`(${columns(key)}) ${sql.raw(operator)} (${sql.join(key.map((column) => row[column]))})`;
}

function columns(names: string[]): RawBuilder<unknown> {
  return sql.join(names.map((name) => sql.id(name)));
}
