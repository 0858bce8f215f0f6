import { type ColumnDefinitionBuilder, type Kysely, sql } from "kysely";
import type { Dialect } from "../../store.ts";

const required = (column: ColumnDefinitionBuilder): ColumnDefinitionBuilder => column.notNull();

/** It is filled when the runs' views are made again, after the last migration. */
export async function addRunList(db: Kysely<unknown>, dialect: Dialect): Promise<void> {
  const text = dialect === "postgres" ? sql`text collate "C"` : "text";
  const index = (name: string) => db.schema.createIndex(name).on("run_list");
  const statements = [
    db.schema
      .createTable("run_list")
      .addColumn("id", text, (column) => column.primaryKey().references("runs.id").onDelete("cascade"))
      .addColumn("created_at", text, required)
      .addColumn("project_id", text, required)
      .addColumn("thread_id", text, required)
      .addColumn("person_id", text, required)
      .addColumn("profile_id", text, required)
      .addColumn("status", text, required)
      .addColumn("needs_you", "integer", required)
      .addColumn("needs_work", "integer", required)
      .addColumn("words", text, required),
    index("run_list_by_age").columns(["created_at", "id"]),
    index("run_list_by_project").columns(["project_id", "created_at", "id"]),
    index("run_list_by_need").columns(["needs_you", "created_at", "id"]),
    db.schema.dropIndex("runs_as_listed_by_project"),
  ];
  for (const statement of statements) await statement.execute();
  // PostgreSQL would compress a long task's words, and expand them again for each word of each search.
  if (dialect === "postgres") await sql`alter table run_list set (toast_tuple_target = 8160)`.execute(db);
}
