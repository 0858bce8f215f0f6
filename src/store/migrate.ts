import type { Kysely } from "kysely";
import { Problem } from "../protocol/problem.ts";
import * as initial from "./migrations/001-initial.ts";
import type { Tables } from "./tables.ts";

/** Append only: a database's version is how many of these it has had. */
const MIGRATIONS = [initial];

/** Each migration commits with its version or not at all. Kysely's own migrator does not on SQLite. */
export async function migrate(db: Kysely<Tables>): Promise<void> {
  const version = await versionOf(db);
  if (version > MIGRATIONS.length) {
    throw new Problem(
      "conflict",
      `This data was written by a newer Ridealong (format ${version}; this one reads up to ${MIGRATIONS.length}). Upgrade Ridealong. Nothing was changed.`,
    );
  }
  for (const [index, migration] of [...MIGRATIONS.entries()].slice(version)) {
    await db.transaction().execute(async (tx) => {
      await migration.up(tx as unknown as Kysely<unknown>);
      const value = String(index + 1);
      await tx
        .insertInto("meta")
        .values({ key: "version", value })
        .onConflict((conflict) => conflict.column("key").doUpdateSet({ value }))
        .execute();
    });
  }
}

async function versionOf(db: Kysely<Tables>): Promise<number> {
  const tables = await db.introspection.getTables();
  if (!tables.some(({ name }) => name === "meta")) return 0;
  const row = await db.selectFrom("meta").select("value").where("key", "=", "version").executeTakeFirst();
  return Number(row?.value ?? 0);
}
