import type { Account, AccountChange, User } from "../protocol/accounts.ts";
import { Problem } from "../protocol/problem.ts";
import { sha256 } from "../store/hash.ts";
import type { Reader, Tx } from "../store/store.ts";
import { LINKS, revokeAll } from "./credentials.ts";
import { say } from "./messages.ts";
import { assertEmailFree, getAccount, lockPeople } from "./users.ts";

/** Begins an admin's change to people. One who was demoted while their request was on its way changes nothing. */
export async function lockAsAdmin(tx: Tx, { id }: User): Promise<void> {
  await lockPeople(tx);
  const row = await tx.db.selectFrom("users").select("is_admin").where("id", "=", id).executeTakeFirst();
  if (!row?.is_admin) throw new Problem("forbidden", say("account.no_longer_admin"));
}

export async function changePerson(tx: Tx, before: Account, change: AccountChange): Promise<Account> {
  const { id } = before;
  const email = change.email.toLowerCase();
  if (change.usesOidc && !before.usesOidc) {
    throw new Problem("invalid", say("account.oidc_not_settable"));
  }
  if (email !== before.email) {
    await assertEmailFree(tx, email);
    // They may have gone to the wrong address.
    await revokeAll(tx, id, LINKS);
  }
  if (before.isAdmin && !change.isAdmin) {
    // They have seen the links that they made for others, and could use them.
    await tx.db.deleteFrom("credentials").where("issued_by", "=", id).execute();
  }
  // An invitation that a token made must not come to open an admin's account.
  if (change.isAdmin)
    await tx.db
      .deleteFrom("credentials")
      .where("user_id", "=", id)
      .where("issued_with", "is not", null)
      .execute();
  await tx.db
    .updateTable("users")
    .set({
      name: change.name,
      email,
      is_admin: change.isAdmin ? 1 : 0,
      ...(!change.usesOidc && { oidc_subject: null, oidc_grant: null }),
    })
    .where("id", "=", id)
    .execute();
  return getAccount(tx, id);
}

/** Their sessions, tokens and memberships go with the row, as do the links that they made. */
export async function removePerson(tx: Tx, person: User): Promise<void> {
  await tx.db.deleteFrom("users").where("id", "=", person.id).execute();
  await tx.db
    .insertInto("removed_people")
    .values({ hash: sha256(person.email) })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}

export async function wasRemoved({ db }: Reader, email: string): Promise<boolean> {
  const row = await db
    .selectFrom("removed_people")
    .select("hash")
    .where("hash", "=", sha256(email))
    .executeTakeFirst();
  return row !== undefined;
}

/** What, besides a password or an open session, lets an admin in. */
export interface WaysIn {
  hasOidc: boolean;
  /** The admin for whom the server's own token is acting. Whoever holds that can always make a sign-in link. */
  operatorId?: string;
}

/** Comes before an admin steps down or is removed. One who is only invited cannot take over. */
export async function keepAnotherAdmin(
  { db }: Tx,
  { id, name }: User,
  { hasOidc, operatorId }: WaysIn,
): Promise<void> {
  const others = await db
    .selectFrom("users")
    .leftJoin("credentials as session", (join) =>
      join
        .onRef("session.user_id", "=", "users.id")
        .on("session.kind", "=", "session")
        .on("session.expires_at", ">", new Date().toISOString()),
    )
    .select(["users.id", "password_hash", "oidc_subject", "oidc_confirmed_at", "session.id as session"])
    .where("is_admin", "=", 1)
    .where("users.id", "!=", id)
    .execute();
  const canSignIn = others.some(
    (other) =>
      other.id === operatorId ||
      (hasOidc && other.oidc_subject ? other.oidc_confirmed_at : (other.password_hash ?? other.session)),
  );
  if (!canSignIn) throw new Problem("conflict", say("account.only_admin", { name }));
}
