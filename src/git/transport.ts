import { existsSync } from "node:fs";
import { readFile, writeFile } from "node:fs/promises";
import { isIP, isIPv6 } from "node:net";
import { join } from "node:path";
import { rootCertificates } from "node:tls";
import { publicAddressesOf } from "../net/private-address.ts";
import { redact } from "../net/redact.ts";
import { authorityOf, bareHost } from "../net/upstream.ts";
import { parseRepositoryUrl } from "./address.ts";
import { type GitOptions, type GitResult, tryGit, withScratch } from "./git.ts";
import type { Remote } from "./types.ts";

const TRANSFER_TIMEOUT_MS = 15 * 60_000;
const SSH = "ssh -o BatchMode=yes -o ConnectTimeout=20 -o ServerAliveInterval=20";
const STALL_LIMIT = { "http.lowSpeedLimit": "1", "http.lowSpeedTime": "120" };
const CREDENTIAL_HELPER = `!f() { printf 'username=%s\\npassword=%s\\n' "$REMOTE_USER" "$REMOTE_TOKEN"; }; f`;
const SYSTEM_ROOTS = [
  "/etc/ssl/certs/ca-certificates.crt",
  "/etc/pki/tls/certs/ca-bundle.crt",
  "/etc/ssl/ca-bundle.pem",
  "/etc/ssl/cert.pem",
];

export const TOKEN_REFUSED =
  /Authentication failed|could not read (Username|Password)|returned error: 40[13]/;

export interface RemoteResult {
  code: number;
  stdout: string;
  stderr: string;
}

type RemoteOptions = Pick<GitOptions, "gitDir" | "signal" | "timeoutMs" | "onStderr">;

/** Runs a git command that reaches `remote`. Its stderr comes back redacted, its stdout as it was. */
export async function tryRemote(
  remote: Remote,
  argsFor: (url: string) => string[],
  given: RemoteOptions,
): Promise<RemoteResult> {
  const { kind, url } = parseRepositoryUrl(remote.url);
  if (kind === "http" && remote.signIn) return trySignedIn(remote, argsFor, given);
  const options = { timeoutMs: TRANSFER_TIMEOUT_MS, ...given };
  const run = { http: overHttp, ssh: overSsh, local: onDisk }[kind];
  const { code, stdout, stderr } = await run(argsFor(url), options, { ...remote, url });
  return { code, stdout: stdout.toString(), stderr: redactRemote(stderr, remote) };
}

/** A short-lived token can be revoked before its time, so one that is refused is replaced, once. */
async function trySignedIn(
  remote: Remote,
  argsFor: (url: string) => string[],
  options: RemoteOptions,
  refused?: string,
): Promise<RemoteResult> {
  const credentials = await remote.signIn?.(
    options.signal ?? AbortSignal.timeout(TRANSFER_TIMEOUT_MS),
    refused,
  );
  const signedIn = { ...remote, credentials, signIn: undefined };
  const result = await tryRemote(signedIn, argsFor, options);
  if (result.code === 0) return result;
  if (!refused && TOKEN_REFUSED.test(result.stderr))
    return trySignedIn(remote, argsFor, options, credentials?.token);
  // The caller never has this token, so it could not take it out of what it quotes.
  return { ...result, stdout: redactRemote(result.stdout, signedIn) };
}

export function redactRemote(text: string, { credentials }: Remote): string {
  const proxyPasswords = Object.values(proxies()).map((proxy) => proxy?.match(/:([^:@/]+)@/)?.[1]);
  const tokens = credentials && [credentials.token, base64(credentials.token), basicAuth(credentials)];
  return redact(text, [...(tokens ?? []), ...proxyPasswords]);
}

function overSsh(args: string[], options: RemoteOptions): Promise<GitResult> {
  const env = { GIT_ALLOW_PROTOCOL: "ssh", GIT_SSH_COMMAND: SSH, SSH_AUTH_SOCK: process.env.SSH_AUTH_SOCK };
  return tryGit(args, { ...options, env });
}

