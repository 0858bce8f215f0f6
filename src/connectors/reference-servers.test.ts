import { readFileSync, realpathSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { getRequestListener } from "@hono/node-server";
import {
  createMcpHandler,
  McpServer,
  WebStandardStreamableHTTPServerTransport,
} from "@modelcontextprotocol/server";
import { expect, it, onTestFinished, vi } from "vitest";
import { z } from "zod";
import { tempDir } from "../../test/support/git.ts";
import { listenOnLoopback } from "../../test/support/loopback.ts";
import { sessionWith } from "../../test/support/mcp-session.ts";

const { resolve } = createRequire(import.meta.url);
const program = (name: string, ...args: string[]) => ({
  name,
  command: process.execPath,
  args: [resolve(`@modelcontextprotocol/server-${name}/dist/index.js`), ...args],
});
const serve = (handle: (request: Request) => Promise<Response>) =>
  listenOnLoopback(getRequestListener(handle, { overrideGlobalObjects: false }));

it("writes and reads through the filesystem server, over stdio", async () => {
  const folder = realpathSync(tempDir());
  const path = join(folder, "note.txt");
  const { call, tool, failures } = await sessionWith({ ...program("filesystem", folder), trusted: true });

  await call("filesystem__write_file", { path, content: "Hello" });

  expect(failures).toEqual([]);
  expect(readFileSync(path, "utf8")).toBe("Hello");
  expect(await call("filesystem__read_text_file", { path })).toEqual({ text: "Hello", isError: false });
  expect([tool("filesystem__read_text_file").readOnly, tool("filesystem__write_file").readOnly]).toEqual([
    true,
    false,
  ]);
});

it("gives a program its own variables and none of the server's secrets", async () => {
  vi.stubEnv("RIDEALONG_SECRET_KEY", "CANARY-of-the-server");
  onTestFinished(() => void vi.unstubAllEnvs());
  const { call } = await sessionWith({
    ...program("everything", "stdio"),
    env: { API_KEY: "its-own-key", DEBUG: "false" },
  });

  const { text } = await call("everything__get-env");

  expect(JSON.parse(text)).toMatchObject({ API_KEY: "[redacted]", DEBUG: "false", PATH: process.env.PATH });
  expect(text).not.toContain("CANARY");
});

it("holds and ends a 2025-11-25 session with the everything server, over HTTP", async () => {
  const { createServer } = await import(
    resolve("@modelcontextprotocol/server-everything/dist/server/index.js")
  );
  const { server, cleanup } = createServer();
  onTestFinished(() => cleanup());
  const onsessionclosed = vi.fn();
  const transport = new WebStandardStreamableHTTPServerTransport({
    sessionIdGenerator: () => "one",
    onsessionclosed,
  });
  await server.connect(transport);
  const { call, close, failures } = await sessionWith({
    url: (await serve((request) => transport.handleRequest(request))).url,
  });

  expect(failures).toEqual([]);
  expect((await call("tracker__get-sum", { a: 2, b: 3 })).text).toContain("is 5");
  expect((await call("tracker__get-tiny-image")).text).toMatch(/\[Not shown: image\/png, \d+ bytes\]/);
  expect((await call("tracker__get-sum", { a: "two" })).isError).toBe(true);
  await close();
  expect(onsessionclosed).toHaveBeenCalledOnce();
});

it("speaks 2026-07-28 to a server that takes nothing older, over HTTP", async () => {
  const handler = createMcpHandler(
    () => {
      const server = new McpServer({ name: "modern", version: "1.0.0" });
      server.registerTool("greet", { inputSchema: z.object({ who: z.string() }) }, ({ who }) => ({
        content: [{ type: "text", text: `Hello, ${who}` }],
      }));
      return server;
    },
    { legacy: "reject" },
  );
  const { call } = await sessionWith({ url: (await serve((request) => handler.fetch(request))).url });

  expect(await call("tracker__greet", { who: "Reviewer" })).toEqual({
    text: "Hello, Reviewer",
    isError: false,
  });
});

it("speaks 2026-07-28 to a server that takes nothing older, over stdio", async () => {
  const source = `
    const { McpServer } = require(${JSON.stringify(resolve("@modelcontextprotocol/server"))});
    require(${JSON.stringify(resolve("@modelcontextprotocol/server/stdio"))}).serveStdio(() => {
      const server = new McpServer({ name: "modern", version: "1.0.0" });
      server.registerTool("greet", {}, () => ({ content: [{ type: "text", text: "Hello" }] }));
      return server;
    }, { legacy: "reject" });
  `;
  const { call } = await sessionWith({ command: process.execPath, args: ["-e", source] });

  expect(await call("tracker__greet")).toEqual({ text: "Hello", isError: false });
});

it("drops only the malformed tool of a 2026-07-28 server", async () => {
  const tools = [
    { name: "good", inputSchema: { type: "object" } },
    { name: "bad", inputSchema: "nonsense" },
  ];
  const handler = createMcpHandler(
    () => {
      const server = new McpServer({ name: "modern", version: "1.0.0" });
      server.registerTool("good", {}, () => ({ content: [] }));
      return server;
    },
    { legacy: "reject" },
  );
  const { url } = await serve(async (request) => {
    const reply = (await (await handler.fetch(request)).json()) as { result: { tools?: object[] } };
    if (reply.result.tools) reply.result.tools = tools;
    return Response.json(reply);
  });

  const { names, failures } = await sessionWith({ url });

  expect([names, failures.map(({ tool }) => tool)]).toEqual([["tracker__good"], ["bad"]]);
});
