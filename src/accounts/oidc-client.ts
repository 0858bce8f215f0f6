import * as oidc from "openid-client";
import { outboundFetch } from "../net/fetch.ts";
import type { OidcSettings } from "./oidc-settings.ts";

const DEADLINE_SECONDS = 10;
const REDISCOVER_MS = 3_600_000;

/** What ties the provider's answer to the browser that asked. */
interface Challenge {
  state: string;
  nonce: string;
  verifier: string;
}

/** What the provider says of a person. */
export interface Identity {
  issuer: string;
  subject: string;
  verifiedEmail?: string;
  name?: string;
}

interface OidcClient {
  begin(): Promise<{ url: string; challenge: Challenge }>;
  /** Takes the query that the provider sent the browser back with. */
  finish(query: string, challenge: Challenge): Promise<Identity>;
}

/** It asks the provider nothing until someone signs in, so the server starts while the provider is down. */
export function createOidcClient(settings: OidcSettings, redirectUri: string): OidcClient {
  let known: { configuration: Promise<oidc.Configuration>; at: number } | undefined;

  function configured(): Promise<oidc.Configuration> {
    if (!known || known.at < Date.now() - REDISCOVER_MS) {
      const configuration = discover(settings).catch((error: unknown) => {
        known = undefined;
        throw error;
      });
      known = { configuration, at: Date.now() };
    }
    return known.configuration;
  }

  return {
    async begin() {
      const challenge = {
        state: oidc.randomState(),
        nonce: oidc.randomNonce(),
        verifier: oidc.randomPKCECodeVerifier(),
      };
      const url = oidc.buildAuthorizationUrl(await configured(), {
        redirect_uri: redirectUri,
        scope: "openid email profile",
        state: challenge.state,
        nonce: challenge.nonce,
        code_challenge: await oidc.calculatePKCECodeChallenge(challenge.verifier),
        code_challenge_method: "S256",
      });
      return { url: url.href, challenge };
    },

    async finish(query, { state, nonce, verifier }) {
      const configuration = await configured();
      const tokens = await oidc.authorizationCodeGrant(configuration, new URL(redirectUri + query), {
        expectedState: state,
        expectedNonce: nonce,
        pkceCodeVerifier: verifier,
      });
      const idToken = tokens.claims();
      if (!idToken) throw new Error("the provider sent no ID token");
      // An email and the word that it is verified must come from the same place.
      const claims =
        verifiedEmailIn(idToken) || !configuration.serverMetadata().userinfo_endpoint
          ? idToken
          : await oidc.fetchUserInfo(configuration, tokens.access_token, idToken.sub);
      return {
        issuer: idToken.iss,
        subject: idToken.sub,
        verifiedEmail: verifiedEmailIn(claims),
        name: [claims.name, idToken.name].find((name) => typeof name === "string"),
      };
    },
  };
}

function discover({ issuer, clientId, clientSecret }: OidcSettings): Promise<oidc.Configuration> {
  const url = new URL(issuer);
  return oidc.discovery(url, clientId, undefined, clientSecret ? withSecret(clientSecret) : oidc.None(), {
    // These two hold for every later request as well.
    [oidc.customFetch]: (address, init) => outboundFetch(address, init as RequestInit),
    timeout: DEADLINE_SECONDS,
    execute: url.protocol === "http:" ? [oidc.allowInsecureRequests] : [],
  });
}

/** Basic is the standard's default, and what a provider that lists no methods takes. */
function withSecret(secret: string): oidc.ClientAuth {
  return (server, ...request) => {
    const takesBasic = server.token_endpoint_auth_methods_supported?.includes("client_secret_basic") ?? true;
    return (takesBasic ? oidc.ClientSecretBasic : oidc.ClientSecretPost)(secret)(server, ...request);
  };
}

/** Some providers send the flag as text. Microsoft Entra has its own, for a domain that the tenant has proved. */
function verifiedEmailIn({ email, email_verified, xms_edov }: Record<string, unknown>): string | undefined {
  const isVerified = String(email_verified ?? xms_edov) === "true";
  return isVerified && typeof email === "string" ? email : undefined;
}
