import { timingSafeEqual } from "node:crypto";
import type { Context } from "hono";
import { deleteCookie, getCookie, setCookie } from "hono/cookie";
import { endSession, redeemLoginLink, SESSION_SECONDS, userFor } from "../accounts/credentials.ts";
import { ensureFirstAdmin, findFirstAdmin } from "../accounts/users.ts";
import type { User } from "../protocol/accounts.ts";
import { Problem } from "../protocol/problem.ts";
import { sha256 } from "../store/hash.ts";
import type { ApiContext } from "./context.ts";

/** Browsers share cookies between ports, so each installation has its own. */
function cookieName({ store }: ApiContext): string {
  return `ridealong_${store.vault.fingerprint.slice(0, 8)}`;
}

export async function authenticate(context: ApiContext, c: Context): Promise<User> {
  const { store } = context;
  const header = c.req.header("Authorization");
  if (header !== undefined) {
    const token = header.replace(/^Bearer\s+/i, "");
    if (context.adminTokens.some((known) => isSameSecret(known, token))) {
      return (await findFirstAdmin(store)) ?? store.transact(ensureFirstAdmin);
    }
    const user = await userFor(store, "token", token);
    if (user) return user;
    // The header may be a proxy's own, in front of a signed-in page.
    if (token !== header)
      throw new Problem(
        "unauthenticated",
        "This API token is wrong or was revoked. Create one under Account.",
      );
  }

  const session = getCookie(c, cookieName(context));
  const user = session && (await userFor(store, "session", session));
  if (user) return user;
  throw new Problem(
    "unauthenticated",
    "Sign in first: open a link from `ridealong login-link`, or send an API token as `Authorization: Bearer TOKEN`.",
  );
}

export async function signIn(context: ApiContext, c: Context): Promise<Response> {
  // Link previews ask with HEAD, and must not use the link up.
  if (c.req.method === "HEAD") return c.body(null);
  const session = await context.store.transact((tx) => redeemLoginLink(tx, c.req.query("token") ?? ""));
  if (!session) return c.redirect("/?login=expired", 303);
  setCookie(c, cookieName(context), session, {
    httpOnly: true,
    sameSite: "Lax",
    secure: context.publicUrl.startsWith("https:"),
    maxAge: SESSION_SECONDS,
  });
  return c.redirect("/", 303);
}

export async function signOut(context: ApiContext, c: Context): Promise<void> {
  const session = deleteCookie(c, cookieName(context));
  if (session) await context.store.transact((tx) => endSession(tx, session));
}

function isSameSecret(a: string, b: string): boolean {
  return timingSafeEqual(Buffer.from(sha256(a)), Buffer.from(sha256(b)));
}
