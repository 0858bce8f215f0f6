import { randomUUID } from "node:crypto";
import type { ServerResponse } from "node:http";
import { text } from "node:stream/consumers";
import { listenOnLoopback } from "./loopback.ts";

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
  /** Keeps sessions, and gives this status for one that it does not know. The standard's is 404. */
  unknownSession?: 400 | 404;
  /** Where it tells of its OAuth sign-in. */
  oauth?: "in_refusal" | "well_known";
}

/** An MCP server on revision 2025-11-25 that lists whatever it is given, well-formed or not. */
export async function startMcpServer({
  tools,
  token,
  hangAt,
  streams,
  unknownSession,
  oauth,
}: McpServerOptions) {
  const sessions = new Set<unknown>();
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
    if (method === "ping") return { result: {} };
    if (method !== METHODS.call) return { error: { code: -32601, message: "Method not found" } };
    const tool = tools.find(({ name }) => name === params.name);
    if (!tool) return { error: { code: -32602, message: `Unknown tool: ${params.name}` } };
    const reply =
      typeof tool.reply === "function" ? await tool.reply(params.arguments) : (tool.reply ?? "ok");
    return { result: typeof reply === "string" ? { content: [{ type: "text", text: reply }] } : reply };
  }

  async function respond(body: string, session: unknown, response: ServerResponse) {
    const { id, method, params = {} } = JSON.parse(body);
    if (method === METHODS.call) calls.push({ name: params.name, args: params.arguments });
    if (unknownSession && method === METHODS.connect) {
      const opened = randomUUID();
      sessions.add(opened);
      response.setHeader("mcp-session-id", opened);
    } else if (unknownSession && !sessions.has(session)) {
      return response.writeHead(session ? unknownSession : 400).end();
    }
    if (id === undefined) return response.writeHead(202).end();
    if (hangAt && method === METHODS[hangAt]) return;
    response.writeHead(200, { "content-type": streams ? "text/event-stream" : "application/json" });
    if (streams) await new Promise((resolve) => response.write(": open\n\n", resolve));
    const message = JSON.stringify({ jsonrpc: "2.0", id, ...(await answer(method, params)) });
    return response.end(streams ? `data: ${message}\n\n` : message);
  }

  const { url, close } = await listenOnLoopback((request, response) => {
    const metadata = "/.well-known/oauth-protected-resource/mcp";
    const challenge =
      oauth === "in_refusal" ? ` resource_metadata="http://${request.headers.host}${metadata}"` : "";
    if (oauth === "well_known" && request.url === metadata)
      response.writeHead(200, { "content-type": "application/json" }).end('{"authorization_servers":[]}');
    else if (token && request.headers.authorization !== `Bearer ${token}`)
      response.writeHead(401, { "www-authenticate": `Bearer${challenge}` }).end("Bad credentials");
    else if (request.method !== "POST") response.writeHead(405).end();
    else
      text(request)
        .then((body) => respond(body, request.headers["mcp-session-id"], response))
        .catch(() => response.destroy());
  });
  return { url: `${url}/mcp`, close, calls, sessions };
}
