import type { ForgeKind } from "../../../src/protocol/forges.ts";
import { hostOf } from "../../../src/protocol/host.ts";
import type { Project, RepositoryInput } from "../../../src/protocol/settings.ts";
import { type Patch, secretPatch, textOrNull } from "../patch.ts";

export const FORGES = ["github", "gitlab", "bitbucket", "gitea", "git"] as const;

/** A repository as its form holds it. With no forge, the server tells it from the address. */
export interface RepositoryValues {
  url: string;
  forge: ForgeKind | "";
  apiUrl: string;
  token: string | null;
  baseBranch: string;
}

function isLocalPath(url: string): boolean {
  return /^([/~.\\]|[a-z]:[/\\]|file:)/i.test(url.trim());
}

/** A folder on the server has no forge and needs no token. */
export function hasRemoteSettings({ url, forge }: RepositoryValues): boolean {
  return !isLocalPath(url) || (forge !== "" && forge !== "git");
}

export function valuesOf(repository: Project["repository"]): RepositoryValues {
  const { url = "", forge = "", apiUrl = "", baseBranch = "" } = repository ?? {};
  // Plain git was only implied by the path, so it must not stick to a URL typed in its place.
  return { url, forge: forge === "git" && isLocalPath(url) ? "" : forge, apiUrl, token: "", baseBranch };
}

/** The saved forge and API address belong to the saved host, so a token for another is never sent to them. */
export function withUrl(values: RepositoryValues, url: string, saved?: RepositoryValues): RepositoryValues {
  const isHome = (address: string): boolean => hostOf(address.trim()) === hostOf(saved?.url ?? "");
  if (!saved?.url || isHome(url) === isHome(values.url)) return { ...values, url };
  if (!isHome(url)) return { ...values, url, forge: "", apiUrl: "" };
  return { ...values, url, forge: values.forge || saved.forge, apiUrl: values.apiUrl || saved.apiUrl };
}

export function patchOf(values: RepositoryValues): Patch<RepositoryInput> {
  const remote = hasRemoteSettings(values)
    ? { forge: values.forge || null, apiUrl: textOrNull(values.apiUrl), token: secretPatch(values.token) }
    : { forge: null, apiUrl: null, token: null };
  return { url: values.url.trim(), baseBranch: textOrNull(values.baseBranch), ...remote };
}

/** The last part of the address, as `git clone` would name the folder. */
export function nameOf(url: string): string {
  const path = url.trim().replace(/[/\\]*(\.git)?[/\\]*$/, "");
  return path.split(/[/\\:]/).at(-1) ?? "";
}
