import ipaddr from "ipaddr.js";
import { expect, it, onTestFinished, vi } from "vitest";
import { startReceiver } from "../../test/support/webhook-receiver.ts";
import { assertPublicUrl, isPrivateAddress, publicFetch } from "./private-address.ts";

// The addresses written here are only classified. Nothing connects to them.

it.each([
  ["loopback", ["127.0.0.1", "127.255.0.3", "::1"]],
  ["unspecified", ["0.0.0.0", "0.1.2.3", "::"]],
  [
    "private",
    ["10.0.0.1", "172.16.0.1", "172.31.255.255", "192.168.1.1", "100.64.0.1", "fd12::1", "fec0::1"],
  ],
  ["link-local", ["169.254.0.1", "fe80::1", "fe80::1%eth0"]],
  ["multicast and reserved", ["224.0.0.1", "255.255.255.255", "198.18.0.1", "240.0.0.1", "ff02::1"]],
  [
    "IPv6-wrapped private",
    ["::ffff:10.0.0.1", "::ffff:7f00:1", "::7f00:1", "64:ff9b::a00:1", "2002:a00:1::"],
  ],
  ["unreadable", ["", "not an address"]],
])("takes %s addresses for private", (_, addresses) => {
  expect(addresses.filter((address) => !isPrivateAddress(address))).toEqual([]);
});

it("takes addresses on the internet for public, those next to private ranges too", () => {
  const addresses = [
    "11.0.0.1",
    "172.15.255.255",
    "172.32.0.1",
    "100.128.0.1",
    "2a00::1",
    "::ffff:11.0.0.1",
    "64:ff9b::b00:1",
  ];
  expect(addresses.filter(isPrivateAddress)).toEqual([]);
});

it("connects to a name whose addresses pass, and refuses it once they no longer do", async () => {
  const receiver = await startReceiver();
  const url = receiver.url.replace("127.0.0.1", "localhost");
  // The listener plays a public host for as long as it is classified as one.
  const asPublic = vi.spyOn(ipaddr, "process").mockReturnValue(ipaddr.parse("11.0.0.1"));
  onTestFinished(() => asPublic.mockRestore());
  receiver.answers.push({ status: 307, headers: { location: url, connection: "close" } });

  await assertPublicUrl(url);
  expect((await publicFetch(url, {})).status).toBe(307);

  asPublic.mockRestore();
  await expect(publicFetch(url, {})).rejects.toThrow("private address");
  expect(receiver.requests).toHaveLength(1);
});
