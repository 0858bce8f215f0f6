import { type Kysely, sql } from "kysely";
import type { Dialect } from "../../store.ts";

export async function addAgents(db: Kysely<unknown>, dialect: Dialect): Promise<void> {
  const text = dialect === "postgres" ? sql`text collate "C"` : "text";
  await db.schema
    .createTable("agents")
    .addColumn("id", text, (column) => column.primaryKey())
    .addColumn("created_at", text, (column) => column.notNull())
    .addColumn("settings", text, (column) => column.notNull())
    .addColumn("env", "bytea")
    .execute();
}
