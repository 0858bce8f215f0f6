import { getConnInfo } from "@hono/node-server/conninfo";
import type { Context } from "hono";
import ipaddr from "ipaddr.js";

/** Who is asking, as far as sign-in limits care. */
export function clientAddress(c: Context, proxies: number): string {
  const forwarded = c.req.header("X-Forwarded-For")?.split(",") ?? [];
  // Each proxy appends whom it heard from. Anything to the left of those is the client's own word.
  const hops = [...forwarded, getConnInfo(c).remote.address ?? ""];
  return networkOf(hops.slice(-1 - proxies)[0]?.trim() ?? "");
}

function networkOf(hop: string): string {
  // Some proxies add the port.
  const address = /^\[(.*)\]|^([\d.]+):\d+$/.exec(hop)?.slice(1).join("") ?? hop;
  if (!ipaddr.isValid(address)) return "unknown";
  const parsed = ipaddr.process(address);
  // One IPv6 customer has a whole /64 to choose from.
  return parsed.kind() === "ipv4"
    ? parsed.toString()
    : `${ipaddr.IPv6.networkAddressFromCIDR(`${parsed}/64`)}/64`;
}
