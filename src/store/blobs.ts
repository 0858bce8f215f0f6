import { sha256 } from "./hash.ts";
import type { Reader, Tx } from "./store.ts";

/** Blobs belong to a run, so they go when it goes and no other run can ask for them. */
export async function putBlob(tx: Tx, runId: string, content: Buffer): Promise<void> {
  await tx.db
    .insertInto("blobs")
    .values({ run_id: runId, hash: sha256(content), content: tx.vault.seal(content) })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}

export async function getBlob({ db, vault }: Reader, runId: string, hash: string): Promise<Buffer> {
  const { content } = await db
    .selectFrom("blobs")
    .select("content")
    .where("run_id", "=", runId)
    .where("hash", "=", hash)
    .executeTakeFirstOrThrow();
  return vault.open(content);
}
