import { type Kysely, sql } from "kysely";
import type { Dialect } from "../../store.ts";
import { ownedBy, required, textIn } from "../columns.ts";

/** Those that start empty. `run_list` is filled when the runs' views are made again, after the last migration. */
export async function addTables(db: Kysely<unknown>, dialect: Dialect): Promise<void> {
  const text = textIn(dialect);
  const index = (name: string) => db.schema.createIndex(name).on("run_list");
  const statements = [
    db.schema
      .createTable("agents")
      .addColumn("id", text, (column) => column.primaryKey())
      .addColumn("created_at", text, required)
      .addColumn("settings", text, required)
      .addColumn("env", "bytea"),
    db.schema
      .createTable("seen")
      .addColumn("id", text, (column) => column.primaryKey())
      .addColumn("created_at", text, required)
      .addColumn("run_id", text, ownedBy("runs"))
      .addColumn("user_id", text, ownedBy("users"))
      .addColumn("path", text, required)
      .addColumn("content", text, required),
    db.schema.createIndex("seen_by_run").on("seen").column("run_id"),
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
