import { existsSync, realpathSync } from "node:fs";

/** Where the proxy is, on the sandbox's own loopback. Nothing well known uses this port. */
export const PROXY_PORT = 18_093;
const PERL = "/usr/bin/perl";
/** Nobody in a sandbox may listen below this. */
const FIRST_FREE_PORT = 1_024;

/**
 * Listens on the ports, and becomes the relay only when the first connection comes. Most commands make
 * none, and Node takes twenty times as long to start as Perl with no modules.
 */
const LISTENER = `
$^F = 999;
my ($ports, @relay) = @ARGV;
my ($waiting, @sockets);
for my $port (split ",", $ports) {
  socket my $socket, 2, 1, 0;
  bind $socket, pack("S n C4 x8", 2, $port, 127, 0, 0, 1) and listen $socket, 511 or exit 1;
  vec($waiting, fileno $socket, 1) = 1;
  push @sockets, $socket;
}
exit if fork;
select $waiting, undef, undef, undef;
exec @relay, map { fileno $_ } @sockets;
`;

/** Joins each connection to the proxy's socket. Closing its output says that it is listening. */
const RELAY = `
const { connect, createServer } = require("net");
const { pipeline } = require("stream");
const [path, doors, ...descriptors] = process.argv.slice(1);
const join = (client, proxy) => pipeline(client, proxy, client, () => {});
const listening = JSON.parse(doors).map(([port, target], index) => new Promise((resolve) => {
  createServer({ allowHalfOpen: true, noDelay: true }, (client) => {
    const proxy = connect({ path, allowHalfOpen: true });
    client.on("error", () => proxy.destroy());
    proxy.on("error", () => client.destroy());
    if (!target) return join(client, proxy);
    proxy.write("CONNECT " + target + " HTTP/1.1\\r\\nhost: " + target + "\\r\\n\\r\\n");
    proxy.once("readable", () => {
      const reply = proxy.read() ?? Buffer.alloc(0);
      if (reply.indexOf("HTTP/1.1 200") !== 0) return proxy.destroy(new Error());
      client.write(reply.subarray(reply.indexOf("\\r\\n\\r\\n") + 4));
      join(client, proxy);
    });
  }).listen(index in descriptors ? { fd: Number(descriptors[index]) } : { host: "127.0.0.1", port }, resolve);
}));
Promise.all(listening).then(() => require("fs").closeSync(1));
`;

/**
 * Shell that leaves the bridge running in the background. Tools never ask a proxy for a loopback address,
 * so each of the server's loopback ports that is allowed gets the same port in the sandbox.
 */
export function bridgePrelude(socket: string, allowedHosts: readonly string[]): string {
  const doors = new Map([[PROXY_PORT, ""]]);
  for (const host of allowedHosts) {
    const port = Number(/^(?:localhost|127\.0\.0\.1):(\d+)$/.exec(host)?.[1]);
    if (port >= FIRST_FREE_PORT && !doors.has(port)) doors.set(port, host);
  }
  const relay = [realpathSync(process.execPath), "-e", RELAY, socket, JSON.stringify([...doors])];
  // The project's variables are for its own programs.
  const plain = "NODE_OPTIONS= NODE_EXTRA_CA_CERTS= PERL5OPT= LC_ALL=C";
  if (!existsSync(PERL)) return `: "$(${plain} ${quoted(relay)} </dev/null 2>/dev/null &)"`;
  const listener = [PERL, "-e", LISTENER, [...doors.keys()].join(","), ...relay];
  return `${plain} ${quoted(listener)} </dev/null >/dev/null 2>&1`;
}

export function quoted(words: readonly string[]): string {
  return words.map((word) => `'${word.replaceAll("'", "'\\''")}'`).join(" ");
}
