import type { Context } from "hono";
import { getCookie, setCookie } from "hono/cookie";
import { LIFETIME_SECONDS } from "../../accounts/credentials.ts";
import type { ApiContext } from "../context.ts";

const SECONDS = {
  session: LIFETIME_SECONDS.session,
  /** Names the email that last signed in with a password in this browser. */
  browser: 365 * 86_400,
  /** The provider has asked for consent in this browser. Holds whether that gave a refresh token. */
  consent: 365 * 86_400,
  /** A single sign-on that is under way. */
  oidc: 15 * 60,
};
type Purpose = keyof typeof SECONDS;

interface Cookies {
  get(purpose: Purpose): string | undefined;
  set(purpose: Purpose, value: string): void;
  clear(purpose: Purpose): void;
  /** Leaves a value with the browser, which cannot read or change it, and which any of our servers can open. */
  seal(purpose: Purpose, value: unknown): void;
  open(purpose: Purpose): unknown;
}

export function cookiesOf({ store: { vault }, publicUrl }: ApiContext, c: Context): Cookies {
  // The public address decides, since behind a proxy every request arrives as plain HTTP.
  const secure = publicUrl.startsWith("https:");
  // The prefix stops a sibling host from planting its own. Ports share cookies, so each installation has its name.
  const base = `${secure ? "__Host-" : ""}ridealong_${vault.fingerprint.slice(0, 8)}`;
  const nameOf = (purpose: Purpose): string => (purpose === "session" ? base : `${base}_${purpose}`);
  const get: Cookies["get"] = (purpose) => getCookie(c, nameOf(purpose));
  const set = (purpose: Purpose, value: string, maxAge = SECONDS[purpose]): void =>
    setCookie(c, nameOf(purpose), value, { path: "/", httpOnly: true, sameSite: "Lax", secure, maxAge });

  return {
    get,
    set,
    clear: (purpose) => set(purpose, "", 0),
    seal(purpose, value) {
      const until = Date.now() + SECONDS[purpose] * 1_000;
      set(purpose, vault.seal(JSON.stringify({ cookie: purpose, until, value })).toString("base64url"));
    },
    open(purpose) {
      try {
        const sealed = Buffer.from(get(purpose) ?? "", "base64url");
        const { cookie, until, value } = JSON.parse(vault.open(sealed).toString());
        return cookie === purpose && until > Date.now() ? value : undefined;
      } catch {
        return undefined;
      }
    },
  };
}
