import { forgeOfHost, hostOf } from "../../../src/protocol/forge-facts.ts";
import type { ForgeKind } from "../../../src/protocol/forges.ts";
import type { Project, RepositoryInput } from "../../../src/protocol/settings.ts";
import { type Patch, secretPatch, textOrNull } from "../patch.ts";

/** A repository as its form holds it. With no forge, the server tells it from the address. */
export interface RepositoryValues {
  url: string;
  forge: ForgeKind | "";
  apiUrl: string;
  signIn: "token" | "app";
  token: string | null;
  appId: string;
  /** Empty keeps what is stored. */
  privateKey: string;
  baseBranch: string;
}

function isLocalPath(url: string): boolean {
  return /^([/~.\\]|[a-z]:[/\\]|file:)/i.test(url.trim());
}

/** A folder on the server has no forge and needs no token. */
export function hasRemoteSettings({ url, forge }: RepositoryValues): boolean {
  return !isLocalPath(url) || (forge !== "" && forge !== "git");
}

export function isOnGitHub({ url, forge }: RepositoryValues): boolean {
  return forge === "github" || (forge === "" && /(^|[@/.])(github|ghe)\.com[:/]/i.test(url));
}

/** The address names a server that could be any forge, and none is chosen. */
export function isForgeUnknown({ url, forge }: RepositoryValues): boolean {
  const host = hostOf(url.trim());
  return forge === "" && !isLocalPath(url) && Boolean(host) && !forgeOfHost(host ?? "");
}

export function usesApp(values: RepositoryValues): boolean {
  return values.signIn === "app" && isOnGitHub(values);
}

export function valuesOf(repository: Project["repository"]): RepositoryValues {
  const { url = "", forge = "", apiUrl = "", baseBranch = "", githubApp, forgeUnknown } = repository ?? {};
  // Plain git was only implied by the path, so it must not stick to a URL typed in its place.
  return {
    url,
    forge: forgeUnknown || (forge === "git" && isLocalPath(url)) ? "" : forge,
    apiUrl,
    signIn: githubApp ? "app" : "token",
    token: "",
    appId: githubApp?.appId ?? "",
    privateKey: "",
    baseBranch,
  };
}

/** The saved forge and API address belong to the saved host, so a token for another is never sent to them. */
export function withUrl(values: RepositoryValues, url: string, saved?: RepositoryValues): RepositoryValues {
  const isHome = (address: string): boolean => hostOf(address.trim()) === hostOf(saved?.url ?? "");
  if (!saved?.url || isHome(url) === isHome(values.url)) return { ...values, url };
  if (!isHome(url)) return { ...values, url, forge: "", apiUrl: "" };
  return { ...values, url, forge: values.forge || saved.forge, apiUrl: values.apiUrl || saved.apiUrl };
}

export function patchOf(values: RepositoryValues): Patch<RepositoryInput> {
  const credential = usesApp(values)
    ? { token: null, githubApp: { appId: values.appId.trim(), privateKey: secretPatch(values.privateKey) } }
    : { token: secretPatch(values.token), githubApp: null };
  const remote = hasRemoteSettings(values)
    ? { forge: values.forge || null, apiUrl: textOrNull(values.apiUrl), ...credential }
    : { forge: null, apiUrl: null, token: null, githubApp: null };
  return { url: values.url.trim(), baseBranch: textOrNull(values.baseBranch), ...remote };
}

/** The last part of the address, as `git clone` would name the folder. */
export function nameOf(url: string): string {
  const path = url.trim().replace(/[/\\]*(\.git)?[/\\]*$/, "");
  return path.split(/[/\\:]/).at(-1) ?? "";
}
