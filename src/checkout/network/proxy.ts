import { once } from "node:events";
import {
  createServer,
  type IncomingHttpHeaders,
  type IncomingMessage,
  type RequestListener,
  request,
  type ServerResponse,
  STATUS_CODES,
} from "node:http";
import type { Socket } from "node:net";
import { type Duplex, pipeline } from "node:stream";
import { type SecureContext, TLSSocket } from "node:tls";
import { authorityOf, loginHeaders, upstreamFor } from "../../net/upstream.ts";
import { AllowedHost } from "../../protocol/api/sandbox.ts";
import { messageOf, Problem } from "../../protocol/problem.ts";
import type { RegistryLogin } from "../settings.ts";
import type { Authorities } from "./authorities.ts";
import { dial, dialUpstream, secured, type Way } from "./dial.ts";
import { say } from "./messages.ts";
import { judge, type Policy } from "./policy.ts";

const CONNECTIONS = 256;
const REFUSALS_KEPT = 20;
const ESTABLISHED = "HTTP/1.1 200 Connection established\r\n\r\n";
const HOP_BY_HOP = /^(connection|keep-alive|proxy-.*|te|upgrade|expect)$/;

export interface ProxyOptions {
  policy: Policy;
  /** Added to requests here, so that no token is ever inside the sandbox. `context` poses as the registry. */
  logins: (RegistryLogin & { context?: SecureContext })[];
  authorities: Authorities;
  /** The server's own, for HTTPS_PROXY and NO_PROXY. */
  env: NodeJS.ProcessEnv;
  /** Answers what is asked of the proxy itself, and not through it. */
  serve?: RequestListener;
}

interface OpenProxy {
  refusedHosts(): string[];
  close(): void;
}

/** An HTTP proxy on a unix socket, for one command. */
export async function openProxy(path: string, options: ProxyOptions): Promise<OpenProxy> {
  const { policy, logins, authorities, env } = options;
  const refused = new Set<string>();
  const clients = new Set<Duplex>();
  const ways = new Set<AbortController>();
  /** The registry that a connection was tunnelled to, where the tunnel ends here. */
  const registries = new WeakMap<Duplex, string>();

  /** What is opened on this way ends with `client`. */
  async function wayTo(url: URL, client: Duplex | ServerResponse): Promise<Way> {
    // One connection can carry any number of requests without waiting for their answers.
    if (ways.size >= CONNECTIONS)
      throw new Problem("forbidden", say("network.too_many_requests", { limit: CONNECTIONS }));
    const ended = new AbortController();
    ways.add(ended);
    client.once("close", () => {
      ways.delete(ended);
      ended.abort();
    });
    const verdict = await judge(url, policy);
    if (!verdict.allowed) {
      // The name is the command's to choose, and goes on to the page and the model.
      if (refused.size < REFUSALS_KEPT && isOneHost(verdict.missing)) refused.add(verdict.missing);
      throw new Problem("forbidden", verdict.why);
    }
    ended.signal.throwIfAborted();
    const { addresses } = verdict;
    return { url, addresses, upstream: upstreamFor(url, env), authorities, signal: ended.signal };
  }

  async function forward(url: URL, asked: IncomingMessage, reply: ServerResponse): Promise<void> {
    const way = await wayTo(url, reply);
    const login = isDownload(asked.method, url) && logins.find((each) => each.url === url.origin);
    // Proxies tend to allow tunnels only to HTTPS.
    const relay = url.protocol === "http:" ? way.upstream : undefined;
    const socket = relay ? await dialUpstream(relay, way) : await secured(await dial(way), way);
    const sent = request({
      method: asked.method,
      path: (relay ? url.origin : "") + url.pathname + url.search,
      headers: {
        ...endToEnd(asked.headers),
        host: url.host,
        ...(login && { authorization: login.authorization }),
        ...(relay && loginHeaders(relay)),
      },
      createConnection: () => socket,
    });
    asked.pipe(sent.on("error", () => {}));
    const [answer] = (await once(sent, "response")) as [IncomingMessage];
    const { "transfer-encoding": _, ...headers } = endToEnd(answer.headers);
    pipeline(answer, reply.writeHead(answer.statusCode ?? 502, headers), () => {});
  }

  async function tunnel(url: URL, client: Duplex): Promise<void> {
    const login = logins.find((each) => authorityOf(new URL(each.url)) === authorityOf(url));
    // Each request inside is judged as it comes.
    if (login) {
      client.write(ESTABLISHED);
      const secureContext = login.context;
      const inner = secureContext
        ? new TLSSocket(client as Socket, { isServer: true, secureContext })
        : client;
      registries.set(inner, login.url);
      server.emit("connection", inner);
      return;
    }
    const socket = await dial(await wayTo(url, client));
    client.write(ESTABLISHED);
    pipeline(client, socket, client, () => client.destroy());
  }

  const server = createServer({ requestTimeout: 0 }, (asked, reply) => {
    const text = (registries.get(asked.socket) ?? "") + asked.url;
    if (options.serve && text.startsWith("/")) return options.serve(asked, reply);
    if (!/^https?:\/\//.test(text) || !URL.canParse(text)) return void reply.writeHead(400).end();
    const url = new URL(text);
    forward(url, asked, reply).catch((error: unknown) => {
      const { status, body } = failure(error, url);
      if (reply.headersSent) reply.destroy();
      else reply.writeHead(status, STATUS_CODES[status], { "content-type": "text/plain" }).end(body);
    });
  });
  server.on("connect", (asked: IncomingMessage, client: Duplex, head: Buffer) => {
    const url = urlOfTunnel(asked.url ?? "");
    if (!url || registries.has(client)) return void client.end("HTTP/1.1 400 Bad Request\r\n\r\n");
    client.unshift(head);
    tunnel(url, client).catch((error: unknown) => {
      const { status, body } = failure(error, url);
      client.resume().end(`HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\nconnection: close\r\n\r\n${body}`);
    });
  });
  server.on("connection", (client: Duplex) => {
    clients.add(client);
    client.on("error", () => {}).once("close", () => clients.delete(client));
  });
  server.maxConnections = CONNECTIONS;
  await once(server.listen(path), "listening");

  return {
    refusedHosts: () => [...refused],
    close() {
      server.close();
      for (const client of clients) client.destroy();
      for (const way of ways) way.abort();
    },
  };
}

function urlOfTunnel(authority: string): URL | undefined {
  const text = `https://${authority}`;
  return /^[^/@?#\\]+:[1-9]\d*$/.test(authority) && URL.canParse(text) ? new URL(text) : undefined;
}

/** A pattern would pass for a host, and an admin's one click would allow far more than was asked for. */
function isOneHost(entry: string): boolean {
  return !entry.includes("*") && AllowedHost.safeParse(entry).success;
}

/** A login is for installing: never for publishing, or for TRACE, which would send it back. */
function isDownload(method: string | undefined, { pathname }: URL): boolean {
  return (
    method === "GET" || method === "HEAD" || (method === "POST" && pathname.endsWith("/git-upload-pack"))
  );
}

function endToEnd(headers: IncomingHttpHeaders): IncomingHttpHeaders {
  return Object.fromEntries(Object.entries(headers).filter(([name]) => !HOP_BY_HOP.test(name)));
}

function failure(error: unknown, { host }: URL): { status: number; body: string } {
  if (error instanceof Problem) return { status: 403, body: `${error.message}\n` };
  return { status: 502, body: `${say("network.unreachable", { host, cause: messageOf(error) }).text}\n` };
}
