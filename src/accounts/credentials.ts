import { randomBytes } from "node:crypto";
import type { TokenScope } from "../protocol/accounts.ts";
import { LIMITS } from "../protocol/limits.ts";
import { sha256 } from "../store/hash.ts";
import { newRow } from "../store/rows.ts";
import type { Reader, Tx } from "../store/store.ts";
import type { Tables } from "../store/tables.ts";
import type { UserRow } from "./users.ts";

// Links, sessions and API tokens are one thing: a random secret, of which only the hash is stored.
type Credential = Tables["credentials"];
type Kind = Credential["kind"];

export const LINKS: Kind[] = ["link", "password_link"];

export const DAY_SECONDS = 86_400;
export const LIFETIME_SECONDS = {
  link: DAY_SECONDS,
  password_link: 7 * DAY_SECONDS,
  session: 30 * DAY_SECONDS,
  token: LIMITS.tokenDays * DAY_SECONDS,
};

/** A personal API token, as far as it limits a request. */
export interface Token {
  id: string;
  scope: TokenScope;
  expiresAt: string;
}

interface Terms {
  userId?: string;
  issuedBy?: string;
  /** The token that asked for it, which it must not outlive. */
  issuedWith?: Token;
  name?: string;
  scope?: TokenScope;
  seconds?: number;
}

export async function issueCredential(
  tx: Tx,
  kind: Kind,
  { userId, issuedBy, issuedWith, name = "", scope, seconds = LIFETIME_SECONDS[kind] }: Terms,
): Promise<{ id: string; createdAt: string; expiresAt: string; secret: string }> {
  const row = newRow();
  const secret = `ridealong_${randomBytes(32).toString("base64url")}`;
  const latest = secondsAfter(row.created_at, seconds);
  const expiresAt = issuedWith && issuedWith.expiresAt < latest ? issuedWith.expiresAt : latest;
  await tx.db.deleteFrom("credentials").where("expires_at", "<", row.created_at).execute();
  await tx.db
    .insertInto("credentials")
    .values({
      ...row,
      kind,
      name,
      hash: sha256(secret),
      user_id: userId,
      issued_by: issuedBy,
      issued_with: issuedWith?.id,
      scope,
      expires_at: expiresAt,
    })
    .execute();
  return { id: row.id, createdAt: row.created_at, expiresAt, secret };
}

export function secondsAfter(time: string, seconds: number): string {
  return new Date(Date.parse(time) + seconds * 1_000).toISOString();
}

/** Whose a secret is, while it is good. */
export function holderOf(
  { db }: Reader,
  kind: Kind,
  secret: string,
): Promise<
  (UserRow & Pick<Credential, "used_at" | "scope" | "expires_at"> & { credential_id: string }) | undefined
> {
  return db
    .selectFrom("credentials")
    .innerJoin("users", "users.id", "credentials.user_id")
    .selectAll("users")
    .select(["used_at", "scope", "expires_at", "credentials.id as credential_id"])
    .where("kind", "=", kind)
    .where("hash", "=", sha256(secret))
    .where("expires_at", ">", new Date().toISOString())
    .executeTakeFirst();
}

/** Ends a secret that is still good. Of two who try at once, only one is told whose it was. */
export function useUp(tx: Tx, kind: Kind, secret: string): Promise<Pick<Credential, "user_id"> | undefined> {
  return tx.db
    .deleteFrom("credentials")
    .where("kind", "=", kind)
    .where("hash", "=", sha256(secret))
    .where("expires_at", ">", new Date().toISOString())
    .returning("user_id")
    .executeTakeFirst();
}

export async function revokeAll(tx: Tx, userId: string, kinds: Kind[], except = ""): Promise<void> {
  await tx.db
    .deleteFrom("credentials")
    .where("user_id", "=", userId)
    .where("kind", "in", kinds)
    .where("hash", "!=", sha256(except))
    .execute();
}

/** Returns the session's secret. */
export async function startSession(tx: Tx, userId: string): Promise<string> {
  const { secret, createdAt } = await issueCredential(tx, "session", { userId });
  await tx.db.updateTable("users").set({ signed_in_at: createdAt }).where("id", "=", userId).execute();
  // The links that a new server printed may lie in its log for good.
  await tx.db.deleteFrom("credentials").where("user_id", "is", null).execute();
  return secret;
}
