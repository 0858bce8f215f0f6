import type { ServerResponse } from "node:http";
import { json } from "node:stream/consumers";
import { expect, it } from "vitest";
import { listenOnLoopback } from "../../test/support/loopback.ts";
import { sessionWith } from "../../test/support/mcp-session.ts";

const HELLO = {
  protocolVersion: "2025-06-18",
  capabilities: {},
  serverInfo: { name: "older", version: "1" },
};
const LIST = { tools: [{ name: "search", inputSchema: { type: "object" } }] };

type Stumble = (response: ServerResponse) => unknown;
const decline: Stumble = (response) => response.writeHead(400).end();

/** A server that announces no tools, answers these methods, and stumbles over any other. */
async function sessionOn(results: Record<string, object>, stumble: Stumble, settings = {}) {
  const { url } = await listenOnLoopback(async (request, response) => {
    if (request.method !== "POST") return response.writeHead(405).end();
    const { id, method } = (await json(request)) as { id?: number; method: string };
    if (id === undefined) return response.writeHead(202).end();
    if (!results[method]) return stumble(response);
    response.writeHead(200, { "content-type": "application/json" });
    return response.end(JSON.stringify({ jsonrpc: "2.0", id, result: results[method] }));
  });
  return sessionWith({ url, connectTimeoutSeconds: 3, ...settings });
}

it.each<[string, Stumble]>([
  ["fails", (response) => response.writeHead(500).end()],
  ["hangs up", (response) => response.destroy()],
  ["stays silent", (response) => response.writeHead(202).end()],
])("gets the tools of an older server that %s when asked for its revision", async (_, stumble) => {
  const session = await sessionOn({ initialize: HELLO, "tools/list": LIST }, stumble);

  expect(session).toMatchObject({ names: ["tracker__search"], failures: [] });
});

it("finds no fault with a server that has no tools", async () => {
  expect(await sessionOn({ initialize: HELLO }, decline)).toMatchObject({ names: [], failures: [] });
});

it("keeps a long connector name whole in its tools' names", async () => {
  const name = "issue-tracker-of-the-platform-team";
  const { names } = await sessionOn({ initialize: HELLO, "tools/list": LIST }, decline, { name });

  expect(names).toEqual([`${name}__search`]);
});
