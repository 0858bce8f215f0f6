import type { CreateTableBuilder, Kysely } from "kysely";
import type { Dialect } from "../store.ts";
import { ownedBy, required, textIn } from "./columns.ts";

export async function up(db: Kysely<unknown>, dialect: Dialect): Promise<void> {
  const text = textIn(dialect);
  const identified = (table: string): CreateTableBuilder<string, string> =>
    db.schema
      .createTable(table)
      .addColumn("id", text, (column) => column.primaryKey())
      .addColumn("created_at", text, required);

  const statements = [
    db.schema
      .createTable("meta")
      .addColumn("key", text, (column) => column.primaryKey())
      .addColumn("value", text, required),
    identified("users")
      .addColumn("name", text, required)
      .addColumn("email", text, (column) => column.notNull().unique())
      .addColumn("is_admin", "integer", required)
      .addColumn("password_hash", text)
      .addColumn("oidc_subject", text, (column) => column.unique())
      .addColumn("signed_in_at", text),
    identified("credentials")
      .addColumn("kind", text, required)
      .addColumn("hash", text, (column) => column.notNull().unique())
      .addColumn("user_id", text, (column) => column.references("users.id").onDelete("cascade"))
      .addColumn("name", text, required)
      .addColumn("expires_at", text)
      .addColumn("used_at", text)
      .addColumn("issued_by", text, (column) => column.references("users.id").onDelete("cascade")),
    db.schema
      .createTable("sign_in_attempts")
      .addColumn("key", text, (column) => column.primaryKey())
      .addColumn("count", "integer", required)
      .addColumn("expires_at", text, required),
    db.schema
      .createTable("idempotency_keys")
      .addColumn("key", text, (column) => column.primaryKey())
      .addColumn("fingerprint", text, required)
      .addColumn("reply", "bytea", required)
      .addColumn("created_at", text, required),
    db.schema.createIndex("idempotency_keys_by_age").on("idempotency_keys").column("created_at"),
    identified("providers").addColumn("settings", text, required).addColumn("api_key", "bytea"),
    identified("profiles")
      .addColumn("provider_id", text, (column) => column.notNull().references("providers.id"))
      .addColumn("settings", text, required),
    identified("projects")
      .addColumn("settings", text, required)
      .addColumn("token", "bytea")
      .addColumn("runs_created", "integer", required),
    db.schema
      .createTable("members")
      .addColumn("project_id", text, ownedBy("projects"))
      .addColumn("user_id", text, ownedBy("users"))
      .addColumn("role", text, required)
      .addPrimaryKeyConstraint("members_key", ["user_id", "project_id"]),
    identified("audit").addColumn("project_id", text).addColumn("content", text, required),
    db.schema.createIndex("audit_as_listed").on("audit").columns(["created_at", "id"]),
    db.schema.createIndex("audit_by_project").on("audit").columns(["project_id", "created_at", "id"]),
    db.schema
      .createTable("documents")
      .addColumn("project_id", text, ownedBy("projects"))
      .addColumn("name", text, required)
      .addColumn("revision", text, required)
      .addColumn("content", text, required)
      .addColumn("source", text)
      .addPrimaryKeyConstraint("documents_key", ["project_id", "name"]),
    identified("memories")
      .addColumn("project_id", text, ownedBy("projects"))
      .addColumn("fingerprint", text, required)
      .addColumn("confirmed_at", text, required)
      .addColumn("content", text, required)
      .addUniqueConstraint("memories_once", ["project_id", "fingerprint"]),
    identified("runs")
      .addColumn("project_id", text, ownedBy("projects"))
      .addColumn("thread_id", text, required)
      .addColumn("number", "integer", required)
      .addColumn("status", text, required)
      .addColumn("needs_you", "integer", required)
      .addColumn("due_at", text)
      .addColumn("epoch", "integer", required)
      .addColumn("claimed", "integer", required)
      .addColumn("leases", text)
      .addColumn("view", text, required),
    db.schema.createIndex("runs_in_line").on("runs").columns(["project_id", "status", "number"]),
    db.schema.createIndex("runs_as_listed").on("runs").columns(["needs_you", "created_at", "id"]),
    db.schema
      .createIndex("runs_as_listed_by_project")
      .on("runs")
      .columns(["project_id", "needs_you", "created_at", "id"]),
    db.schema.createIndex("runs_by_thread").on("runs").column("thread_id"),
    db.schema.createIndex("runs_by_due_time").on("runs").column("due_at"),
    db.schema
      .createTable("events")
      .addColumn("run_id", text, ownedBy("runs"))
      .addColumn("seq", "bigint", required)
      .addColumn("data", text, required)
      .addColumn("sealed", "bytea")
      .addPrimaryKeyConstraint("events_key", ["run_id", "seq"]),
    db.schema
      .createTable("blobs")
      .addColumn("run_id", text, ownedBy("runs"))
      .addColumn("hash", text, required)
      .addColumn("content", "bytea", required)
      .addPrimaryKeyConstraint("blobs_key", ["run_id", "hash"]),
    db.schema
      .createTable("outbox")
      .addColumn("run_id", text, ownedBy("runs"))
      .addColumn("seq", "integer", required)
      .addColumn("kind", text, required)
      .addColumn("created_at", text, required)
      .addPrimaryKeyConstraint("outbox_key", ["run_id", "seq"]),
    identified("connectors").addColumn("settings", text, required).addColumn("secrets", "bytea"),
    identified("channels")
      .addColumn("project_id", text, ownedBy("projects"))
      .addColumn("settings", text, required)
      .addColumn("secrets", "bytea", required)
      .addColumn("busy_until", text),
    identified("deliveries")
      .addColumn("channel_id", text, ownedBy("channels"))
      .addColumn("run_id", text)
      .addColumn("due_at", text)
      .addColumn("attempts", "integer", required)
      .addColumn("content", text, required),
    db.schema.createIndex("deliveries_by_due_time").on("deliveries").column("due_at"),
    db.schema.createIndex("deliveries_by_channel").on("deliveries").columns(["channel_id", "created_at"]),
    identified("schedules")
      .addColumn("project_id", text, ownedBy("projects"))
      .addColumn("settings", text, required)
      .addColumn("state", text, required)
      .addColumn("due_at", text),
    db.schema
      .createTable("firings")
      .addColumn("schedule_id", text, ownedBy("schedules"))
      .addColumn("slot", text, required)
      .addColumn("run_id", text)
      .addColumn("content", text, required)
      .addPrimaryKeyConstraint("firings_key", ["schedule_id", "slot"]),
    db.schema
      .createTable("watches")
      .addColumn("project_id", text, ownedBy("projects"))
      .addColumn("key", text, required)
      .addColumn("run_id", text, required)
      .addColumn("due_at", text)
      .addColumn("content", text, required)
      .addPrimaryKeyConstraint("watches_key", ["project_id", "key"]),
  ];
  for (const statement of statements) await statement.execute();
}
