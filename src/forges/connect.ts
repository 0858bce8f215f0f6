import type { ForgeKind } from "../protocol/forges.ts";
import { Problem } from "../protocol/problem.ts";
import { forgeAt, locate } from "./address.ts";
import { bitbucket } from "./bitbucket.ts";
import type { Forge, ForgeConfig } from "./forge.ts";
import { gitea } from "./gitea.ts";
import { gitHub } from "./github.ts";
import { say as sayOfApp } from "./github-app/messages.ts";
import { tokensOf } from "./github-app/tokens.ts";
import { gitLab } from "./gitlab.ts";
import { hostedForge } from "./hosted.ts";
import { say } from "./messages.ts";
import type { Credentials, TokenSource } from "./service.ts";

const DIALECTS = { github: gitHub, gitlab: gitLab, bitbucket, gitea };

/** Undefined for a plain git remote, which has no pull requests. Makes no request. */
export function connectForge(config: ForgeConfig): Forge | undefined {
  if (config.kind === "git") return undefined;
  const address = locate(config.kind, config.url, config.apiUrl, config.path);
  const connection = {
    ...address,
    ...apiCredentials(config),
    tokens: appTokens(config),
    publicOnly: config.publicOnly,
  };
  return hostedForge(DIALECTS[config.kind](connection));
}

/** Throws a `Problem` when the forge could not be asked about this repository. Makes no request. */
export function assertForgeConfig(config: ForgeConfig): void {
  if (config.githubApp && config.kind !== "github")
    throw new Problem("invalid", sayOfApp("github_app.not_github"));
  if (config.githubApp && config.token) throw new Problem("invalid", sayOfApp("github_app.with_token"));
  connectForge(config);
}

/** Knows the public forges only: a self-hosted one has to be named. */
export function detectForge(url: string): ForgeKind {
  return forgeAt(url) ?? "git";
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
  const { user, secret } = splitUser(token);
  switch (config.kind) {
    case "github":
      return { username: "x-access-token", token };
    case "gitlab":
    case "gitea":
      return { username: "oauth2", token };
    case "bitbucket": {
      const isApiToken = user !== undefined || secret.startsWith("ATAT");
      return { username: isApiToken ? "x-bitbucket-api-token-auth" : "x-token-auth", token: secret };
    }
    case "git":
      return { username: user ?? "git", token: secret };
  }
}

function apiCredentials(config: ForgeConfig): Credentials {
  const token = config.token?.trim();
  if (!token) return { authorization: undefined, secrets: [] };
  if (!/^[!-~]+$/.test(token)) {
    throw new Problem("invalid", say("forge.token_malformed"));
  }
  const { user, secret } = splitUser(token);
  if (config.kind !== "bitbucket" || user === undefined) {
    return { authorization: `Bearer ${token}`, secrets: [token] };
  }
  const encoded = Buffer.from(token).toString("base64");
  return { authorization: `Basic ${encoded}`, secrets: [secret, encoded] };
}

function splitUser(token: string): { user?: string; secret: string } {
  const colon = token.indexOf(":");
  return colon < 0 ? { secret: token } : { user: token.slice(0, colon), secret: token.slice(colon + 1) };
}
