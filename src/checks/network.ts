import { statSync } from "node:fs";
import { resolve } from "node:path";

const PROXIES = ["http_proxy", "https_proxy", "all_proxy", "no_proxy"].flatMap((name) => [
  name,
  name.toUpperCase(),
]);
const AUTHORITIES = [
  "NODE_EXTRA_CA_CERTS",
  "SSL_CERT_FILE",
  "REQUESTS_CA_BUNDLE",
  "CURL_CA_BUNDLE",
  "GIT_SSL_CAINFO",
  "PIP_CERT",
];

/** Arguments for bubblewrap that let set-up reach what the server reaches, with none of its credentials. */
export function networkArguments(env: NodeJS.ProcessEnv): string[] {
  const proxies = PROXIES.flatMap((name) => {
    const address = env[name];
    return address ? ["--setenv", name, address.replace(/^(\w+:\/\/)?.*@/s, "$1")] : [];
  });
  const authorities = AUTHORITIES.flatMap((name) => {
    const file = env[name];
    if (!file || !statSync(file, { throwIfNoEntry: false })?.isFile()) return [];
    const inside = `/etc/authorities/${name}.pem`;
    return ["--ro-bind", resolve(file), inside, "--setenv", name, inside];
  });
  const names = ["/etc/resolv.conf", "/etc/hosts"].flatMap((file) => ["--ro-bind-try", file, file]);
  return ["--share-net", ...names, ...proxies, ...authorities];
}
