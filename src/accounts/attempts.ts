import { sha256 } from "../store/hash.ts";
import { lockName } from "../store/locks.ts";
import type { Tx } from "../store/store.ts";

const WINDOW_MS = 5 * 60_000;
const LOCK = "sign-in attempts";

/** A try at a password. */
export interface Attempt {
  email: string;
  address: string;
  /** Whether it comes from a browser in which this person has signed in before. */
  isKnownBrowser: boolean;
}

/**
 * One address runs out long before the account does, and known browsers have an allowance that strangers
 * cannot spend. So guessing is slow from anywhere, and does not keep the person out.
 */
function allowancesOf({ email, address, isKnownBrowser }: Attempt): Map<string, number> {
  const key = (...parts: string[]): string => sha256(JSON.stringify(parts));
  const account = email.toLowerCase();
  if (isKnownBrowser) return new Map([[key("known", account), 10]]);
  return new Map([
    [key("address", address), 30],
    [key("account", account), 20],
    [key("both", account, address), 5],
  ]);
}

/**
 * Counts an attempt before its password is checked, so that parallel ones cannot slip past. Over a limit it
 * counts nothing, and gives the seconds to wait.
 */
export async function countAttempt(tx: Tx, attempt: Attempt): Promise<number | undefined> {
  await lockName(tx, LOCK);
  const now = Date.now();
  await tx.db.deleteFrom("sign_in_attempts").where("expires_at", "<=", new Date(now).toISOString()).execute();

  const allowances = allowancesOf(attempt);
  const keys = [...allowances.keys()];
  const counted = await tx.db.selectFrom("sign_in_attempts").selectAll().where("key", "in", keys).execute();
  const spent = counted.filter(({ key, count }) => count >= (allowances.get(key) ?? 0));
  if (spent.length > 0) {
    return Math.ceil((Math.max(...spent.map((row) => Date.parse(row.expires_at))) - now) / 1_000);
  }

  await tx.db
    .insertInto("sign_in_attempts")
    .values(keys.map((key) => ({ key, count: 1, expires_at: new Date(now + WINDOW_MS).toISOString() })))
    .onConflict((conflict) =>
      conflict.column("key").doUpdateSet((row) => ({ count: row("sign_in_attempts.count", "+", 1) })),
    )
    .execute();
  return undefined;
}

/** Only wrong passwords stay counted. */
export async function forgetAttempt(tx: Tx, attempt: Attempt): Promise<void> {
  await lockName(tx, LOCK);
  await tx.db
    .updateTable("sign_in_attempts")
    .set((row) => ({ count: row("count", "-", 1) }))
    .where("key", "in", [...allowancesOf(attempt).keys()])
    .where("count", ">", 0)
    .execute();
}
