import { type ColumnDefinitionBuilder as Column, type Expression, sql } from "kysely";
import type { Dialect } from "../store.ts";

// Released migrations use these, so what they make must never change.

/** Sorted by its bytes, as on SQLite, whatever language the database was created for. */
export function textIn(dialect: Dialect): Expression<unknown> | "text" {
  return dialect === "postgres" ? sql`text collate "C"` : "text";
}

export function required(column: Column): Column {
  return column.notNull();
}

export function ownedBy(table: string): (column: Column) => Column {
  return (column) => column.notNull().references(`${table}.id`).onDelete("cascade");
}
