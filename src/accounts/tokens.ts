import type { NotNull } from "kysely";
import { type ApiToken, type ApiTokenInput, scopesOf, type User } from "../protocol/accounts.ts";
import { Problem } from "../protocol/problem.ts";
import { sha256 } from "../store/hash.ts";
import { notFound } from "../store/rows.ts";
import type { Reader, Store, Tx } from "../store/store.ts";
import { DAY_SECONDS, issueCredential, secondsAfter } from "./credentials.ts";
import { say } from "./messages.ts";

/** How stale a token's last use may be, so that reading does not mean writing. */
const USE_PRECISION_SECONDS = 60;

export async function createToken(
  tx: Tx,
  user: User,
  { name, scope, expiresInDays }: ApiTokenInput,
): Promise<ApiToken & { token: string }> {
  // Or the token would widen by itself on the day that they became an admin.
  if (!scopesOf(user).includes(scope))
    throw new Problem("forbidden", say("token.scope_for_admins", { scope }));
  const terms = { userId: user.id, name, scope, seconds: expiresInDays * DAY_SECONDS };
  const { secret, ...issued } = await issueCredential(tx, "token", terms);
  return { ...issued, name, scope, token: secret };
}

export async function listTokens({ db }: Reader, user: User): Promise<ApiToken[]> {
  const rows = await db
    .selectFrom("credentials")
    .select(["id", "name", "scope", "created_at as createdAt", "expires_at as expiresAt", "used_at"])
    .$narrowType<{ scope: NotNull }>()
    .where("kind", "=", "token")
    .where("user_id", "=", user.id)
    .where("expires_at", ">", new Date().toISOString())
    .orderBy("created_at")
    .execute();
  return rows.map(({ used_at, ...token }) => ({ ...token, lastUsedAt: used_at ?? undefined }));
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

export async function noteTokenUse(store: Store, secret: string, lastUsedAt: string | null): Promise<void> {
  const now = new Date().toISOString();
  if (lastUsedAt && secondsAfter(lastUsedAt, USE_PRECISION_SECONDS) > now) return;
  await store.transact((tx) =>
    tx.db.updateTable("credentials").set({ used_at: now }).where("hash", "=", sha256(secret)).execute(),
  );
}
