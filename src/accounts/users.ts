import type { User, UserInput } from "../protocol/accounts.ts";
import { newRow } from "../store/rows.ts";
import type { Reader, Tx } from "../store/store.ts";
import type { Tables } from "../store/tables.ts";

export function toUser(row: Tables["users"]): User {
  return { id: row.id, name: row.name, email: row.email, isAdmin: row.is_admin === 1 };
}

export async function findFirstAdmin({ db }: Reader): Promise<User | undefined> {
  const row = await db
    .selectFrom("users")
    .selectAll()
    .where("is_admin", "=", 1)
    .orderBy("created_at")
    .executeTakeFirst();
  return row && toUser(row);
}

/** Whoever holds a sign-in link or the admin token is the first admin, who is created on first use. */
export async function ensureFirstAdmin(tx: Tx): Promise<User> {
  const existing = await findFirstAdmin(tx);
  if (existing) return existing;
  const row = {
    ...newRow(),
    name: "Admin",
    email: "admin@ridealong.invalid",
    is_admin: 1,
    password_hash: null,
    oidc_subject: null,
    signed_in_at: null,
  } as const;
  await tx.db.insertInto("users").values(row).execute();
  return toUser(row);
}

export async function updateUser(tx: Tx, user: User, input: UserInput): Promise<User> {
  await tx.db.updateTable("users").set(input).where("id", "=", user.id).execute();
  return { ...user, ...input };
}
