import { createLoginLink, createPasswordLink, type Parties } from "../../accounts/links.ts";
import { recheckStreams } from "../../accounts/members.ts";
import { vouchFor } from "../../accounts/oidc-standing.ts";
import {
  changePerson,
  keepAnotherAdmin,
  lockAsAdmin,
  removePerson,
  type WaysIn,
} from "../../accounts/people.ts";
import { addUser, getAccount, listAccounts, toAccount } from "../../accounts/users.ts";
import {
  Account,
  AccountChange,
  AccountInput,
  Invitation,
  LoginLink,
  PasswordLink,
} from "../../protocol/accounts.ts";
import type { Reader, Tx } from "../../store/store.ts";
import { needsSession } from "../access.ts";
import { MergePatch, patched } from "../merge-patch.ts";
import { type Call, listOf, route } from "../route.ts";
import { row } from "../versions.ts";

const subject = (reader: Reader, { id }: { id: string }): Promise<Account> => getAccount(reader, id);

const versioned = row("users");

export const userRoutes = [
  route(
    "GET /users",
    { summary: "List people", access: "admin", reply: listOf(Account) },
    async ({ store }) => ({
      items: await listAccounts(store),
    }),
  ),

  route(
    "POST /users",
    {
      summary: "Invite a person. Pass them the link, which is shown only in this reply",
      access: "admin",
      scope: "people",
      audit: "user.invited",
      body: AccountInput,
      reply: Invitation,
      status: 201,
    },
    ({ command, user, token, body, publicUrl }) => {
      if (token && body.isAdmin) throw needsSession();
      return command(async (tx) => {
        await lockAsAdmin(tx, user);
        const account = toAccount(await addUser(tx, body));
        const parties = { userId: account.id, issuedBy: user.id, issuedWith: token };
        return { ...account, link: await createPasswordLink(tx, publicUrl, parties) };
      });
    },
  ),

  route(
    "GET /users/:id",
    { summary: "Read a person", access: "admin", versioned, reply: Account },
    ({ store, params }) => getAccount(store, params.id),
  ),

  route(
    "PATCH /users/:id",
    {
      summary: "Change a person",
      access: "admin",
      versioned,
      scope: "people",
      audit: "user.changed",
      subject,
      body: MergePatch,
      reply: Account,
    },
    (call) =>
      withPerson(call, async (tx, person) => {
        const change = patched(AccountChange, person, call.body);
        if (call.token && opensMore(person, change)) throw needsSession();
        if (person.isAdmin && !change.isAdmin) await keepAnotherAdmin(tx, person, waysIn(call));
        recheckStreams(tx, call.wakeups, person.id);
        return changePerson(tx, person, change);
      }),
  ),

  route(
    "DELETE /users/:id",
    {
      summary: "Remove a person, and end their sessions, tokens and streams",
      access: "admin",
      scope: "people",
      audit: "user.removed",
      subject,
    },
    (call) =>
      withPerson(call, async (tx, person) => {
        if (person.isAdmin) await keepAnotherAdmin(tx, person, waysIn(call));
        recheckStreams(tx, call.wakeups, person.id);
        return removePerson(tx, person);
      }),
  ),

  route(
    "POST /users/:id/password-links",
    {
      summary: "Make a one-time link that sets a person's password",
      access: "admin",
      scope: "none",
      audit: "password_link.created",
      subject,
      reply: PasswordLink,
      status: 201,
    },
    (call) => linkFor(call, createPasswordLink),
  ),

  route(
    "POST /users/:id/login-links",
    {
      summary: "Make a one-time link that signs a person in",
      access: "admin",
      scope: "none",
      audit: "login_link.created",
      subject,
      reply: LoginLink,
      status: 201,
    },
    async (call) => ({ url: await linkFor(call, createLoginLink) }),
  ),
];

function withPerson<Result>(
  { command, user, params }: Call<"/:id">,
  act: (tx: Tx, person: Account) => Promise<Result>,
): Promise<Result> {
  return command(async (tx) => {
    await lockAsAdmin(tx, user);
    return act(tx, await getAccount(tx, params.id));
  });
}

function linkFor<Link>(
  call: Call<"/:id">,
  create: (tx: Tx, publicUrl: string, parties: Parties) => Promise<Link>,
): Promise<Link> {
  return withPerson(call, async (tx, { id }) => {
    if (call.isOperator) await vouchFor(tx, id);
    return create(tx, call.publicUrl, { userId: id, issuedBy: call.user.id });
  });
}

/** Single sign-on gives an account that is not bound to whoever has its email. */
function opensMore(person: Account, { isAdmin, email, usesOidc }: AccountChange): boolean {
  return (isAdmin && !person.isAdmin) || email.toLowerCase() !== person.email || usesOidc !== person.usesOidc;
}

function waysIn({ oidc, isOperator, user }: Call<"/:id">): WaysIn {
  return { hasOidc: oidc !== undefined, operatorId: isOperator ? user.id : undefined };
}
