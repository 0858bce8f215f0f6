import { Hono } from "hono";
import { expect, it } from "vitest";
import { clientAddress } from "./address.ts";

it.each([
  [0, "192.0.2.1", "127.0.0.1"],
  [1, undefined, "127.0.0.1"],
  [1, "198.51.100.1, 192.0.2.1", "192.0.2.1"],
  [2, "198.51.100.1, 192.0.2.1, 203.0.113.1", "192.0.2.1"],
  [3, "192.0.2.1", "192.0.2.1"],
  [1, "192.0.2.1:5000", "192.0.2.1"],
  [1, "[2001:db8:0:1:a:b:c:d]:5000", "2001:db8:0:1::/64"],
  [1, "2001:db8:0:1::2", "2001:db8:0:1::/64"],
  [1, "anything", "unknown"],
])("behind %i proxies, takes %s for %s", async (proxies, forwarded, address) => {
  const app = new Hono().get("/", (c) => c.text(clientAddress(c, proxies)));
  const connection = { incoming: { socket: { remoteAddress: "::ffff:127.0.0.1" } } };
  const response = await app.request(
    "/",
    { headers: forwarded ? { "X-Forwarded-For": forwarded } : {} },
    connection,
  );
  expect(await response.text()).toBe(address);
});
