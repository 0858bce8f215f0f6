import * as oidc from "openid-client";
import { outboundFetch } from "../net/fetch.ts";
import { limited, replyMeter } from "../net/limited.ts";
import { isObject } from "../protocol/json.ts";
import { messageOf } from "../protocol/problem.ts";

const SCOPES = "openid email profile";
export const DEADLINE_SECONDS = 10;
const REPLY_MEGABYTES = 1;
/** The standard's own limit. */
const SUBJECT_CHARS = 255;
const REDISCOVER_MS = 3_600_000;

export interface OidcSettings {
  issuer: string;
  clientId: string;
  clientSecret?: string;
  /** What the sign-in button calls the provider. */
  name: string;
  /** People with a verified email in these domains need no invitation. */
  domains: readonly string[];
}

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
  /** Lets the provider be asked about them later. */
  refreshToken?: string;
}

export const OIDC_PATH = "/login/oidc";

export interface OidcClient extends OidcSettings {
  /** `offline` asks for a refresh token that outlasts the person's session at the provider. */
  begin(options: { offline: boolean; hasConsent: boolean }): Promise<{ url: string; challenge: Challenge }>;
  /** Takes the query that the provider sent the browser back with. */
  finish(query: string, challenge: Challenge): Promise<Identity>;
  /** Gives the token to ask with next time, or nothing if the provider refuses this one. Any other failure rejects. */
  refresh(refreshToken: string): Promise<string | undefined>;
}

/** It asks the provider nothing until someone signs in, so the server starts while the provider is down. */
export function createOidcClient(settings: OidcSettings, publicUrl: string): OidcClient {
  const redirectUri = `${publicUrl}${OIDC_PATH}/callback`;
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
    ...settings,

    async begin({ offline, hasConsent }) {
      const configuration = await configured();
      const challenge = {
        state: oidc.randomState(),
        nonce: oidc.randomNonce(),
        verifier: oidc.randomPKCECodeVerifier(),
      };
      const url = oidc.buildAuthorizationUrl(configuration, {
        redirect_uri: redirectUri,
        scope: SCOPES,
        ...(offline && offlineAccess(configuration.serverMetadata(), hasConsent)),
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
      if (idToken.sub.length > SUBJECT_CHARS)
        throw new Error(`the provider's id for this person is over ${SUBJECT_CHARS} characters`);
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
        refreshToken: tokens.refresh_token,
      };
    },

    async refresh(refreshToken) {
      try {
        return (await oidc.refreshTokenGrant(await configured(), refreshToken)).refresh_token ?? refreshToken;
      } catch (error) {
        if (error instanceof oidc.ResponseBodyError && error.error === "invalid_grant") return undefined;
        throw error;
      }
    },
  };
}

function offlineAccess(provider: oidc.ServerMetadata, hasConsent: boolean): Record<string, string> {
  // The standard wants the prompt. Microsoft Entra does not, and with it turns away people who may not give consent.
  const prompt = !hasConsent && !provider.cloud_instance_name && { prompt: "consent" };
  if (provider.issuer === "https://accounts.google.com") return { access_type: "offline", ...prompt };
  return provider.scopes_supported?.includes("offline_access")
    ? { scope: `${SCOPES} offline_access`, ...prompt }
    : {};
}

/** Whether a sign-in may have failed only for asking for offline access, which a client or a person can be denied. */
export function refusesOfflineAccess(error: unknown): boolean {
  const isRefusal =
    error instanceof oidc.AuthorizationResponseError || error instanceof oidc.ResponseBodyError;
  return isRefusal && ["invalid_scope", "not_allowed"].includes(error.error);
}

/** Messages only: the library's errors also carry the provider's reply, which may hold tokens. */
export function reasonOf(error: unknown): string {
  if (!(error instanceof Error)) return messageOf(error);
  const code = "error" in error ? ` (${String(error.error)})` : "";
  return error.message + code + (error.cause instanceof Error ? `: ${reasonOf(error.cause)}` : "");
}

async function discover(settings: OidcSettings): Promise<oidc.Configuration> {
  const url = new URL(settings.issuer);
  const configuration = await oidc.discovery(url, settings.clientId, undefined, oidc.None(), {
    // These hold for every later request as well.
    [oidc.customFetch]: ask,
    timeout: DEADLINE_SECONDS,
    execute: url.protocol === "http:" ? [oidc.allowInsecureRequests] : [],
  });
  // Basic is the standard's default, and what a provider that lists no methods takes.
  const methods = configuration.serverMetadata().token_endpoint_auth_methods_supported ?? [
    "client_secret_basic",
  ];
  configuration[oidc.customFetch] = (address, init) =>
    init.body instanceof URLSearchParams && settings.clientSecret
      ? askWithSecret(address, init, init.body, { ...settings, clientSecret: settings.clientSecret, methods })
      : ask(address, init);
  return configuration;
}

async function ask(address: string, init: oidc.CustomFetchOptions): Promise<Response> {
  return limited(
    await outboundFetch(address, init as RequestInit),
    replyMeter({ megabytes: REPLY_MEGABYTES }),
  );
}

/** A provider may list both ways to send the secret and hold each client to one, so the other follows a refusal. */
async function askWithSecret(
  address: string,
  init: oidc.CustomFetchOptions,
  form: URLSearchParams,
  { clientId, clientSecret, methods }: { clientId: string; clientSecret: string; methods: readonly string[] },
): Promise<Response> {
  if (methods.includes("client_secret_basic")) {
    // The library would also encode "-", "." and "_", which Google does not decode.
    const authorization = `Basic ${btoa([clientId, clientSecret].map(encodeURIComponent).join(":"))}`;
    const body = new URLSearchParams([...form].filter(([name]) => name !== "client_id"));
    const response = await ask(address, { ...init, body, headers: { ...init.headers, authorization } });
    if (!methods.includes("client_secret_post") || !(await refusesClient(response))) return response;
  }
  return ask(address, { ...init, body: new URLSearchParams([...form, ["client_secret", clientSecret]]) });
}

async function refusesClient(response: Response): Promise<boolean> {
  if (response.status !== 400) return response.status === 401;
  const reply: unknown = await response
    .clone()
    .json()
    .catch(() => undefined);
  return isObject(reply) && reply.error === "invalid_client";
}

/** Some providers send the flag as text. Microsoft Entra has its own, for a domain that the tenant has proved. */
function verifiedEmailIn({ email, email_verified, xms_edov }: Record<string, unknown>): string | undefined {
  const isVerified = String(email_verified ?? xms_edov) === "true";
  return isVerified && typeof email === "string" ? email : undefined;
}
