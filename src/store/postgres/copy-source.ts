import type Sqlite from "better-sqlite3";

// What there is to copy is asked of the database itself, so a new table cannot be forgotten.

export type Row = Record<string, unknown>;

/** Far below PostgreSQL's 65,535 values to a statement. */
const BATCH_ROWS = 500;
const BATCH_BYTES = 8 * 1024 * 1024;

/** Each table comes after those that it refers to. */
export function tablesInOrder(source: Sqlite.Database): string[] {
  const all = source.prepare<[], string>(
    "select name from sqlite_schema where type = 'table' and name not glob 'sqlite_*'",
  );
  const parentsOf = source.prepare<[string], string>('select "table" from pragma_foreign_key_list(?)');
  const seen = new Set<string>();
  function withParents(table: string): string[] {
    if (seen.has(table)) return [];
    seen.add(table);
    return [...parentsOf.pluck().all(table).flatMap(withParents), table];
  }
  return all.pluck().all().flatMap(withParents);
}

export function countRows(source: Sqlite.Database, table: string): number {
  return Number(
    source
      .prepare(`select count(*) from ${quoted(table)}`)
      .pluck()
      .get(),
  );
}

export function* batchesOf(source: Sqlite.Database, table: string): Generator<Row[]> {
  let batch: Row[] = [];
  let bytes = 0;
  for (const row of source.prepare<[], Row>(`select * from ${quoted(table)}`).iterate()) {
    batch.push(row);
    for (const value of Object.values(row))
      bytes += typeof value === "string" || Buffer.isBuffer(value) ? value.length : 0;
    if (batch.length < BATCH_ROWS && bytes < BATCH_BYTES) continue;
    yield batch;
    [batch, bytes] = [[], 0];
  }
  if (batch.length > 0) yield batch;
}

function quoted(name: string): string {
  return `"${name.replaceAll('"', '""')}"`;
}
