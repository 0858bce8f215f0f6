import { compress, expand } from "./compression.ts";
import { prepared } from "./prepared.ts";
import type { Reader, Tx } from "./store.ts";

const insertBlob = prepared<{ runId: string; hash: string; content: Buffer }>()(({ db }, value) =>
  db
    .insertInto("blobs")
    .values({ run_id: value("runId"), hash: value("hash"), content: value("content") })
    .onConflict((conflict) => conflict.doNothing()),
);

const selectBlob = prepared<{ runId: string; hash: string }>()(({ db }, value) =>
  db
    .selectFrom("blobs")
    .select("content")
    .where("run_id", "=", value("runId"))
    .where("hash", "=", value("hash")),
);

/** Blobs belong to a run, so they go when it goes and no other run can ask for them. */
export async function putBlob(tx: Tx, runId: string, hash: string, content: Buffer): Promise<void> {
  await insertBlob(tx, { runId, hash, content: tx.vault.seal(await compress(content)) });
}

export async function findBlob(reader: Reader, runId: string, hash: string): Promise<Buffer | undefined> {
  const [row] = await selectBlob(reader, { runId, hash });
  return row && expand(reader.vault.open(row.content));
}

export async function getBlob(reader: Reader, runId: string, hash: string): Promise<Buffer> {
  const content = await findBlob(reader, runId, hash);
  if (!content) throw new Error(`The run ${runId} has no blob ${hash}.`);
  return content;
}
