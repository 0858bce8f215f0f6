import { generateKeyPairSync } from "node:crypto";
import type { RequestListener } from "node:http";
import Provider from "oidc-provider";
import { listenOnLoopback } from "./loopback.ts";

const CLIENT = {
  client_id: "1234-ridealong.apps.example",
  client_secret: "oidc-secret_for-tests-0123456789",
};
const MONTH_SECONDS = 30 * 86_400;
const SIGN_IN_PAGE = `<!doctype html><html lang="en"><title>Provider</title>
<form><input name="subject" aria-label="Account"><button>Continue</button></form>`;

interface ProviderOptions {
  /** By default they are only at the userinfo endpoint, as the standard has it. */
  claimsInIdToken?: boolean;
  clientAuth?: "client_secret_basic" | "client_secret_post" | "none";
  /** Lists both ways to send a secret, though the client may use only `clientAuth`. */
  listsBoth?: boolean;
  /** Takes Basic credentials as they come, without decoding them, as Google does. */
  takesBasicLiterally?: boolean;
  /** Whether the client gets refresh tokens, each good once, or is turned away for asking. */
  offline?: "granted" | "refused";
}

/**
 * A real OpenID provider on loopback, which stops with the test. `accounts` holds each subject's claims, and may
 * be changed later. Start Ridealong with `env`, and then `allow` its address; until then the provider is down.
 */
export async function startOidcProvider(
  accounts: Record<string, object>,
  {
    claimsInIdToken = false,
    clientAuth = "client_secret_basic",
    listsBoth,
    takesBasicLiterally,
    offline,
  }: ProviderOptions = {},
) {
  let handle: RequestListener | undefined;
  const state = { isDown: false };
  const { url: issuer } = await listenOnLoopback((request, response) =>
    handle && !state.isDown ? handle(request, response) : response.writeHead(503).end(),
  );

  /** The library itself lets a client send its secret either way. */
  function isAllowed(authorization: string | undefined) {
    if (clientAuth !== "client_secret_basic") return authorization === undefined;
    const literal = `Basic ${btoa(`${CLIENT.client_id}:${CLIENT.client_secret}`)}`;
    return takesBasicLiterally ? authorization === literal : authorization !== undefined;
  }

  function allow(publicUrl: string) {
    const key = generateKeyPairSync("rsa", { modulusLength: 2048 }).privateKey.export({ format: "jwk" });
    const redirect_uris = [`${publicUrl}/login/oidc/callback`];
    const provider = new Provider(issuer, {
      clients: [
        {
          ...CLIENT,
          redirect_uris,
          token_endpoint_auth_method: clientAuth,
          grant_types: offline ? ["authorization_code", "refresh_token"] : ["authorization_code"],
          ...(offline === "refused" && { scope: "openid email profile" }),
        },
      ],
      rotateRefreshToken: true,
      clientAuthMethods: listsBoth ? ["client_secret_basic", "client_secret_post"] : [clientAuth],
      jwks: { keys: [key] },
      cookies: { keys: ["cookie-key-for-tests"] },
      pkce: { required: () => true },
      claims: { email: ["email", "email_verified"], profile: ["name"] },
      conformIdTokenClaims: !claimsInIdToken,
      features: { devInteractions: { enabled: false }, userinfo: { enabled: !claimsInIdToken } },
      ttl: {
        AccessToken: 600,
        Grant: MONTH_SECONDS,
        RefreshToken: MONTH_SECONDS,
        IdToken: 600,
        Interaction: 600,
        Session: 600,
      },
      findAccount: (_context, sub) =>
        accounts[sub] && { accountId: sub, claims: () => ({ ...accounts[sub], sub }) },
    });
    const protocol = provider.callback();

    handle = async (request, response) => {
      const { pathname, searchParams } = new URL(request.url ?? "", issuer);
      if (pathname === "/token" && !isAllowed(request.headers.authorization))
        return response
          .writeHead(401, { "content-type": "application/json" })
          .end('{"error":"invalid_client"}');
      if (!pathname.startsWith("/interaction/")) return protocol(request, response);
      const accountId = searchParams.get("subject");
      if (accountId === null) return response.setHeader("content-type", "text/html").end(SIGN_IN_PAGE);
      if (!accounts[accountId]) {
        return provider.interactionFinished(request, response, { error: "access_denied" });
      }
      const grant = new provider.Grant({ accountId, clientId: CLIENT.client_id });
      grant.addOIDCScope("openid email profile offline_access");
      const consent = { grantId: await grant.save() };
      return provider.interactionFinished(request, response, { login: { accountId }, consent });
    };
  }

  const env: Record<string, string> = {
    RIDEALONG_OIDC_ISSUER: issuer,
    RIDEALONG_OIDC_CLIENT_ID: CLIENT.client_id,
    RIDEALONG_OIDC_CLIENT_SECRET: clientAuth === "none" ? "" : CLIENT.client_secret,
  };
  return { issuer, env, allow, state };
}
