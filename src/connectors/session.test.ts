import { expect, it } from "vitest";
import { listenOnLoopback } from "../../test/support/loopback.ts";
import { type StandInTool, startMcpServer } from "../../test/support/mcp-server.ts";
import { NEVER, runWith, sessionWith, storeWith } from "../../test/support/mcp-session.ts";
import { openConnectors } from "./session.ts";

const named = (...names: string[]): StandInTool[] => names.map((name) => ({ name }));
const numbered = (count: number) => named(...Array.from({ length: count }, (_, index) => `tool${index}`));

it("gives every tool a legal name of its own, whatever the order and the company", async () => {
  const tools = named("search", "a.b", "a_b", "a/b", `${"x".repeat(100)}1`, `${"x".repeat(100)}2`, "検索");
  const { url } = await startMcpServer({ tools });
  const { store, ids } = await storeWith({ url }, { url }, { name: "1 Büro__", url }, { name: "検索", url });
  async function namesOf(some: string[]) {
    const session = await openConnectors(store, runWith(some), NEVER);
    await session.close();
    return session.tools.map(({ name }) => name);
  }

  const names = await namesOf(ids);

  expect(new Set(names).size).toBe(28);
  expect(names.filter((name) => !/^[A-Za-z][\w-]{0,63}$/.test(name))).toEqual([]);
  expect(names.filter((name) => name.endsWith("search"))).toEqual([
    "tracker_1__search",
    "tracker_2__search",
    "mcp_1_Buro__search",
    "mcp__search",
  ]);
  tools.reverse();
  expect(await namesOf(ids.slice(2, 3))).toEqual(names.slice(14, 21).reverse());
  expect(await namesOf(ids.slice(1, 2))).toContain("tracker__search");
});

it("adapts or drops a bad tool alone, and says so", async () => {
  const server = await startMcpServer({
    tools: [
      { name: "good", description: "long ".repeat(5_000) },
      { name: "good" },
      { name: "" },
      { name: "text", inputSchema: "nonsense" },
      { name: "odata", inputSchema: { properties: { $filter: { type: "string" } } } },
    ],
  });
  const { names, failures, tool, call } = await sessionWith({ url: server.url });

  expect(names).toEqual(["tracker__good", "tracker__odata"]);
  expect(tool("tracker__good").description).toHaveLength(2_000);
  expect(failures).toMatchObject([
    { connector: "tracker", tool: "good", reason: "Dropped, because an earlier tool has the same name." },
    {
      connector: "tracker",
      tool: "(unnamed)",
      code: "connector.dropped.no_name",
      reason: "Dropped, because it has no name.",
    },
    { connector: "tracker", tool: "text", reason: "Dropped, because its input schema is not an object." },
    { connector: "tracker", tool: "odata", reason: expect.stringMatching(/^Adapted.*\$filter/) },
  ]);
  const [argument = ""] = Object.keys(tool("tracker__odata").inputSchema.properties ?? {});
  await call("tracker__odata", { [argument]: "open" });
  expect(server.calls).toEqual([{ name: "odata", args: { $filter: "open" } }]);
});

it("shares 100 places among connectors, and gives up refused tools first", async () => {
  const [large, small] = await Promise.all([
    startMcpServer({ tools: [{ name: "push_files" }, ...numbered(110)] }),
    startMcpServer({ tools: numbered(3) }),
  ]);
  const { names, failures } = await sessionWith({ url: large.url }, { name: "small", url: small.url });

  expect(names).toHaveLength(100);
  expect(names.slice(-4)).toEqual(["tracker__tool96", "small__tool0", "small__tool1", "small__tool2"]);
  expect(failures).toMatchObject([
    {
      connector: "tracker",
      tool: "push_files",
      params: { others: 13, limit: 100 },
      reason: expect.stringContaining("with 13 more"),
    },
  ]);
});

it("goes on without connectors that hang, are down or were deleted", async () => {
  const start = (hangAt?: "connect" | "list") => startMcpServer({ tools: named("search"), hangAt });
  const [mute, slow, down, good] = await Promise.all([start("connect"), start("list"), start(), start()]);
  const { store, ids } = await storeWith(
    { url: good.url },
    { url: mute.url, connectTimeoutSeconds: 1 },
    { url: slow.url, connectTimeoutSeconds: 3 },
    { url: down.url },
  );
  await down.close();

  const session = await openConnectors(store, runWith([...ids, "gone"]), NEVER);
  await session.close();

  expect(session.tools.map(({ name }) => name)).toEqual(["tracker_1__search"]);
  expect(session.failures.map(({ reason }) => reason)).toEqual([
    expect.stringContaining("Could not connect. The server did not answer within 1 s"),
    expect.stringContaining("Could not list the tools. The server did not answer within 3 s"),
    expect.stringContaining("ECONNREFUSED"),
    expect.stringContaining("deleted"),
  ]);
});

it("stops connecting when it is aborted", async () => {
  const controller = new AbortController();
  const { url } = await listenOnLoopback(() => controller.abort("cancelled"));
  const { store, ids } = await storeWith({ url });

  await expect(openConnectors(store, runWith(ids), controller.signal)).rejects.toBe("cancelled");
});

it.each([
  [401, {}, /rejected the token.*replace it/],
  [
    403,
    { "www-authenticate": 'Bearer error="insufficient_scope", scope="issues:read"' },
    /lacks the scope "issues:read"/,
  ],
  [403, {}, /give the token the scope/],
  [404, {}, /no such endpoint.*\/mcp/],
  [503, {}, /not working.*\[redacted\]/],
  [200, { "content-type": "text/html" }, /not MCP/],
])("names the cause and the fix for HTTP %i %j", async (status, headers, reason) => {
  const { url } = await listenOnLoopback((request, response) =>
    response.writeHead(status, headers).end(request.headers.authorization),
  );
  const { failures } = await sessionWith({ url, token: "CANARY-token" });

  expect(failures).toMatchObject([{ connector: "tracker", reason: expect.stringMatching(reason) }]);
  expect(JSON.stringify(failures)).not.toContain("CANARY");
});

it("does not follow a redirect to another origin", async () => {
  let visits = 0;
  const elsewhere = await listenOnLoopback((_, response) => response.end(String(++visits)));
  const { url } = await listenOnLoopback((_, response) =>
    response.writeHead(307, { location: elsewhere.url }).end(),
  );

  const { failures } = await sessionWith({ url, token: "a-token" });

  expect(failures[0]?.reason).toContain("redirects elsewhere");
  expect(visits).toBe(0);
});