/** The repository may belong to another user, and git takes `safe.directory` only from a file. */
function onDisk(args: string[], options: RemoteOptions): Promise<GitResult> {
  return withScratch(async (scratch) => {
    const config = join(scratch, "config");
    await writeFile(config, "[safe]\n\tdirectory = *\n");
    return tryGit(args, { ...options, env: { GIT_ALLOW_PROTOCOL: "file", GIT_CONFIG_GLOBAL: config } });
  });
}

function overHttp(args: string[], options: RemoteOptions, remote: Remote): Promise<GitResult> {
  const { url, credentials, publicOnly } = remote;
  return withScratch(async (scratch) => {
    const way = publicOnly ? { no_proxy: "*" } : proxies();
    const env = { GIT_ALLOW_PROTOCOL: "http:https", ...way, GIT_SSL_CAINFO: await roots(scratch) };
    const config = { ...STALL_LIMIT, ...(publicOnly && (await pinnedToPublic(url))) };
    if (!credentials) return tryGit(args, { ...options, env, config });

    const { origin } = new URL(url);
    const direct = await tryGit(args, {
      ...options,
      env,
      config: {
        ...config,
        [`http.${origin}/.extraHeader`]: `Authorization: Basic ${basicAuth(credentials)}`,
        "http.followRedirects": "false",
      },
    });
    if (publicOnly || !/returned error: 30\d/.test(direct.stderr)) return direct;

    // Git would carry the header to any host that a redirect names. A helper answers for this origin alone.
    return tryGit(args, {
      ...options,
      env: { ...env, REMOTE_USER: credentials.username, REMOTE_TOKEN: credentials.token },
      config: { ...STALL_LIMIT, [`credential.${origin}.helper`]: CREDENTIAL_HELPER },
    });
  });
}

/** Git gets the addresses that were checked, so neither a redirect nor a second look-up leads elsewhere. */
async function pinnedToPublic(url: string): Promise<Record<string, string>> {
  const parsed = new URL(url);
  const addresses = (await publicAddressesOf(url)).map((each) => (isIPv6(each) ? `[${each}]` : each));
  const pin = `${authorityOf(parsed)}:${addresses.join(",")}`;
  const isName = !isIP(bareHost(parsed));
  return { "http.followRedirects": "false", ...(isName && { "http.curloptResolve": pin }) };
}

function proxies(): Record<string, string | undefined> {
  const { env } = process;
  const http = env.http_proxy ?? env.HTTP_PROXY;
  return {
    http_proxy: http,
    https_proxy: env.https_proxy ?? env.HTTPS_PROXY ?? http,
    no_proxy: withLoopback(env.no_proxy ?? env.NO_PROXY),
  };
}

function withLoopback(hosts: string | undefined): string {
  // Curl honours "*" only when it stands alone.
  return hosts === "*" ? hosts : [hosts, "localhost,127.0.0.1,::1"].filter(Boolean).join(",");
}

/** The file of trusted certificates. Node adds its extra ones to the roots; git takes a single file. */
async function roots(scratch: string): Promise<string | undefined> {
  const chosen = process.env.GIT_SSL_CAINFO || process.env.SSL_CERT_FILE || undefined;
  const extra = process.env.NODE_EXTRA_CA_CERTS;
  if (!extra || !existsSync(extra)) return chosen;
  const base = [chosen, ...SYSTEM_ROOTS].find((path) => path !== undefined && existsSync(path));
  const trusted = base ? [await readFile(base, "utf8")] : rootCertificates;
  const bundle = join(scratch, "roots.pem");
  await writeFile(bundle, [...trusted, await readFile(extra, "utf8")].join("\n"));
  return bundle;
}

function basicAuth({ username, token }: NonNullable<Remote["credentials"]>): string {
  return base64(`${username}:${token}`);
}

function base64(text: string): string {
  return Buffer.from(text).toString("base64");
}
