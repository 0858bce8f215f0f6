import type { Context } from "hono";
import { holderOf, type Token } from "../../accounts/credentials.ts";
import { checkLoginLink, redeemLoginLink } from "../../accounts/links.ts";
import { assertConfirmed } from "../../accounts/oidc-standing.ts";
import { noteTokenUse } from "../../accounts/tokens.ts";
import { ensureFirstAdmin, findFirstAdmin, lockPeople, toUser, type UserRow } from "../../accounts/users.ts";
import type { SignInFailure, User } from "../../protocol/accounts.ts";
import { Problem } from "../../protocol/problem.ts";
import type { Reader, Tx } from "../../store/store.ts";
import type { ApiContext } from "../context.ts";
import { say } from "../messages.ts";
import { bearerOf, isSameToken } from "./bearer.ts";
import { confirmation } from "./confirmation.ts";
import { cookiesOf } from "./cookies.ts";

/** Who is asking, and with what. With neither `token` nor `isOperator`, that is a session. */
export interface Caller {
  user: User;
  token?: Token;
  /** It is `RIDEALONG_ADMIN_TOKEN`, or a command on the server's machine. */
  isOperator?: boolean;
}

export async function authenticate(context: ApiContext, c: Context): Promise<Caller> {
  const { store, logger } = context;
  const secret = bearerOf(c);
  if (secret === undefined) {
    const holder = await sessionHolder(store, context, c);
    await assertConfirmed(context, holder);
    return { user: toUser(holder) };
  }
  if (isAdminToken(context, secret))
    return {
      user: (await findFirstAdmin(store)) ?? (await store.transact(ensureFirstAdmin)),
      isOperator: true,
    };

  const holder = await holderOf(store, "token", secret);
  if (!holder?.scope) throw new Problem("unauthenticated", say("token.wrong"));
  await assertConfirmed(context, holder);
  // A full disk must not stop a read.
  await noteTokenUse(store, secret, holder.used_at).catch((error: unknown) =>
    logger.warn({ err: error }, "could not note a token's use"),
  );
  const { credential_id: id, scope, expires_at: expiresAt } = holder;
  return { user: toUser(holder), token: { id, scope, expiresAt } };
}

/** Begins making a new way into the caller's own account. A session that a reset has just ended makes none. */
export async function lockAsCaller(tx: Tx, context: ApiContext, c: Context): Promise<void> {
  await lockPeople(tx);
  if (bearerOf(c) === undefined) await sessionHolder(tx, context, c);
}

async function sessionHolder(reader: Reader, context: ApiContext, c: Context): Promise<UserRow> {
  const session = cookiesOf(context, c).get("session");
  const holder = session && (await holderOf(reader, "session", session));
  if (holder) return holder;
  throw new Problem("unauthenticated", say("sign_in.needed"));
}

/** Answers a one-time sign-in link. */
export async function signIn(context: ApiContext, c: Context): Promise<Response> {
  // Link previews ask with HEAD, and must not use the link up.
  if (c.req.method === "HEAD") return c.body(null);
  const secret = c.req.query("token") ?? "";
  // Any page can send a browser here, to have it work in an account of that page's choosing.
  if (c.req.method === "GET" && (c.req.header("Sec-Fetch-Site") ?? "none") !== "none") {
    const person = await checkLoginLink(context.store, secret);
    return person ? c.html(confirmation(c, person)) : failSignIn(c, "expired");
  }
  const session = await context.store.transact((tx) => redeemLoginLink(tx, secret));
  if (!session) return failSignIn(c, "expired");
  cookiesOf(context, c).set("session", session);
  return c.redirect("/", 303);
}

/** `next` is the whole address, on this site, that was asked for. Signing in another way still leads there. */
export function failSignIn(c: Context, why: SignInFailure, next?: string): Response {
  if (!next) return c.redirect(`/?login=${why}`, 303);
  const url = new URL(next);
  url.searchParams.set("login", why);
  return c.redirect(url.href, 303);
}

function isAdminToken({ adminTokens }: ApiContext, token: string): boolean {
  return adminTokens.some((known) => isSameToken(token, known));
}
