import { z } from "zod";
import {
  createLoginLink,
  createToken,
  getToken,
  listTokens,
  revokeToken,
} from "../../accounts/credentials.ts";
import { updateUser } from "../../accounts/users.ts";
import { ApiToken, ApiTokenInput, User, UserInput } from "../../protocol/accounts.ts";
import { MergePatch, patched } from "../merge-patch.ts";
import { listOf, route } from "../route.ts";
import { signOut } from "../sign-in.ts";

export const accountRoutes = [
  route("GET /me", { summary: "Who is signed in", access: "signed_in", reply: User }, ({ user }) => user),

  route(
    "PATCH /me",
    { summary: "Change your name or email", access: "signed_in", body: MergePatch, reply: User },
    ({ command, user, body }) => command((tx) => updateUser(tx, user, patched(UserInput, user, body))),
  ),

  route("DELETE /session", { summary: "Sign out", access: "signed_in" }, (call) => signOut(call, call.http)),

  route(
    "POST /login-links",
    { summary: "Make a one-time link that signs you in", access: "signed_in", reply: z.object({ url: z.string() }), status: 201 },
    ({ command, user, publicUrl }) =>
      command(async (tx) => ({ url: await createLoginLink(tx, publicUrl, user) })),
  ),

  route(
    "GET /tokens",
    { summary: "List your API tokens", access: "signed_in", reply: listOf(ApiToken) },
    async ({ store, user }) => ({
      items: await listTokens(store, user),
    }),
  ),

  route(
    "POST /tokens",
    {
      summary: "Create an API token, which is shown only in this reply", access: "signed_in", audit: "token.created",
      body: ApiTokenInput,
      reply: ApiToken.extend({ token: z.string() }),
      status: 201,
    },
    ({ command, user, body }) => command((tx) => createToken(tx, user, body.name)),
  ),

  route(
    "GET /tokens/:id",
    { summary: "Read an API token's details", access: "signed_in", reply: ApiToken },
    ({ store, user, params }) => getToken(store, user, params.id),
  ),

  route("DELETE /tokens/:id", { summary: "Revoke an API token", access: "signed_in", audit: "token.revoked", subject: (reader, { id }, user) => getToken(reader, user, id) }, ({ command, user, params }) =>
    command((tx) => revokeToken(tx, user, params.id)),
  ),
];
