import { Problem } from "../protocol/problem.ts";
import { locate } from "./address.ts";
import type { Kind } from "./dialect.ts";
import type { Forge, ForgeConfig } from "./forge.ts";
import { say as sayOfApp } from "./github-app/messages.ts";
import { tokensOf } from "./github-app/tokens.ts";
import { hostedForge } from "./hosted.ts";
import { KINDS } from "./kinds.ts";
import { say } from "./messages.ts";
import { type Credentials, splitUser, type TokenSource } from "./service.ts";

/** Undefined for a plain git remote, which has no pull requests. Makes no request. */
export function connectForge(config: ForgeConfig): Forge | undefined {
  if (config.kind === "git") return undefined;
  const address = locate(config.kind, config.url, config.apiUrl, config.path);
  const connection = {
    ...address,
    ...apiCredentials(KINDS[config.kind], config.token?.trim()),
    tokens: appTokens(config),
    publicOnly: config.publicOnly,
  };
  return hostedForge(KINDS[config.kind].dialect(connection));
}

/** Throws a `Problem` when the forge could not be asked about this repository. Makes no request. */
export function assertForgeConfig(config: ForgeConfig): void {
  if (config.githubApp && config.kind !== "github")
    throw new Problem("invalid", sayOfApp("github_app.not_github"));
  if (config.githubApp && config.token) throw new Problem("invalid", sayOfApp("github_app.with_token"));
  connectForge(config);
}

export function appTokens({
  githubApp,
  url,
  apiUrl,
  path,
  publicOnly,
}: ForgeConfig): TokenSource | undefined {
  return githubApp && tokensOf(githubApp, { ...locate("github", url, apiUrl, path), publicOnly });
}

/** The user and password for git over HTTP. */
export function gitCredentials(config: ForgeConfig): { username: string; token: string } | undefined {
  const token = config.token?.trim();
  if (!token) return undefined;
  if (config.kind !== "git") return KINDS[config.kind].gitLogin(token);
  const { user = "git", secret } = splitUser(token);
  return { username: user, token: secret };
}

function apiCredentials(kind: Kind, token: string | undefined): Credentials {
  if (!token) return { authorization: undefined, secrets: [] };
  if (!/^[!-~]+$/.test(token)) {
    throw new Problem("invalid", say("forge.token_malformed"));
  }
  return kind.apiLogin?.(token) ?? { authorization: `Bearer ${token}`, secrets: [token] };
}
