import { once } from "node:events";
import type { Server } from "node:http";
import type { AddressInfo } from "node:net";
import { createAdaptorServer } from "@hono/node-server";
import { Hono } from "hono";
import { WebSocketServer } from "ws";
import { messageOf, Problem } from "../protocol/problem.ts";

export interface Listener {
  url: string;
  /** The app comes second because it needs the address, and the port may be the system's choice. */
  serve(app: Hono): void;
  close(): Promise<void>;
}

export async function listen({ host, port }: { host: string; port: number }): Promise<Listener> {
  let app = new Hono().all("*", (c) => c.text("Starting", 503));
  // The page only listens on its socket.
  const sockets = new WebSocketServer({ noServer: true, maxPayload: 1_024 });
  const server = createAdaptorServer({
    fetch: (request, env) => app.fetch(request, env),
    websocket: { server: sockets },
  }) as Server;
  // Longer than a client's or a proxy's, so that we never close a connection as they reuse it.
  server.keepAliveTimeout = 75_000;

  await once(server.listen(port, host), "listening").catch((error: NodeJS.ErrnoException) => {
    throw new Problem(
      "conflict",
      error.code === "EADDRINUSE"
        ? `Port ${port} is already in use. Stop what is using it, or choose another with --port.`
        : `Cannot listen on ${host} port ${port}: ${messageOf(error)}. Check --host and --port.`,
    );
  });

  const reachable =
    host === "0.0.0.0" || host === "::" ? "127.0.0.1" : host.includes(":") ? `[${host}]` : host;
  return {
    url: `http://${reachable}:${(server.address() as AddressInfo).port}`,
    serve(ready) {
      app = ready;
    },
    async close() {
      const closed = once(server.close(), "close");
      server.closeAllConnections();
      for (const socket of sockets.clients) socket.terminate();
      await closed;
    },
  };
}
