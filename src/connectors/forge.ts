import { type Repository, toRepository } from "../projects/repository.ts";
import type { ConnectorForge, ConnectorInput } from "../protocol/api/connectors.ts";
import { FORGES } from "../protocol/forge-facts.ts";
import { Problem } from "../protocol/problem.ts";
import { say } from "./messages.ts";

const GITHUB_SERVER = "api.githubcopilot.com";
const GITHUB: ConnectorForge = {
  kind: "github",
  gitUrl: "https://github.com",
  apiUrl: "https://api.github.com",
};
/** Holds nothing that could leave the forge's path, or be read as a host, a query or an option. */
const SEGMENT = /^(?!\.+$|-)[\w.-]{1,255}$/;
/** An owner, GitLab's twenty levels of subgroups, and a name. */
const MOST_SEGMENTS = 22;

export function forgeBehind({
  forge,
  url,
}: Pick<ConnectorInput, "forge" | "url">): ConnectorForge | undefined {
  return forge ?? (url && new URL(url).hostname === GITHUB_SERVER ? GITHUB : undefined);
}

/** `path` may come from a model, and must not decide where the token goes. */
export function repositoryAt(forge: ConnectorForge, path: string, token: string | undefined): Repository {
  const { kind, gitUrl, apiUrl } = forge;
  const { hasGroups } = FORGES[kind];
  const segments = path.replace(/\.git$/, "").split("/");
  const fits = segments.length >= 2 && segments.length <= (hasGroups ? MOST_SEGMENTS : 2);
  if (!fits || !segments.every((segment) => SEGMENT.test(segment))) {
    throw new Problem(
      "invalid",
      say(hasGroups ? "connector.bad_repository_in_groups" : "connector.bad_repository"),
    );
  }
  const url = `${gitUrl.replace(/\/+$/, "")}/${segments.join("/")}.git`;
  return { ...toRepository({ url, forge: kind, apiUrl, token }), path: segments.join("/") };
}

/** Throws a `Problem` unless the forge's own address settles the host of every repository. */
export function assertForge(forge: ConnectorForge, token: string | undefined): void {
  if (!/^([a-z]+:\/\/[^/]|file:\/\/\/.|\/.|[^/:]+@[^/:]+:)/.test(forge.gitUrl)) {
    throw new Problem("invalid", say("connector.bad_git_url"));
  }
  repositoryAt(forge, "owner/name", token);
}
