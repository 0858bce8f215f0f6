import { type Context, Hono } from "hono";
import { z } from "zod";
import { recordAudit } from "../../accounts/audit.ts";
import { startSession } from "../../accounts/credentials.ts";
import { createOidcClient, type Identity } from "../../accounts/oidc-client.ts";
import { admitIdentity } from "../../accounts/oidc-people.ts";
import { redact } from "../../net/redact.ts";
import { messageOf } from "../../protocol/problem.ts";
import type { ApiContext } from "../context.ts";
import { cookiesOf } from "./cookies.ts";
import { failSignIn } from "./sign-in.ts";

const START = "/login/oidc";
const CALLBACK = `${START}/callback`;
/** It has to fit in a cookie. */
const MAX_NEXT_CHARS = 1_000;

const Pending = z.object({ state: z.string(), nonce: z.string(), verifier: z.string(), next: z.string() });

/** Single sign-on. What is pending stays with the browser, so any machine may get the callback. */
export function oidcApp(context: ApiContext): Hono {
  const { oidc, store, publicUrl, logger } = context;
  const app = new Hono();
  if (!oidc) return app.get(`${START}/*`, (c) => failSignIn(c, "sso_failed"));
  const client = createOidcClient(oidc, publicUrl + CALLBACK);

  const failed = (c: Context, error: unknown, next?: string): Response => {
    logger.warn({ reason: redact(reasonOf(error), [oidc.clientSecret]) }, "single sign-on failed");
    return failSignIn(c, "sso_failed", next);
  };

  app.get(START, async (c) => {
    const next = onThisSite(publicUrl, c.req.query("next"));
    try {
      const { url, challenge } = await client.begin();
      cookiesOf(context, c).seal("oidc", { ...challenge, next });
      return c.redirect(url, 303);
    } catch (error) {
      return failed(c, error, next);
    }
  });

  app.get(CALLBACK, async (c) => {
    const cookies = cookiesOf(context, c);
    const pending = Pending.safeParse(cookies.open("oidc")).data;
    if (!pending) return failed(c, "the browser began no sign-in at the public address, or took too long");
    let identity: Identity;
    try {
      identity = await client.finish(new URL(c.req.url).search, pending);
    } catch (error) {
      return failed(c, error, pending.next);
    }

    const outcome = await store.transact(async (tx) => {
      const admission = await admitIdentity(tx, identity, oidc.domains);
      if (admission.kind === "refused") return admission;
      const { kind, user } = admission;
      const entry = { by: user, subject: user.name };
      if (kind === "joined") await recordAudit(tx, { ...entry, action: "user.joined" });
      if (kind === "bound") await recordAudit(tx, { ...entry, action: "user.changed", fields: ["usesOidc"] });
      return { kind, session: await startSession(tx, user.id) };
    });
    if (outcome.kind === "refused") {
      const { subject, verifiedEmail: email } = identity;
      logger.warn({ why: outcome.why, subject, email }, "single sign-on refused");
      return failSignIn(c, outcome.why, pending.next);
    }
    cookies.set("session", outcome.session);
    cookies.clear("oidc");
    return c.redirect(pending.next, 303);
  });
  return app;
}

/** A whole address, since a path such as `/.//host` would itself be read as another site. */
function onThisSite(publicUrl: string, next = "/"): string {
  const url = URL.canParse(next, publicUrl) ? new URL(next, publicUrl).href : "";
  return url.startsWith(`${publicUrl}/`) && url.length <= MAX_NEXT_CHARS ? url : `${publicUrl}/`;
}

/** Messages only: the library's errors also carry the provider's reply, which may hold tokens. */
function reasonOf(error: unknown): string {
  if (!(error instanceof Error)) return messageOf(error);
  const code = "error" in error ? ` (${String(error.error)})` : "";
  return error.message + code + (error.cause instanceof Error ? `: ${reasonOf(error.cause)}` : "");
}
