import { type Kysely, sql } from "kysely";
import { compress } from "../../compression.ts";
import { openedBy, type Vault } from "../../vault.ts";

interface Tables {
  blobs: { run_id: string; hash: string; content: Buffer };
}

/** One at a time, since a blob may be a file of 100 MB. */
export async function compressBlobs(untyped: Kysely<unknown>, unlock: () => Promise<Vault>): Promise<void> {
  const db = untyped as Kysely<Tables>;
  const after = (runId: string, hash: string) =>
    db
      .selectFrom("blobs")
      .selectAll()
      .where(sql<boolean>`(run_id, hash) > (${runId}, ${hash})`)
      .orderBy("run_id")
      .orderBy("hash")
      .limit(1)
      .executeTakeFirst();

  let row = await after("", "");
  if (!row) return;
  const vault = await unlock();
  for (; row; row = await after(row.run_id, row.hash)) {
    const plain = openedBy(vault, row.content);
    // A damaged one stays its own run's trouble, and does not stop the upgrade.
    if (!plain) continue;
    await db
      .updateTable("blobs")
      .set({ content: vault.seal(await compress(plain)) })
      .where("run_id", "=", row.run_id)
      .where("hash", "=", row.hash)
      .execute();
  }
}
