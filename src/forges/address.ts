import type { ForgeKind } from "../protocol/forges.ts";
import { forgeOfHost, HOST_ALIASES, KNOWN_HOSTS } from "../protocol/host.ts";
import { Problem } from "../protocol/problem.ts";
import { say } from "./messages.ts";

export type HostedKind = Exclude<ForgeKind, "git">;

/** Where a repository is found in its forge's API. */
export interface Address {
  /** Without a trailing slash. */
  apiUrl: string;
  /** `owner/name`, or on GitLab `group/subgroup/name`. */
  path: string;
}

type Remote =
  | { transport: "http" | "ssh"; host: string; origin: string; segments: string[] }
  | { transport: "local"; segments: string[] };

const API_SUFFIX = { gitea: "/api/v1", gitlab: "/api/v4" } as const;
const SCP_LIKE = /^(?:[^@/]+@)?(?<host>\[[^\]]+\]|[^:/\\]{2,}):(?!\/\/)(?<path>.*)$/;
const PATH_SEGMENT = /^(?!\.{1,2}$|-$)[\w.+-]+$/;

export function forgeAt(url: string): HostedKind | undefined {
  const remote = parseRemote(url);
  if (remote.transport === "local") return undefined;
  return forgeOfHost(remote.host);
}

/** Neither address is repeated in a message, since a pasted one may hold a password. */
export function locate(
  kind: HostedKind,
  url: string,
  givenApiUrl: string | undefined,
  path?: string,
): Address {
  const remote = parseRemote(url);
  const apiUrl = givenApiUrl ? completeApiUrl(kind, givenApiUrl) : defaultApiUrl(kind, remote);
  const segments = repositorySegments(kind, remote, apiUrl, path);
  if (segments.length < 2 || !segments.every((segment) => PATH_SEGMENT.test(segment))) {
    throw new Problem("invalid", say("forge.address.no_owner"));
  }
  return { apiUrl, path: segments.join("/") };
}

function parseRemote(address: string): Remote {
  const scp = SCP_LIKE.exec(address.trim())?.groups;
  const url = URL.parse(scp ? `ssh://${scp.host}/${scp.path}` : address.trim());
  const segments = (url?.pathname ?? address.trim())
    .replace(/(\/?\.git)?\/*$/, "")
    .split(/[/\\]/)
    .filter(Boolean);
  if (!url?.hostname) return { transport: "local", segments };

  const alias = HOST_ALIASES.get(url.hostname.toLowerCase());
  const host = alias ?? url.hostname.toLowerCase();
  const transport = isHttp(url) ? "http" : "ssh";
  const keepsOrigin = transport === "http" && !alias && !KNOWN_HOSTS.has(host);
  return { transport, host, origin: keepsOrigin ? url.origin : `https://${host}`, segments };
}

function completeApiUrl(kind: HostedKind, given: string): string {
  const url = URL.parse(given.trim());
  if (!url || !isHttp(url) || url.username || url.password || url.search || url.hash) {
    throw new Problem("invalid", say("forge.address.invalid_api"));
  }
  const base = url.origin + url.pathname.replace(/\/+$/, "");
  if (kind === "github") return base;
  if (kind === "bitbucket") return base === url.origin ? `${base}/2.0` : base;
  return base.endsWith(API_SUFFIX[kind]) ? base : base + API_SUFFIX[kind];
}

function defaultApiUrl(kind: HostedKind, remote: Remote): string {
  if (remote.transport === "local" || !URL.canParse(remote.origin)) {
    throw new Problem("invalid", say("forge.address.no_host"));
  }
  switch (kind) {
    case "github":
      return remote.host === "github.com" || remote.host.endsWith(".ghe.com")
        ? `https://api.${remote.host}`
        : `${remote.origin}/api/v3`;
    case "gitlab":
      return remote.origin + API_SUFFIX.gitlab;
    case "gitea": {
      const subPath = remote.transport === "http" ? remote.segments.slice(0, -2) : [];
      return [remote.origin, ...subPath].join("/") + API_SUFFIX.gitea;
    }
    case "bitbucket":
      if (remote.host === "bitbucket.org") return "https://api.bitbucket.org/2.0";
      throw new Problem("invalid", say("forge.address.not_bitbucket_cloud", { host: remote.host }));
  }
}

function repositorySegments(kind: HostedKind, remote: Remote, apiUrl: string, path?: string): string[] {
  const { segments } = remote;
  if (remote.transport === "local") return path?.split("/") ?? segments.slice(-2);
  if (kind !== "gitlab") {
    // A public forge has no sub-path, so anything longer is the address of a page.
    return KNOWN_HOSTS.has(remote.host) && segments.length > 2 ? [] : segments.slice(-2);
  }
  if (path && !KNOWN_HOSTS.has(remote.host)) return path.split("/");
  // Otherwise only the API address can tell GitLab's own sub-path from a group.
  const subPath = new URL(apiUrl).pathname.slice(0, -API_SUFFIX.gitlab.length).split("/").filter(Boolean);
  const underSubPath = remote.transport === "http" && subPath.every((part, at) => part === segments[at]);
  return underSubPath ? segments.slice(subPath.length) : segments;
}

function isHttp(url: URL): boolean {
  return url.protocol === "http:" || url.protocol === "https:";
}
