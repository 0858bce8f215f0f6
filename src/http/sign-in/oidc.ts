import { type Context, Hono } from "hono";
import { z } from "zod";
import { recordAudit } from "../../accounts/audit.ts";
import { startSession } from "../../accounts/credentials.ts";
import { type Identity, OIDC_PATH, reasonOf, refusesOfflineAccess } from "../../accounts/oidc-client.ts";
import { admitIdentity } from "../../accounts/oidc-people.ts";
import { confirmAccount } from "../../accounts/oidc-standing.ts";
import { getUserRow } from "../../accounts/users.ts";
import { redact } from "../../net/redact.ts";
import type { ApiContext } from "../context.ts";
import { cookiesOf } from "./cookies.ts";
import { failSignIn } from "./sign-in.ts";

/** It has to fit in a cookie. */
const MAX_NEXT_CHARS = 1_000;

const Pending = z.object({
  state: z.string(),
  nonce: z.string(),
  verifier: z.string(),
  next: z.string(),
  offline: z.boolean(),
});

/** Single sign-on. What is pending stays with the browser, so any machine may get the callback. */
export function oidcApp(context: ApiContext): Hono {
  const { oidc, store, publicUrl, logger } = context;
  const app = new Hono();
  if (!oidc) return app.get(`${OIDC_PATH}/*`, (c) => failSignIn(c, "sso_failed"));

  const failed = (c: Context, error: unknown, next?: string): Response => {
    logger.warn({ reason: redact(reasonOf(error), [oidc.clientSecret]) }, "single sign-on failed");
    return failSignIn(c, "sso_failed", next);
  };

  const begin = async (c: Context, next: string, offline: boolean): Promise<Response> => {
    try {
      const hasConsent = cookiesOf(context, c).open("consent") !== undefined;
      const { url, challenge } = await oidc.begin({ offline, hasConsent });
      cookiesOf(context, c).seal("oidc", { ...challenge, next, offline });
      return c.redirect(url, 303);
    } catch (error) {
      return failed(c, error, next);
    }
  };

  app.get(OIDC_PATH, (c) => begin(c, onThisSite(publicUrl, c.req.query("next")), true));

  app.get(`${OIDC_PATH}/callback`, async (c) => {
    const cookies = cookiesOf(context, c);
    const pending = Pending.safeParse(cookies.open("oidc")).data;
    if (!pending) return failed(c, "the browser began no sign-in at the public address, or took too long");
    let identity: Identity;
    try {
      identity = await oidc.finish(new URL(c.req.url).search, pending);
    } catch (error) {
      if (pending.offline && refusesOfflineAccess(error)) return begin(c, pending.next, false);
      return failed(c, error, pending.next);
    }

    const outcome = await store.transact(async (tx) => {
      const admission = await admitIdentity(tx, identity, oidc.domains);
      if (admission.kind === "refused") return admission;
      const { kind, user } = admission;
      const entry = { by: user, subject: user.name };
      if (kind === "joined") await recordAudit(tx, { ...entry, action: "user.joined" });
      if (kind === "bound") await recordAudit(tx, { ...entry, action: "user.changed", fields: ["usesOidc"] });
      const { refreshToken } = identity;
      await confirmAccount(tx, user.id, refreshToken ? { issuer: oidc.issuer, refreshToken } : undefined);
      const hasGrant = (await getUserRow(tx, user.id)).oidc_grant !== null;
      return { kind, hasGrant, session: await startSession(tx, user.id) };
    });
    if (outcome.kind === "refused") {
      const { subject, verifiedEmail: email } = identity;
      logger.warn({ why: outcome.why, subject, email }, "single sign-on refused");
      return failSignIn(c, outcome.why, pending.next);
    }
    cookies.set("session", outcome.session);
    cookies.clear("oidc");
    // Some providers replace a refresh token that has ended only when they ask for consent again.
    if (cookies.open("consent") && !outcome.hasGrant) cookies.clear("consent");
    else cookies.seal("consent", outcome.hasGrant);
    return c.redirect(pending.next, 303);
  });
  return app;
}

/** A whole address, since a path such as `/.//host` would itself be read as another site. */
function onThisSite(publicUrl: string, next = "/"): string {
  const url = URL.canParse(next, publicUrl) ? new URL(next, publicUrl).href : "";
  return url.startsWith(`${publicUrl}/`) && url.length <= MAX_NEXT_CHARS ? url : `${publicUrl}/`;
}
