import { hostname } from "node:os";
import { sql } from "kysely";
import { sha256 } from "../hash.ts";
import type { Reader } from "../store.ts";

const PREFIX = "ridealong wake-ups ";

/** Each process has exactly one connection of this name, so PostgreSQL's list of them is never stale. */
export const PEER_NAME = PREFIX + sha256(hostname()).slice(0, 12);

/** Who is connected to this PostgreSQL database, this process included. */
export async function countPeers({ db }: Reader): Promise<{ processes: number; machines: number }> {
  const { rows } = await sql<{ name: string }>`
    select application_name as name from pg_stat_activity
    where datname = current_database() and starts_with(application_name, ${PREFIX})`.execute(db);
  return {
    processes: Math.max(1, rows.length),
    machines: new Set([PEER_NAME, ...rows.map(({ name }) => name)]).size,
  };
}
