import { mkdtemp, rm, writeFile } from "node:fs/promises";
import type { RequestListener } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createSecureContext } from "node:tls";
import { authorityOf, bareHost } from "../net/upstream.ts";
import type { SandboxSettings } from "../protocol/api/sandbox.ts";
import type { Reader } from "../store/store.ts";
import type { Command } from "./bubblewrap.ts";
import type { Ending } from "./confine.ts";
import { authoritiesOf } from "./network/authorities.ts";
import { bridgePrelude, PROXY_PORT } from "./network/bridge.ts";
import { createIssuer } from "./network/certificates.ts";
import { say } from "./network/messages.ts";
import { openProxy, type ProxyOptions } from "./network/proxy.ts";
import { asOutput, withNote } from "./notes.ts";
import { type RegistryLogin, readLogins, readSandboxSettings } from "./settings.ts";

const INSIDE = "/run/network";
const SOCKET = "proxy";
const PROXY_VARIABLES = [
  "http_proxy",
  "https_proxy",
  "HTTP_PROXY",
  "HTTPS_PROXY",
  "YARN_HTTP_PROXY",
  "YARN_HTTPS_PROXY",
];
/** Where a sandbox reaches what its proxy serves itself. */
export const OWN_URL = `http://127.0.0.1:${PROXY_PORT}`;
const OWN_HOSTS = "localhost,127.0.0.1,::1";
const JAVA_PROXY = [
  ...["http", "https"].flatMap((scheme) => [
    `-D${scheme}.proxyHost=127.0.0.1`,
    `-D${scheme}.proxyPort=${PROXY_PORT}`,
  ]),
  "-Daether.connector.http.useSystemProperties=true",
];

/** `setup` runs the base branch's files. The others run an agent's: `install` is set-up on a run's own manifests. */
export type Purpose = "setup" | "install" | "check" | "command";

/** What a project lets its sandboxes have. */
export interface Access {
  settings: SandboxSettings;
  logins: RegistryLogin[];
  /** The server's own environment: its proxy and its certificate authorities. */
  serverEnv: NodeJS.ProcessEnv;
}

export async function readAccess(
  reader: Reader,
  projectId: string,
  serverEnv: NodeJS.ProcessEnv,
): Promise<Access> {
  const [settings, logins] = await Promise.all([
    readSandboxSettings(reader, projectId),
    readLogins(reader, projectId),
  ]);
  return { settings, logins, serverEnv };
}

/**
 * Lends one command the project's variables and, unless it is a check, a way to the project's hosts.
 * Those that it is refused are listed in its result, and named below its output.
 */
export async function withAccess<Result extends Ending>(
  purpose: Purpose,
  access: Access,
  run: (given: Pick<Command, "env" | "network">) => Promise<Result>,
  serve?: RequestListener,
): Promise<Result> {
  const { env, openSetup } = access.settings;
  if (purpose === "check") return run({ env });
  const isBase = purpose === "setup";
  const options = proxyOptions(isBase ? access : { ...access, logins: [] }, isBase && openSetup);
  // Not in the data folder, whose path may be too long for a socket.
  const folder = await mkdtemp(join(tmpdir(), "ridealong-"));
  try {
    const files = Object.entries(options.authorities.files);
    await Promise.all(files.map(([name, content]) => writeFile(join(folder, name), content)));
    const proxy = await openProxy(join(folder, SOCKET), { ...options, serve });
    const result = await run({
      env: { ...variablesFor(options, isBase), ...env, ...javaVariables(options, env) },
      network: {
        arguments: ["--ro-bind", folder, INSIDE],
        prelude: bridgePrelude(`${INSIDE}/${SOCKET}`, options.policy.allowedHosts),
      },
    }).finally(proxy.close);
    const refusedHosts = proxy.refusedHosts();
    if (refusedHosts.length === 0) return result;
    const note = say("network.refused", { hosts: refusedHosts });
    return { ...result, ...asOutput(withNote(result, note)), refusedHosts };
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

function proxyOptions({ settings, logins, serverEnv }: Access, everyPublicHost: boolean): ProxyOptions {
  const isSecure = ({ url }: RegistryLogin): boolean => url.startsWith("https:");
  const issuer = logins.some(isSecure) ? createIssuer() : undefined;
  const authorities = authoritiesOf(serverEnv);
  return {
    env: serverEnv,
    policy: {
      allowedHosts: [...settings.allowedHosts, ...logins.map(({ url }) => authorityOf(new URL(url)))],
      everyPublicHost,
    },
    authorities: issuer ? authorities.with(issuer.pem) : authorities,
    logins: logins.map((login) =>
      issuer && isSecure(login)
        ? { ...login, context: createSecureContext(issuer.issue(bareHost(new URL(login.url)))) }
        : login,
    ),
  };
}

function variablesFor({ authorities }: ProxyOptions, isBase: boolean): Record<string, string> {
  return {
    ...authorities.settings(INSIDE).variables,
    ...Object.fromEntries(PROXY_VARIABLES.map((name) => [name, OWN_URL])),
    // A command's tests start servers of their own. Set-up means the server's loopback, and is told if it is refused.
    ...(isBase ? { NODE_USE_ENV_PROXY: "1" } : { no_proxy: OWN_HOSTS, NO_PROXY: OWN_HOSTS }),
  };
}

/** Beside the project's own options. JAVA_TOOL_OPTIONS would make every Java program print a line. */
function javaVariables({ authorities }: ProxyOptions, env: Record<string, string>): Record<string, string> {
  const options = [...JAVA_PROXY, ...authorities.settings(INSIDE).java].join(" ");
  return Object.fromEntries(
    ["MAVEN_OPTS", "GRADLE_OPTS"].map((name) => [name, `${options} ${env[name] ?? ""}`]),
  );
}
