import { type Dialect, PostgresAdapter, PostgresIntrospector, PostgresQueryCompiler } from "kysely";
import pg from "pg";
import { Problem } from "../../protocol/problem.ts";
import { StoreFailure } from "../failures.ts";
import { say, sayToOperator } from "../messages.ts";
import { createDriver } from "./driver.ts";
import { openingFailure } from "./failures.ts";
import { createPool } from "./pool.ts";
import { resultTypes } from "./values.ts";

const POOL_SIZE = 10;
const CONNECT_MS = 10_000;
const ANSWER_MS = 60_000;

/** `keyInUse` gives the fingerprint of the key that this process seals with, once it has one. */
export async function openPostgres(url: string, keyInUse?: () => string | undefined): Promise<Dialect> {
  const address = addressOf(url);
  const pool = createPool({
    connectionString: url,
    fallback_application_name: "ridealong",
    max: POOL_SIZE,
    connectionTimeoutMillis: CONNECT_MS,
    query_timeout: ANSWER_MS,
    keepAlive: true,
    keepAliveInitialDelayMillis: CONNECT_MS,
    types: resultTypes(),
    onConnect: (client) => assertSameKey(client, keyInUse?.()),
  });

  try {
    const { rows } = await pool.query("show server_encoding");
    assertUnicode(address, rows[0].server_encoding);
  } catch (error) {
    await pool.end();
    throw error instanceof Problem ? error : openingFailure(address, error);
  }
  return {
    createDriver: () => createDriver(pool),
    createAdapter: () => new PostgresAdapter(),
    createQueryCompiler: () => new PostgresQueryCompiler(),
    createIntrospector: (db) => new PostgresIntrospector(db),
  };
}

/** The key changes only while nobody is connected, so a process that was cut off meanwhile finds out here. */
async function assertSameKey(client: pg.ClientBase, fingerprint: string | undefined): Promise<void> {
  if (!fingerprint) return;
  const { rows } = await client.query("select value from meta where key = 'key_fingerprint'");
  if (rows[0]?.value !== fingerprint) throw new StoreFailure("unavailable", say("database.key_changed"));
}

/** A client that never connects, for its reading of the address. */
function addressOf(url: string): pg.Client {
  const unreadable = new Problem("invalid", sayToOperator("postgres.unreadable_url"));
  // Part of such a password would be taken for the port or the database, and be printed as one.
  if (/\/\/.*[/?#].*@/.test(url)) throw unreadable;
  try {
    return new pg.Client({ connectionString: url });
  } catch (error) {
    if (!(error instanceof Error && "syscall" in error)) throw unreadable;
    throw new Problem("invalid", sayToOperator("postgres.unreadable_file", { detail: error.message }));
  }
}

function assertUnicode({ database = "" }: pg.Client, encoding: string): void {
  if (encoding === "UTF8") return;
  throw new Problem("invalid", sayToOperator("postgres.not_unicode", { database, encoding }));
}
