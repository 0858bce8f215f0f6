import { outboundFetch } from "../net/fetch.ts";
import type { ProviderKind } from "../protocol/models.ts";
import { Problem } from "../protocol/problem.ts";
import { connectionFailure, responseFailure } from "./failures.ts";
import { beginningOf } from "./limits.ts";
import { say } from "./messages.ts";
import type { Endpoint, ModelConfig } from "./model.ts";

const HOSTED: Partial<Record<ProviderKind, string>> = {
  anthropic: "https://api.anthropic.com/v1",
  openai: "https://api.openai.com/v1",
  google: "https://generativelanguage.googleapis.com/v1beta",
};

const LONGEST_JSON = 16 * 1024 * 1024;

export type EndpointConfig = Pick<ModelConfig, "kind" | "baseUrl" | "apiKey" | "headers">;

export function endpointOf(config: EndpointConfig): Endpoint {
  const { kind, headers } = config;
  if (kind === "scripted") throw new Error("The scripted model has no endpoint.");
  const baseUrl = addressOf(config);
  const apiKey = config.apiKey?.trim() ?? "";
  if (!isPlainWebAddress(baseUrl)) throw new Problem("invalid", say("model.bad_base_url"));
  if (!apiKey && isHosted({ kind, baseUrl })) throw new Problem("invalid", say("model.no_key"));
  if (/[^ -~]/.test(apiKey)) throw new Problem("invalid", say("model.malformed_key"));
  return { kind, baseUrl, apiKey, headers };
}

/** The maker's own service, as against a gateway or a local server that speaks its format. */
export function isHosted({ kind, baseUrl }: Pick<Endpoint, "kind" | "baseUrl">): boolean {
  return baseUrl === HOSTED[kind];
}

/** Where a provider's key and headers go. */
export function addressOf({ kind, baseUrl }: EndpointConfig): string {
  return (baseUrl?.trim() || HOSTED[kind] || "").replace(/\/+$/, "");
}

function isPlainWebAddress(address: string): boolean {
  if (!/^https?:\/\//i.test(address) || !URL.canParse(address)) return false;
  const { username, password, search, hash } = new URL(address);
  return !(username || password || search || hash);
}

/** The provider's own headers take the place of ours, except that its betas join those that a request needs. */
export function withOwnHeaders({ headers = {} }: Endpoint, ours: RequestInit["headers"]): Headers {
  const all = new Headers(ours);
  for (const [name, value] of Object.entries(headers)) {
    if (name.toLowerCase() === "anthropic-beta") all.append(name, value);
    else all.set(name, value);
  }
  return all;
}

/** Redirects are not followed, since the key would go along. */
export async function getJson(endpoint: Endpoint, url: string, signal: AbortSignal): Promise<unknown> {
  const headers = [...withOwnHeaders(endpoint, keyHeaders(endpoint))];
  const response = await outboundFetch(url, { headers, signal, redirect: "manual" }).catch(
    (error: unknown) => {
      signal.throwIfAborted();
      throw connectionFailure(endpoint, error);
    },
  );
  if (!response.ok) throw await responseFailure(endpoint, response);
  return JSON.parse(await beginningOf(response.body, LONGEST_JSON));
}

export function keyHeaders({ kind, apiKey }: Endpoint): Record<string, string> {
  if (kind === "anthropic") return { "x-api-key": apiKey, "anthropic-version": "2023-06-01" };
  if (kind === "google") return { "x-goog-api-key": apiKey };
  return apiKey ? { authorization: `Bearer ${apiKey}` } : {};
}
