import { inject, onTestFinished } from "vitest";
import { readConfig } from "../../src/config.ts";
import { openStore, type Store } from "../../src/store/store.ts";
import { createDatabase, nameOf, query, startCluster } from "./postgres.ts";

export const SECRET_KEY = "secret-key-for-tests-0123456789abcdef";

type Variables = Record<string, string>;

const byDataDir = new Map<string, Promise<Variables>>();

/** The address of a PostgreSQL database with no tables, which goes when the test ends. */
export async function emptyDatabase(options?: string): Promise<string> {
  const clusterUrl = inject("clusterUrl") ?? (await ownCluster());
  const url = await createDatabase(clusterUrl, options);
  onTestFinished(async () => void (await query(clusterUrl, `drop database ${nameOf(url)} with (force)`)));
  return url;
}

/** The variables for a PostgreSQL database that holds no data, for this test alone. */
export async function postgresEnv() {
  return { RIDEALONG_DATABASE_URL: await emptyDatabase(), RIDEALONG_SECRET_KEY: SECRET_KEY };
}

/** `env`, and the database that this run of the tests is on. A data folder keeps its database, as with SQLite. */
export async function withDatabase(dataDir: string, env: Variables = {}): Promise<Variables> {
  if (process.env.RIDEALONG_TEST_DATABASE !== "postgres" || "RIDEALONG_DATABASE_URL" in env) return env;
  const database = byDataDir.get(dataDir) ?? postgresEnv();
  byDataDir.set(dataDir, database);
  return { ...(await database), ...env };
}

/** The store of the server on this data folder. On SQLite, that server must be stopped. */
export async function openStoreOf(dataDir: string): Promise<Store> {
  return openStore(readConfig({ dataDir }, await withDatabase(dataDir)));
}

async function ownCluster(): Promise<string> {
  const cluster = await startCluster({ fsync: false });
  onTestFinished(cluster.stop);
  return cluster.url;
}
