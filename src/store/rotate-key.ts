import { sql } from "kysely";
import { Problem } from "../protocol/problem.ts";
import { adoptStagedKey, folderKey, keyFileIn, newKey, stageKey, writeKey } from "./key-file.ts";
import { sayToOperator } from "./messages.ts";
import { openStore, type StoreSettings } from "./open.ts";
import { reseal, tablesOf } from "./reseal.ts";
import { eraseFreeSpace } from "./sqlite/erase.ts";
import type { Store, Tx } from "./store.ts";
import { createVault, type Vault } from "./vault.ts";

interface Rotation {
  /** How many values were encrypted anew. None if the data already had the new key. */
  count?: number;
  /** Where the data folder's former key is kept, for the backups that need it. */
  oldKeyFile?: string;
}

/**
 * Gives a stopped installation another key, in one transaction, so that it may be killed at any point and run again.
 * A key in the data folder is replaced there, by `nextKey` or a new one. Any other key needs `nextKey`.
 */
export async function rotateKey(settings: StoreSettings, nextKey?: string): Promise<Rotation> {
  const { dataDir, secretKey } = settings;
  if (secretKey && (!nextKey || nextKey === secretKey))
    throw new Problem("invalid", sayToOperator("rotation.needs_new_key"));
  const key = nextKey ?? newKey();
  const next = createVault(key);
  const store = await openWithEither(settings, nextKey);
  try {
    if (store.vault.fingerprint === next.fingerprint) {
      // The last try may have been killed between its commit and this.
      await eraseFreeSpace(store);
      return {};
    }
    const oldKey = secretKey ? undefined : folderKey(dataDir, { create: false });
    const oldKeyFile = oldKey && `${keyFileIn(dataDir)}.old-${store.vault.fingerprint.slice(0, 8)}`;
    if (oldKeyFile) {
      writeKey(oldKeyFile, oldKey);
      stageKey(dataDir, key);
    }
    const count = await store.transact((tx) => changeKey(tx, next));
    adoptStagedKey(dataDir, next.fingerprint);
    await eraseFreeSpace(store);
    return { count, oldKeyFile };
  } finally {
    await store.close();
  }
}

/** After a rotation that was killed, whoever ran it cannot know which key the data has. */
function openWithEither(settings: StoreSettings, nextKey: string | undefined): Promise<Store> {
  return openStore(settings).catch((error: unknown) => {
    if (error instanceof Problem && error.said.code === "data_folder.in_use")
      throw new Problem("conflict", sayToOperator("rotation.server_running"));
    if (!settings.secretKey) throw error;
    return openStore({ ...settings, secretKey: nextKey });
  });
}

async function changeKey(tx: Tx, next: Vault): Promise<number> {
  if (tx.dialect === "postgres") await takeDatabase(tx);
  const { numUpdatedRows } = await tx.db
    .updateTable("meta")
    .set({ value: next.fingerprint })
    .where("key", "=", "key_fingerprint")
    .where("value", "=", tx.vault.fingerprint)
    .executeTakeFirstOrThrow();
  if (numUpdatedRows === 0n) throw new Problem("conflict", sayToOperator("postgres.wrong_key"));
  // The cookies that hold them are named after the key, so no browser would send one again.
  await tx.db.deleteFrom("credentials").where("kind", "=", "session").execute();
  return reseal(tx, tx.vault, next);
}

/** As the data folder's lock does for SQLite. A process that starts meanwhile waits, and then finds its key wrong. */
async function takeDatabase(tx: Tx): Promise<void> {
  await assertAlone(tx);
  await sql`set local idle_in_transaction_session_timeout = 0`.execute(tx.db);
  const tables = [...(await tablesOf(tx)).keys()].map((table) => sql.id(table));
  await sql`lock table ${sql.join(tables)} in access exclusive mode`.execute(tx.db);
  await assertAlone(tx);
}

async function assertAlone({ db }: Tx): Promise<void> {
  await sql`select pg_stat_clear_snapshot()`.execute(db);
  const { rows } = await sql`
    select from pg_stat_activity
    where datname = current_database() and starts_with(application_name, 'ridealong') and pid <> pg_backend_pid()`.execute(
    db,
  );
  if (rows.length > 0) throw new Problem("conflict", sayToOperator("rotation.server_running"));
}
