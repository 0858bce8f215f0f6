import { realpathSync } from "node:fs";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { isLoopback } from "../../net/loopback.ts";

const SCP_STYLE = /^(?:[^@/]+@)?([^:/]{2,}):(?!\/\/)\/?(.*)$/;

export interface HostedRepository {
  host: string;
  /** `owner/name` */
  name: string;
  /** Where a token can be used, whatever the transport was. It holds no user or password. */
  url: string;
}

/** Undefined for a path. */
export function parseHosted(address: string): HostedRepository | undefined {
  const url = URL.parse(address.replace(SCP_STYLE, "ssh://$1/$2"));
  if (!url?.hostname) return undefined;
  const isHttp = url.protocol === "http:" || url.protocol === "https:";
  const host = (isHttp ? url.host : url.hostname).toLowerCase().replace(/^(ssh|www)\.(?=github\.com$)/, "");
  const name = url.pathname.replace(/^\/+|(\.git)?\/*$/g, "");
  // A token never crosses a network in the clear.
  const scheme = url.protocol === "http:" && isLoopback(url.hostname) ? "http" : "https";
  return { host, name, url: `${scheme}://${host}/${name}.git` };
}

/** Equal for two ways to write one repository's address. A relative path starts at `from`. */
export function identityOf(address: string, from = "/"): string {
  const hosted = parseHosted(address);
  if (hosted) return `${hosted.host}/${hosted.name}`.toLowerCase();
  try {
    const path = address.startsWith("file://") ? fileURLToPath(address) : resolve(from, address);
    return realpathSync(path).replace(/[/\\]\.git$/, "");
  } catch {
    return address;
  }
}
