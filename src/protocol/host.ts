import type { ForgeKind } from "./forges.ts";

/** The host and port of a repository's address, as a URL or in scp's style. */
export function hostOf(address: string): string | undefined {
  return /^(?:\w+:\/\/)?(?:[^@/]*@)?([^/:]*(?::\d+)?)/.exec(address)?.[1];
}

export const HOST_ALIASES = new Map([
  ["www.github.com", "github.com"],
  ["ssh.github.com", "github.com"],
  ["www.gitlab.com", "gitlab.com"],
  ["altssh.gitlab.com", "gitlab.com"],
  ["www.bitbucket.org", "bitbucket.org"],
  ["altssh.bitbucket.org", "bitbucket.org"],
]);

export const KNOWN_HOSTS = new Map<string, Exclude<ForgeKind, "git">>([
  ["github.com", "github"],
  ["gitlab.com", "gitlab"],
  ["bitbucket.org", "bitbucket"],
  ["gitea.com", "gitea"],
  ["codeberg.org", "gitea"],
]);

/** The forge that a host's name gives away. */
export function forgeOfHost(host: string): Exclude<ForgeKind, "git"> | undefined {
  const name = host.toLowerCase().replace(/:\d+$/, "");
  return name.endsWith(".ghe.com") ? "github" : KNOWN_HOSTS.get(HOST_ALIASES.get(name) ?? name);
}
