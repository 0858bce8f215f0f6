import { randomBytes } from "node:crypto";
import type { ApiToken, User } from "../protocol/accounts.ts";
import { sha256 } from "../store/hash.ts";
import { newRow, notFound } from "../store/rows.ts";
import type { Reader, Tx } from "../store/store.ts";
import type { Tables } from "../store/tables.ts";
import { ensureFirstAdmin, toUser } from "./users.ts";

// Links, sessions and API tokens are one thing: a random secret, of which only the hash is stored.
type Kind = Tables["credentials"]["kind"];

const DAY_SECONDS = 86_400;
export const SESSION_SECONDS = 30 * DAY_SECONDS;
const LIFETIME_SECONDS = {
  link: DAY_SECONDS,
  password_link: 7 * DAY_SECONDS,
  session: SESSION_SECONDS,
  token: undefined,
};

async function issue(
  tx: Tx,
  kind: Kind,
  userId: string | null,
  name = "",
): Promise<ApiToken & { token: string }> {
  const row = newRow();
  const token = `ridealong_${randomBytes(32).toString("base64url")}`;
  const lifetime = LIFETIME_SECONDS[kind];
  const expiry = lifetime ? new Date(Date.now() + lifetime * 1_000).toISOString() : null;
  await tx.db.deleteFrom("credentials").where("expires_at", "<", row.created_at).execute();
  await tx.db
    .insertInto("credentials")
    .values({ ...row, kind, hash: sha256(token), user_id: userId, name, expires_at: expiry, used_at: null })
    .execute();
  return { id: row.id, createdAt: row.created_at, name, token };
}

/** A one-time link for a user, or with none for the first admin. */
export async function createLoginLink(tx: Tx, publicUrl: string, user?: User): Promise<string> {
  const { token } = await issue(tx, "link", user?.id ?? null);
  return `${publicUrl}/login?token=${token}`;
}

/** Uses up a link, and returns a session's secret. */
export async function redeemLoginLink(tx: Tx, secret: string): Promise<string | undefined> {
  const link = await tx.db
    .deleteFrom("credentials")
    .where("kind", "=", "link")
    .where("hash", "=", sha256(secret))
    .where("expires_at", ">", new Date().toISOString())
    .returning("user_id")
    .executeTakeFirst();
  if (!link) return undefined;
  return (await issue(tx, "session", link.user_id ?? (await ensureFirstAdmin(tx)).id)).token;
}

export async function userFor(
  { db }: Reader,
  kind: "session" | "token",
  secret: string,
): Promise<User | undefined> {
  const row = await db
    .selectFrom("credentials")
    .innerJoin("users", "users.id", "credentials.user_id")
    .selectAll("users")
    .where("kind", "=", kind)
    .where("hash", "=", sha256(secret))
    .where((where) => where("expires_at", "is", null).or("expires_at", ">", new Date().toISOString()))
    .executeTakeFirst();
  return row && toUser(row);
}

export async function isAnyoneSignedIn({ db }: Reader): Promise<boolean> {
  const session = await db
    .selectFrom("credentials")
    .select("id")
    .where("kind", "=", "session")
    .where("expires_at", ">", new Date().toISOString())
    .executeTakeFirst();
  return session !== undefined;
}

export async function endSession(tx: Tx, secret: string): Promise<void> {
  await tx.db
    .deleteFrom("credentials")
    .where("kind", "=", "session")
    .where("hash", "=", sha256(secret))
    .execute();
}

export function createToken(tx: Tx, user: User, name: string): Promise<ApiToken & { token: string }> {
  return issue(tx, "token", user.id, name);
}

export function listTokens({ db }: Reader, user: User): Promise<ApiToken[]> {
  return db
    .selectFrom("credentials")
    .select(["id", "name", "created_at as createdAt"])
    .where("kind", "=", "token")
    .where("user_id", "=", user.id)
    .orderBy("created_at")
    .execute();
}

export async function getToken(reader: Reader, user: User, id: string): Promise<ApiToken> {
  const token = (await listTokens(reader, user)).find((token) => token.id === id);
  if (!token) throw notFound("token", id);
  return token;
}

export async function revokeToken(tx: Tx, user: User, id: string): Promise<void> {
  await getToken(tx, user, id);
  await tx.db.deleteFrom("credentials").where("id", "=", id).execute();
}
