import { type SignInFailure, type User, UserInput } from "../protocol/accounts.ts";
import type { Tx } from "../store/store.ts";
import { LINKS, revokeAll } from "./credentials.ts";
import type { Identity } from "./oidc-client.ts";
import { wasRemoved } from "./people.ts";
import { addUser, FIRST_ADMIN, findUserRow, lockPeople, toUser } from "./users.ts";

type Admission = { kind: "known" | "bound" | "joined"; user: User } | { kind: "refused"; why: SignInFailure };

/**
 * Decides who an identity is here. The email counts only the first time; from then on the issuer and subject do,
 * so that a changed or reissued address neither loses an account nor gains one.
 */
export async function admitIdentity(
  tx: Tx,
  identity: Identity,
  domains: readonly string[],
): Promise<Admission> {
  await lockPeople(tx);
  const issuer = `${identity.issuer} `;
  const subject = issuer + identity.subject;
  const known = await tx.db
    .selectFrom("users")
    .selectAll()
    .where("oidc_subject", "=", subject)
    .executeTakeFirst();
  if (known) return { kind: "known", user: toUser(known) };

  const email = comparable(identity.verifiedEmail);
  if (!email) return { kind: "refused", why: "sso_unverified" };

  const invited = await findUserRow(tx, email);
  const [localPart, domain = ""] = email.split("@");
  const name = UserInput.shape.name.safeParse(identity.name).data ?? (localPart ?? email).slice(0, 100);
  const mayJoin = domains.includes(domain) && !(await wasRemoved(tx, email));
  const row = invited ?? (mayJoin ? await addUser(tx, { name, email, isAdmin: false }) : undefined);
  // A binding to another issuer is left from a provider that this installation no longer uses.
  if (!row || row.oidc_subject?.startsWith(issuer)) return { kind: "refused", why: "sso_not_invited" };

  await tx.db.updateTable("users").set({ oidc_subject: subject }).where("id", "=", row.id).execute();
  // An invitation that was not needed would still set a password.
  await revokeAll(tx, row.id, LINKS);
  return { kind: invited ? "bound" : "joined", user: toUser(row) };
}

function comparable(given: string | undefined): string | undefined {
  // Outside ASCII, lower case can turn one address into another: the Kelvin sign becomes a k.
  if (!given || /[^!-~]/.test(given)) return undefined;
  const email = UserInput.shape.email.safeParse(given.toLowerCase()).data;
  return email === FIRST_ADMIN.email ? undefined : email;
}
