import { once } from "node:events";
import { createServer, type RequestListener, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";

const PAGE_SIZE = 5;
const METHODS = { connect: "initialize", list: "tools/list", call: "tools/call" };

type Args = Record<string, unknown>;
/** Text, or a whole MCP result. */
type Reply = string | { content: object[]; isError?: boolean; structuredContent?: object };

export interface StandInTool {
  name: string;
  description?: string;
  inputSchema?: unknown;
  annotations?: object;
  /** A function may wait, to hold the call. If it throws, the connection is cut. */
  reply?: Reply | ((args: Args) => Reply | Promise<Reply>);
}

export interface McpServerOptions {
  tools: StandInTool[];
  token?: string;
  hangAt?: keyof typeof METHODS;
  /** Answers in server-sent events, not in plain JSON. */
  streams?: boolean;
}

/** An MCP server on revision 2025-11-25 that lists whatever it is given, well-formed or not. */
export async function startMcpServer({ tools, token, hangAt, streams }: McpServerOptions) {
  const calls: { name: string; args: Args }[] = [];

  async function answer(method: string, params: { cursor?: string; name: string; arguments: Args }) {
    if (method === METHODS.connect) {
      const serverInfo = { name: "stand-in", version: "1.0.0" };
      return { result: { protocolVersion: "2025-11-25", capabilities: { tools: {} }, serverInfo } };
    }
    if (method === METHODS.list) {
      const end = Number(params.cursor ?? 0) + PAGE_SIZE;
      const page = tools
        .slice(end - PAGE_SIZE, end)
        .map(({ reply: _, ...tool }) => ({ inputSchema: { type: "object" }, ...tool }));
      return { result: { tools: page, nextCursor: end < tools.length ? String(end) : undefined } };
    }
    if (method !== METHODS.call) return { error: { code: -32601, message: "Method not found" } };
    const tool = tools.find(({ name }) => name === params.name);
    if (!tool) return { error: { code: -32602, message: `Unknown tool: ${params.name}` } };
    const reply =
      typeof tool.reply === "function" ? await tool.reply(params.arguments) : (tool.reply ?? "ok");
    return { result: typeof reply === "string" ? { content: [{ type: "text", text: reply }] } : reply };
  }

  async function respond(body: string, response: ServerResponse) {
    const { id, method, params = {} } = JSON.parse(body);
    if (id === undefined) return response.writeHead(202).end();
    if (method === METHODS.call) calls.push({ name: params.name, args: params.arguments });
    if (hangAt && method === METHODS[hangAt]) return;
    response.writeHead(200, { "content-type": streams ? "text/event-stream" : "application/json" });
    if (streams) await new Promise((resolve) => response.write(": open\n\n", resolve));
    const message = JSON.stringify({ jsonrpc: "2.0", id, ...(await answer(method, params)) });
    return response.end(streams ? `data: ${message}\n\n` : message);
  }

  const server = await listenOnLoopback((request, response) => {
    if (token && request.headers.authorization !== `Bearer ${token}`)
      response.writeHead(401).end("Bad credentials");
    else if (request.method !== "POST") response.writeHead(405).end();
    else
      text(request)
        .then((body) => respond(body, response))
        .catch(() => response.destroy());
  });
  return { ...server, calls };
}

/** Serves until `close`, or until the test ends. */
export async function listenOnLoopback(listener: RequestListener) {
  const server = createServer(listener).listen(0, "127.0.0.1");
  await once(server, "listening");
  const close = () =>
    new Promise<void>((resolve) => {
      server.close(() => resolve());
      server.closeAllConnections();
    });
  onTestFinished(close);
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/mcp`, close };
}
