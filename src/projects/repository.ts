import { detectForge } from "../forges/address.ts";
import { appTokens, assertForgeConfig, connectForge, gitCredentials } from "../forges/connect.ts";
import type { Forge, ForgeConfig } from "../forges/forge.ts";
import { tidyKey } from "../forges/github-app/key.ts";
import { assertBranchName, parseRepositoryUrl } from "../git/address.ts";
import type { Remote } from "../git/types.ts";
import type { ForgeKind } from "../protocol/forges.ts";
import type { RepositoryInput } from "../protocol/settings.ts";

export interface Repository extends RepositoryInput {
  forge: ForgeKind;
  /** `owner/name`, for one that was opened by that name. */
  path?: string;
  /** No admin vouches for its addresses, so they must be public ones. */
  publicOnly?: true;
  /** Nobody chose plain git: the address only failed to name a forge. */
  forgeUnknown?: true;
}

/** Checks what can be checked without the network, and names the forge if the address gives it away. */
export function toRepository(input: RepositoryInput): Repository {
  const { url, kind } = parseRepositoryUrl(input.url);
  const githubApp = input.githubApp && {
    ...input.githubApp,
    privateKey: tidyKey(input.githubApp.privateKey),
  };
  const repository = { ...input, url, githubApp, forge: input.forge ?? detectForge(url) };
  if (input.baseBranch) assertBranchName(input.baseBranch);
  assertForgeConfig(configOf(repository));
  const isUnknown = !input.forge && repository.forge === "git" && kind !== "local";
  return isUnknown ? { ...repository, forgeUnknown: true } : repository;
}

export function remoteOf(repository: Repository): Remote {
  const { url, publicOnly } = repository;
  const config = configOf(repository);
  const tokens = appTokens(config);
  if (!tokens) return { url, credentials: gitCredentials(config), publicOnly };
  return {
    url,
    publicOnly,
    signIn: async (...asked) => gitCredentials({ ...config, token: await tokens(...asked) }),
  };
}

export function forgeOf(repository: Repository): Forge | undefined {
  return connectForge(configOf(repository));
}

export function agentBranch(prefix: string, runId: string): string {
  return `${prefix}agent-${runId.slice(0, 8)}`;
}

function configOf({ forge, url, path, apiUrl, token, githubApp, publicOnly }: Repository): ForgeConfig {
  return { kind: forge, url, path, apiUrl, token, githubApp, publicOnly };
}
