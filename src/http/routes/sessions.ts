import { recordAudit } from "../../accounts/audit.ts";
import { startSession, useUp } from "../../accounts/credentials.ts";
import { checkPasswordLink, redeemPasswordLink } from "../../accounts/links.ts";
import { recheckStreams } from "../../accounts/members.ts";
import { assertConfirmed } from "../../accounts/oidc-standing.ts";
import { hashPassword } from "../../accounts/passwords.ts";
import { findUserRow, lockPeople, toUser } from "../../accounts/users.ts";
import {
  PasswordLinkHolder,
  PasswordLinkToken,
  PasswordLinkUse,
  SignInInput,
  SignInMethods,
  User,
} from "../../protocol/accounts.ts";
import { Problem } from "../../protocol/problem.ts";
import { say } from "../messages.ts";
import { type Call, route } from "../route.ts";
import { cookiesOf } from "../sign-in/cookies.ts";
import { tryPassword } from "../sign-in/password.ts";

export const sessionRoutes = [
  route(
    "GET /sign-in-methods",
    { summary: "The ways to sign in, besides a password", access: "anyone", reply: SignInMethods },
    ({ oidc }) => ({ oidc: oidc && { name: oidc.name } }),
  ),

  route(
    "POST /session",
    { summary: "Sign in with a password", access: "anyone", body: SignInInput, reply: User },
    async (call) => {
      const checked = await tryPassword(call, call.http, call.body);
      if (!checked) throw wrongPassword();
      await assertConfirmed(call, checked);
      const session = await call.store.transact(async (tx) => {
        await lockPeople(tx);
        // Hashing is too slow for a transaction, so a reset may have come in between.
        const now = await findUserRow(tx, checked.email);
        if (now?.password_hash !== checked.password_hash) throw wrongPassword();
        return startSession(tx, checked.id);
      });
      return welcome(call, { user: toUser(checked), session });
    },
  ),

  route("DELETE /session", { summary: "Sign out", access: "signed_in" }, async (call) => {
    const cookies = cookiesOf(call, call.http);
    await call.store.transact(async (tx) => {
      await useUp(tx, "session", cookies.get("session") ?? "");
      recheckStreams(tx, call.wakeups, call.user.id);
    });
    cookies.clear("session");
  }),

  route(
    "POST /password-links/check",
    {
      summary: "Whose an invitation or reset link is. This does not use it up",
      access: "anyone",
      body: PasswordLinkToken,
      reply: PasswordLinkHolder,
    },
    ({ store, body }) => checkPasswordLink(store, body.token),
  ),

  route(
    "POST /password-links/use",
    {
      summary: "Set a password with an invitation or reset link, and sign in",
      access: "anyone",
      body: PasswordLinkUse,
      reply: User,
    },
    async (call) => {
      const { store, wakeups, body } = call;
      // First, so that a stranger cannot make the server hash.
      const { isInvitation } = await checkPasswordLink(store, body.token);
      const hash = await hashPassword(body.password);
      const signedIn = await store.transact(async (tx) => {
        const { user, session } = await redeemPasswordLink(tx, body.token, { hash, name: body.name });
        const action = isInvitation ? "user.joined" : "password.changed";
        await recordAudit(tx, { by: user, action, subject: user.name });
        recheckStreams(tx, wakeups, user.id);
        return { user, session };
      });
      return welcome(call, signedIn);
    },
  ),
];

function welcome(
  call: Call<string, unknown, unknown, undefined>,
  { user, session }: { user: User; session: string },
): User {
  const cookies = cookiesOf(call, call.http);
  cookies.set("session", session);
  cookies.seal("browser", user.email);
  return user;
}

function wrongPassword(): Problem {
  return new Problem("unauthenticated", say("sign_in.wrong_password"));
}
