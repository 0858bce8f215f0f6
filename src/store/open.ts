import { mkdirSync } from "node:fs";
import { Kysely } from "kysely";
import { messageOf, Problem } from "../protocol/problem.ts";
import { adoptStagedKey, folderKey } from "./key-file.ts";
import { sayToOperator } from "./messages.ts";
import { MIGRATIONS, type Migration, migrate } from "./migrate.ts";
import { groupCommits } from "./sqlite/group-commit.ts";
import type { Database, Store } from "./store.ts";
import { transact } from "./transaction.ts";
import { createVault, type Vault } from "./vault.ts";

export interface StoreSettings {
  dataDir: string;
  /** PostgreSQL's address. Without one, the database is a file in the data folder. */
  databaseUrl?: string;
  secretKey?: string;
}

export async function openStore(settings: StoreSettings, { migrations = MIGRATIONS } = {}): Promise<Store> {
  let vault: Vault | undefined;
  const database = await connect(settings, migrations, () => vault?.fingerprint);
  try {
    await migrate(database, (tx) => unlock(tx, settings), migrations);
    vault = await unlock(database, settings);
    return storeOn(database, vault);
  } catch (error) {
    await database.db.destroy();
    throw settings.databaseUrl ? databaseProblem(error) : folderProblem(settings.dataDir, error);
  }
}

/** Each driver is loaded only when it is used. SQLite's is a binary, built for one version of Node. */
async function connect(
  { dataDir, databaseUrl }: StoreSettings,
  migrations: readonly Migration[],
  keyInUse: () => string | undefined,
): Promise<Database> {
  try {
    mkdirSync(dataDir, { recursive: true, mode: 0o700 });
    if (databaseUrl) {
      const { openPostgres } = await import("./postgres/open.ts");
      return { dialect: "postgres", db: new Kysely({ dialect: await openPostgres(databaseUrl, keyInUse) }) };
    }
    const { openSqlite } = await import("./sqlite/open.ts");
    return { dialect: "sqlite", db: new Kysely({ dialect: openSqlite(dataDir, migrations) }) };
  } catch (error) {
    throw folderProblem(dataDir, error);
  }
}

function storeOn(database: Database, vault: Vault): Store {
  const commit = database.dialect === "sqlite" ? groupCommits(database.db) : undefined;
  return {
    ...database,
    vault,
    afterCommit: (action) => action(),
    close: () => database.db.destroy(),
    transact: (work) =>
      transact(
        database,
        (tx) => work({ ...tx, vault, afterCommit: (action) => void tx.attempt.actions.push(action) }),
        commit,
      ),
  };
}

/** A wrong key is refused at the start, not at the first secret that it fails to open. */
async function unlock({ db }: Database, { dataDir, databaseUrl, secretKey }: StoreSettings): Promise<Vault> {
  const fingerprint = db.selectFrom("meta").select("value").where("key", "=", "key_fingerprint");
  const stored = await fingerprint.executeTakeFirst();
  const isNew = !stored;
  // A rotation may have been killed just after its commit.
  if (stored) adoptStagedKey(dataDir, stored.value);
  const key = secretKey ?? folderKey(dataDir, { create: isNew });
  const vault = key === undefined ? undefined : createVault(key);
  if (vault && isNew) {
    // Of processes that start together with different keys, the first one's counts.
    await db
      .insertInto("meta")
      .values({ key: "key_fingerprint", value: vault.fingerprint })
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  }
  if (vault && (await fingerprint.executeTakeFirst())?.value === vault.fingerprint) return vault;
  throw new Problem(
    "invalid",
    databaseUrl ? sayToOperator("postgres.wrong_key") : sayToOperator("data_folder.wrong_key", { dataDir }),
  );
}

function folderProblem(dataDir: string, cause: unknown): Problem {
  if (cause instanceof Problem) return cause;
  return new Problem(
    "invalid",
    sayToOperator("data_folder.not_opened", { dataDir, detail: messageOf(cause) }),
    { cause },
  );
}

function databaseProblem(cause: unknown): Problem {
  if (cause instanceof Problem) return cause;
  return new Problem("invalid", sayToOperator("postgres.not_set_up", { detail: messageOf(cause) }), {
    cause,
  });
}
