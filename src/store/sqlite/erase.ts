import { sql } from "kysely";
import { isOutage } from "../failures.ts";
import type { Database } from "../store.ts";

/** Writes the file anew, since what was replaced stays readable in its free space and its log. */
export async function eraseFreeSpace({ db, dialect }: Database): Promise<void> {
  if (dialect !== "sqlite") return;
  try {
    await sql`vacuum`.execute(db);
    await sql`pragma wal_checkpoint(truncate)`.execute(db);
  } catch (error) {
    // It takes room for a second copy, and the change that it follows has been made.
    if (!isOutage(error)) throw error;
  }
}
