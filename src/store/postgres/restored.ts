import { sql } from "kysely";
import { RESTORED_ROW } from "../rows.ts";
import type { Store } from "../store.ts";

/**
 * Ends every session, token and link if this database was restored from a dump, which may hold revoked ones, and
 * says whether it was. A restore makes each table anew, under another id than the one noted at the last start.
 */
export function endCredentialsIfRestored(store: Store): Promise<boolean> {
  return store.transact(async ({ db }) => {
    const { rows } = await sql<{ value: string }>`
      select concat(oid, ' ', 'credentials'::regclass::oid) as value
      from pg_database where datname = current_database()`.execute(db);
    const value = rows[0]?.value ?? "";
    const note = (key: string): Promise<unknown> =>
      db
        .insertInto("meta")
        .values({ key, value })
        .onConflict((conflict) => conflict.doNothing())
        .execute();
    await note("place");
    const moved = await db
      .updateTable("meta")
      .set({ value })
      .where("key", "=", "place")
      .where("value", "!=", value)
      .executeTakeFirstOrThrow();
    if (moved.numUpdatedRows === 0n) return false;
    await db.deleteFrom("credentials").execute();
    await note(RESTORED_ROW);
    return true;
  });
}
