import { randomBytes } from "node:crypto";
import { realpathSync } from "node:fs";
import type { McpServer as ToolServer } from "@agentclientprotocol/sdk";
import { getRequestListener } from "@hono/node-server";
import { createMcpHandler, Server, type Tool } from "@modelcontextprotocol/server";
import type { Launch } from "../../agents/kinds/kind.ts";
import type { AgentProgram } from "../../agents/program.ts";
import { REPOSITORY } from "../../checkout/bubblewrap.ts";
import { OWN_URL } from "../../checkout/network.ts";
import type { Resident } from "../../checkout/resident.ts";
import type { ModelConfig, ToolSpec } from "../../models/model.ts";
import { sha256 } from "../../store/hash.ts";
import type { ToolResult } from "../tools/tool.ts";

// All that an outside agent can reach of Ridealong: its model, its tools, and a checkpoint for its hooks to ask for.

const NAME = "ridealong";
/** A shorter value is more likely a switch, such as `verbose`. */
const SHORTEST_SECRET = 12;
const TOOLS_URL = `${OWN_URL}/mcp`;

/** For an agent that takes its tools only from a program: each line is posted, and each event printed. */
const STDIO_BRIDGE = `
require("readline").createInterface({ input: process.stdin }).on("line", async (body) => {
  const headers = { "content-type": "application/json", accept: "application/json, text/event-stream" };
  headers.authorization = "Bearer " + process.env.TOKEN;
  const reply = await (await fetch(process.argv[1], { method: "POST", headers, body })).text();
  for (const line of reply.split("\\n")) if (/^(data: )?{/.test(line)) console.log(line.slice(line.indexOf("{")));
});`;

interface Services {
  /** Checks the token itself, so as to refuse in the provider's own format. */
  model(request: Request): Promise<Response>;
  tools: readonly ToolSpec[];
  call(name: string, args: string): Promise<Pick<ToolResult, "text" | "cause">>;
  checkpoint(): Promise<void>;
}

/** One start of an agent's program. Its token is good for that alone. */
export interface Wired {
  token: string;
  launch: Launch;
  /** The values of the admin's variables, which the agent could print. */
  secrets: string[];
  resident: Omit<Resident, "isTrial" | "home">;
  /** Until then, the agent reaches nothing. */
  serve(services: Services): void;
}

export function wire(
  { kind, command, env, visible, path }: AgentProgram,
  { kind: provider, model, reasoningEffort, maxOutputTokens }: ModelConfig,
  contextTokens?: number,
): Wired {
  const token = randomBytes(24).toString("hex");
  const modelUrl = `${OWN_URL}/v1`;
  const places = { modelUrl, checkpointUrl: `${OWN_URL}/checkpoint`, folder: REPOSITORY };
  const launch = kind.launch({
    ...places,
    token,
    provider,
    model,
    reasoningEffort,
    maxOutputTokens,
    contextTokens,
  });
  let route = async (_: Request): Promise<Response> => new Response(null, { status: 503 });
  const serve = getRequestListener((request) => route(request), { overrideGlobalObjects: false });
  return {
    token,
    launch,
    secrets: Object.values(env).filter(({ length }) => length >= SHORTEST_SECRET),
    resident: {
      command,
      env: { ...env, ...launch.env },
      files: launch.files,
      extras: { visible, path },
      serve,
    },
    serve(services) {
      route = router(token, services);
    },
  };
}

export function toolServer(token: string, takesHttp = false): ToolServer {
  if (takesHttp)
    return {
      type: "http",
      name: NAME,
      url: TOOLS_URL,
      headers: [{ name: "Authorization", value: `Bearer ${token}` }],
    };
  const command = realpathSync(process.execPath);
  return {
    name: NAME,
    command,
    args: ["-e", STDIO_BRIDGE, TOOLS_URL],
    env: [{ name: "TOKEN", value: token }],
  };
}

function router(
  token: string,
  { model, tools, call, checkpoint }: Services,
): (request: Request) => Promise<Response> {
  const mcp = createMcpHandler(() => {
    const server = new Server({ name: NAME, version: "1" }, { capabilities: { tools: {} } });
    server.setRequestHandler("tools/list", () => ({ tools: tools as Tool[] }));
    server.setRequestHandler("tools/call", async ({ params }) => {
      const { text, cause } = await call(params.name, JSON.stringify(params.arguments ?? {}));
      return { content: [{ type: "text", text }], isError: cause !== undefined };
    });
    return server;
  });

  return async (request) => {
    const { pathname } = new URL(request.url);
    if (pathname.startsWith("/v1/")) return model(request);
    if (pathname !== "/mcp" && pathname !== "/checkpoint") return new Response(null, { status: 404 });
    if (sha256(request.headers.get("authorization") ?? "") !== sha256(`Bearer ${token}`))
      return new Response(null, { status: 403 });
    if (pathname === "/mcp") return mcp.fetch(request);
    await checkpoint();
    return Response.json({});
  };
}
