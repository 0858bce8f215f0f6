import type { Kysely } from "kysely";
import type { Dialect } from "../../store.ts";
import type { Vault } from "../../vault.ts";
import { textIn } from "../columns.ts";

interface Tables {
  users: { id: string; is_admin: number; oidc_subject: string | null; oidc_confirmed_at: string | null };
  credentials: { kind: string; user_id: string; scope: string | null; expires_at: string | null };
  connectors: { id: string; settings: string; secrets: Buffer | null };
  runs: { project_id: string; view: string };
  schedules: { project_id: string; settings: string };
}

const YEAR_MS = 365 * 86_400_000;

export async function narrowAccess(
  untyped: Kysely<unknown>,
  dialect: Dialect,
  unlock: () => Promise<Vault>,
): Promise<void> {
  const db = untyped as Kysely<Tables>;
  const text = textIn(dialect);
  const statements = [
    db.schema.alterTable("credentials").addColumn("scope", text),
    db.schema
      .alterTable("credentials")
      .addColumn("issued_with", text, (column) => column.references("credentials.id").onDelete("cascade")),
    db.schema.alterTable("users").addColumn("oidc_confirmed_at", text),
    db.schema.alterTable("users").addColumn("oidc_asked_at", text),
    db.schema.alterTable("users").addColumn("oidc_grant", "bytea"),
    db.schema.createTable("removed_people").addColumn("hash", text, (column) => column.primaryKey()),
    // So that nobody is signed out by the upgrade itself.
    db
      .updateTable("users")
      .set({ oidc_confirmed_at: new Date().toISOString() })
      .where("oidc_subject", "is not", null),
  ];
  for (const statement of statements) await statement.execute();
  await scopeTokens(db);
  await closeConnectors(db, unlock);
}

/** A token keeps, for a year, every right but managing people. */
async function scopeTokens(db: Kysely<Tables>): Promise<void> {
  const tokens = db.updateTable("credentials").where("kind", "=", "token");
  await tokens.set({ scope: "write", expires_at: new Date(Date.now() + YEAR_MS).toISOString() }).execute();
  const admins = db.selectFrom("users").select("id").where("is_admin", "=", 1);
  await tokens.set({ scope: "admin" }).where("user_id", "in", admins).execute();
}

/** Encrypts each one's address and arguments. One that was open to all is left with the projects that use it. */
async function closeConnectors(db: Kysely<Tables>, unlock: () => Promise<Vault>): Promise<void> {
  for (const row of await db.selectFrom("connectors").selectAll().execute()) {
    const vault = await unlock();
    const { url, args, ...settings } = JSON.parse(row.settings);
    const secrets = row.secrets && JSON.parse(vault.open(row.secrets).toString());
    const projectIds = settings.projectIds ?? (await projectsUsing(db, row.id));
    await db
      .updateTable("connectors")
      .set({
        settings: JSON.stringify({ ...settings, allProjects: false, projectIds }),
        secrets: vault.seal(JSON.stringify({ ...secrets, url, args })),
      })
      .where("id", "=", row.id)
      .execute();
  }
}

async function projectsUsing(db: Kysely<Tables>, connectorId: string): Promise<string[]> {
  const mention = `%${connectorId}%`;
  const rows = await db
    .selectFrom("runs")
    .select(["project_id", "view as json"])
    .where("view", "like", mention)
    .unionAll(
      db
        .selectFrom("schedules")
        .select(["project_id", "settings as json"])
        .where("settings", "like", mention),
    )
    .execute();
  const using = rows.filter(({ json }) => JSON.parse(json).connectorIds?.includes(connectorId));
  return [...new Set(using.map(({ project_id }) => project_id))].sort();
}
