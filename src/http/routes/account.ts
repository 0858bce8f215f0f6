import { z } from "zod";
import { recordAudit } from "../../accounts/audit.ts";
import { LINKS, revokeAll } from "../../accounts/credentials.ts";
import { createLoginLink } from "../../accounts/links.ts";
import { recheckStreams } from "../../accounts/members.ts";
import { vouchFor } from "../../accounts/oidc-standing.ts";
import { hashPassword } from "../../accounts/passwords.ts";
import { changePerson } from "../../accounts/people.ts";
import { createToken, getToken, listTokens, revokeToken } from "../../accounts/tokens.ts";
import { getAccount, setPassword } from "../../accounts/users.ts";
import {
  ApiToken,
  ApiTokenInput,
  LoginLink,
  Me,
  PasswordChange,
  UserInput,
} from "../../protocol/accounts.ts";
import { Problem } from "../../protocol/problem.ts";
import { needsSession } from "../access.ts";
import { MergePatch, patched } from "../merge-patch.ts";
import { say } from "../messages.ts";
import { listOf, route } from "../route.ts";
import { cookiesOf } from "../sign-in/cookies.ts";
import { tryPassword } from "../sign-in/password.ts";
import { lockAsCaller } from "../sign-in/sign-in.ts";
import { row } from "../versions.ts";

const versioned = row("users");

export const accountRoutes = [
  route(
    "GET /me",
    { summary: "Who is signed in", access: "signed_in", versioned, reply: Me },
    async ({ store, user }) => Me.parse(await getAccount(store, user.id)),
  ),

  route(
    "PATCH /me",
    {
      summary: "Change your name, or as an admin your email",
      access: "signed_in",
      versioned,
      audit: "user.changed",
      subject: (reader, _params, user) => getAccount(reader, user.id),
      body: MergePatch,
      reply: Me,
    },
    (call) =>
      call.command(async (tx) => {
        await lockAsCaller(tx, call, call.http);
        const before = await getAccount(tx, call.user.id);
        const input = patched(UserInput, before, call.body);
        // Single sign-on and a project's owners find people by email, so nobody may pick a colleague's.
        if (input.email.toLowerCase() !== before.email) {
          if (!before.isAdmin) throw new Problem("forbidden", say("access.email_admin_only"));
          if (call.token) throw needsSession();
        }
        return Me.parse(await changePerson(tx, before, { ...before, ...input }));
      }),
  ),

  route(
    "PUT /me/password",
    {
      summary: "Set your password, and end your other sessions",
      access: "signed_in",
      scope: "none",
      body: PasswordChange,
    },
    async (call) => {
      const { store, wakeups, http, user, body } = call;
      const { hasPassword } = await getAccount(store, user.id);
      const isProven =
        !hasPassword ||
        (body.current && (await tryPassword(call, http, { email: user.email, password: body.current })));
      if (!isProven) {
        throw new Problem("forbidden", say("sign_in.wrong_current_password"));
      }
      const hash = await hashPassword(body.password);
      const cookies = cookiesOf(call, http);
      // Not a `command`, which would keep a quick hash of the request, password and all.
      await store.transact(async (tx) => {
        await lockAsCaller(tx, call, http);
        await setPassword(tx, user.id, hash);
        await revokeAll(tx, user.id, [...LINKS, "session"], cookies.get("session"));
        await recordAudit(tx, { by: user, action: "password.changed", subject: user.name });
        recheckStreams(tx, wakeups, user.id);
      });
      cookies.seal("browser", user.email);
    },
  ),

  route(
    "POST /login-links",
    {
      summary: "Make a one-time link that signs you in",
      access: "signed_in",
      scope: "none",
      audit: "login_link.created",
      reply: LoginLink,
      status: 201,
    },
    (call) =>
      call.command(async (tx) => {
        await lockAsCaller(tx, call, call.http);
        if (call.isOperator) await vouchFor(tx, call.user.id);
        return { url: await createLoginLink(tx, call.publicUrl, { userId: call.user.id }) };
      }),
  ),

  route(
    "GET /tokens",
    { summary: "List your API tokens", access: "signed_in", reply: listOf(ApiToken) },
    async ({ store, user }) => ({ items: await listTokens(store, user) }),
  ),

  route(
    "POST /tokens",
    {
      summary: "Create an API token, which is shown only in this reply",
      access: "signed_in",
      scope: "none",
      audit: "token.created",
      body: ApiTokenInput,
      reply: ApiToken.extend({ token: z.string() }),
      status: 201,
    },
    (call) =>
      call.command(async (tx) => {
        await lockAsCaller(tx, call, call.http);
        return createToken(tx, call.user, call.body);
      }),
  ),

  route(
    "GET /tokens/:id",
    { summary: "Read an API token's details", access: "signed_in", reply: ApiToken },
    ({ store, user, params }) => getToken(store, user, params.id),
  ),

  route(
    "DELETE /tokens/:id",
    {
      summary: "Revoke an API token",
      access: "signed_in",
      audit: "token.revoked",
      subject: (reader, { id }, user) => getToken(reader, user, id),
    },
    ({ command, wakeups, user, params }) =>
      command(async (tx) => {
        await revokeToken(tx, user, params.id);
        recheckStreams(tx, wakeups, user.id);
      }),
  ),
];
