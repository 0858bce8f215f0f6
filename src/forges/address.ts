import { forgeOfHost, publicHost } from "../protocol/forge-facts.ts";
import type { ForgeKind } from "../protocol/forges.ts";
import { Problem } from "../protocol/problem.ts";
import type { Kind, Remote } from "./dialect.ts";
import { type HostedKind, KINDS } from "./kinds.ts";
import { say } from "./messages.ts";
import type { Address } from "./service.ts";

const SCP_LIKE = /^(?:[^@/]+@)?(?<host>\[[^\]]+\]|[^:/\\]{2,}):(?!\/\/)(?<path>.*)$/;
const PATH_SEGMENT = /^(?!\.{1,2}$|-$)[\w.+-]+$/;

/** Knows the public forges only: a self-hosted one has to be named. */
export function detectForge(url: string): ForgeKind {
  const { remote } = parseAddress(url);
  return (remote && forgeOfHost(remote.host)) ?? "git";
}

/** Neither address is repeated in a message, since a pasted one may hold a password. */
export function locate(
  name: HostedKind,
  url: string,
  givenApiUrl: string | undefined,
  path?: string,
): Address {
  const kind = KINDS[name];
  const { remote, segments: all } = parseAddress(url);
  const apiUrl = givenApiUrl ? completeApiUrl(kind, givenApiUrl) : defaultApiUrl(kind, remote);
  const segments = remote
    ? (kind.repositoryPath ?? ownerAndName)(remote, apiUrl, path)
    : (path?.split("/") ?? all.slice(-2));
  if (segments.length < 2 || !segments.every((segment) => PATH_SEGMENT.test(segment))) {
    throw new Problem("invalid", say("forge.address.no_owner"));
  }
  return { apiUrl, path: segments.join("/") };
}

/** A local path has no `remote`. */
function parseAddress(address: string): { segments: string[]; remote?: Remote } {
  const scp = SCP_LIKE.exec(address.trim())?.groups;
  const url = URL.parse(scp ? `ssh://${scp.host}/${scp.path}` : address.trim());
  const segments = (url?.pathname ?? address.trim())
    .replace(/(\/?\.git)?\/*$/, "")
    .split(/[/\\]/)
    .filter(Boolean);
  if (!url?.hostname) return { segments };

  const known = publicHost(url.hostname.toLowerCase());
  const host = known ?? url.hostname.toLowerCase();
  const origin = isHttp(url) && !known ? url.origin : `https://${host}`;
  return { segments, remote: { isHttp: isHttp(url), isPublic: Boolean(known), host, origin, segments } };
}

function completeApiUrl(kind: Kind, given: string): string {
  const url = URL.parse(given.trim());
  if (!url || !isHttp(url) || url.username || url.password || url.search || url.hash) {
    throw new Problem("invalid", say("forge.address.invalid_api"));
  }
  const base = url.origin + url.pathname.replace(/\/+$/, "");
  return kind.completeApiUrl?.(base) ?? base;
}

function defaultApiUrl(kind: Kind, remote: Remote | undefined): string {
  if (!remote || !URL.canParse(remote.origin)) throw new Problem("invalid", say("forge.address.no_host"));
  return kind.apiUrl(remote);
}

function ownerAndName({ isPublic, segments }: Remote): string[] {
  // A public forge has no sub-path, so anything longer is the address of a page.
  return isPublic && segments.length > 2 ? [] : segments.slice(-2);
}

function isHttp(url: URL): boolean {
  return url.protocol === "http:" || url.protocol === "https:";
}
