import { mkdirSync } from "node:fs";
import { Kysely } from "kysely";
import { messageOf, Problem } from "../protocol/problem.ts";
import { migrate } from "./migrate.ts";
import { isDiskFailure, openSqlite } from "./sqlite.ts";
import type { Tables } from "./tables.ts";
import { createVault, folderKey, type Vault } from "./vault.ts";

/** Enough to read with: the store, or a transaction on it. */
export interface Reader {
  db: Kysely<Tables>;
  vault: Vault;
  /** Runs once what was read or written is committed. Outside a transaction that is now. */
  afterCommit(action: () => void): void;
}

export interface Tx extends Reader {
  inTransaction: true;
}

export interface Store extends Reader {
  /** SQLite has one connection, so `work` must use only its `tx`, and never wait on the network. */
  transact<Result>(work: (tx: Tx) => Promise<Result>): Promise<Result>;
  close(): Promise<void>;
}

export async function openStore({
  dataDir,
  secretKey,
}: {
  dataDir: string;
  secretKey?: string;
}): Promise<Store> {
  let db: Kysely<Tables> | undefined;
  try {
    mkdirSync(dataDir, { recursive: true, mode: 0o700 });
    db = new Kysely<Tables>({ dialect: openSqlite(dataDir) });
    await migrate(db);
    return storeOn(db, await unlock(db, dataDir, secretKey));
  } catch (error) {
    await db?.destroy();
    if (error instanceof Problem) throw error;
    throw new Problem(
      "invalid",
      `The data folder ${dataDir} cannot be opened: ${messageOf(error)}. Check its permissions and free space, or choose another with --data-dir.`,
      { cause: error },
    );
  }
}

function storeOn(db: Kysely<Tables>, vault: Vault): Store {
  return {
    db,
    vault,
    afterCommit: (action) => action(),
    close: () => db.destroy(),
    async transact(work) {
      const actions: (() => void)[] = [];
      const afterCommit = (action: () => void): void => void actions.push(action);
      try {
        const result = await db
          .transaction()
          .execute((tx) => work({ db: tx, vault, afterCommit, inTransaction: true }));
        for (const action of actions) action();
        return result;
      } catch (error) {
        if (!isDiskFailure(error)) throw error;
        throw new Problem(
          "storage_full",
          "The server could not write to its data folder, whose disk is full or failing. Free some space and try again; nothing saved earlier is lost.",
          { cause: error },
        );
      }
    },
  };
}

/** A wrong key is refused at the start, not at the first secret that it fails to open. */
async function unlock(db: Kysely<Tables>, dataDir: string, secretKey: string | undefined): Promise<Vault> {
  const known = await db
    .selectFrom("meta")
    .select("value")
    .where("key", "=", "key_fingerprint")
    .executeTakeFirst();
  const key = secretKey ?? folderKey(dataDir, { create: !known });
  const vault = key === undefined ? undefined : createVault(key);
  if (!vault || (known && known.value !== vault.fingerprint)) {
    throw new Problem(
      "invalid",
      `The data in ${dataDir} was encrypted with a different secret key. Set RIDEALONG_SECRET_KEY to that key, or unset it and restore secret.key in that folder.`,
    );
  }
  if (!known)
    await db.insertInto("meta").values({ key: "key_fingerprint", value: vault.fingerprint }).execute();
  return vault;
}
