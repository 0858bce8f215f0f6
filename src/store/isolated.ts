import { sql } from "kysely";
import type { Logger } from "pino";
import type { Tx } from "./store.ts";

/** Undoes and logs `work` if it throws, so that one run's trouble cannot hold up the others in the transaction. */
export async function isolated(tx: Tx, logger: Logger, work: () => Promise<void>): Promise<void> {
  await sql`savepoint isolated`.execute(tx.db);
  try {
    await work();
  } catch (error) {
    logger.error({ err: error }, "following a run failed; going on with the others");
    await sql`rollback to savepoint isolated`.execute(tx.db);
  }
  await sql`release savepoint isolated`.execute(tx.db);
}
