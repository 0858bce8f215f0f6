import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { storedText } from "../support/database.ts";
import { tempDir } from "../support/git.ts";
import { startMcpServer } from "../support/mcp-server.ts";
import { startRidealong } from "../support/server.ts";

const forge = { kind: "gitea", gitUrl: "https://git.example.com" };

it("keeps a connector's secrets out of replies and files, through changes until it is deleted", async () => {
  const { api, dataDir } = await startRidealong();
  const env = { API_KEY: "CANARY-one", OLD: "CANARY-two" };
  const created = await api.post("/connectors", {
    name: "Forge",
    command: "forge-mcp",
    env,
    token: "CANARY-three",
    forge,
  });
  const path = `/connectors/${created.id}`;

  const changed = await api.patch(path, { name: "Renamed", env: { OLD: null, NEW: "CANARY-four" } });

  expect(changed).toMatchObject({
    name: "Renamed",
    toolPrefix: "Forge",
    hasToken: true,
    envNames: ["API_KEY", "NEW"],
    forge,
  });
  expect((await api.get("/connectors")).items).toEqual([await api.get(path)]);
  const stored = await storedText(dataDir);
  expect(stored).toContain("forge-mcp");
  expect(`${stored}${JSON.stringify([created, changed])}`.includes("CANARY")).toBe(false);
  await api.delete(path);
  expect((await api.send("GET", path)).status).toBe(404);
});

it("masks an address and arguments, and keeps the value of a mask that comes back", async () => {
  const { api, dataDir } = await startRidealong();
  const address = "https://mcp.example.com/v1/CANARY-one/mcp?key=CANARY-two&CANARY-three";
  const remote = await api.post("/connectors", { name: "Remote", url: address });
  expect(remote.url.replace(/\*{3}\w{8}/g, "*")).toBe("https://mcp.example.com/v1/*/mcp?key=*&*");
  expect((await api.patch(`/connectors/${remote.id}`, remote)).url).toBe(remote.url);

  // It prints its arguments, and keeps them where the test can read them.
  const file = join(tempDir(), "args");
  const script = `echo "$@" | tee ${file} >&2; exit 1`;
  const secrets = [
    "--token",
    "CANARY-four",
    "--db=postgres://app:CANARY-five@db",
    "Authorization: Bearer CANARY-six",
  ];
  const local = await api.post("/connectors", {
    name: "Local",
    command: "sh",
    args: ["-c", script, "--", ...secrets],
  });
  const path = `/connectors/${local.id}`;
  await api.patch(path, { args: local.args.toSpliced(3, 0, "--verbose") });
  const report = await api.post(`${path}/test`);
  expect(readFileSync(file, "utf8").trim()).toBe(["--verbose", ...secrets].join(" "));
  expect(report.detail).toContain("--verbose --token [redacted]");

  const replies = [remote, local, report, await api.get("/connectors"), await api.get("/audit")];
  expect(`${await storedText(dataDir)}${JSON.stringify(replies)}`.includes("CANARY")).toBe(false);
  for (const [method, to] of [
    ["POST", "/connectors"],
    ["PATCH", path],
  ] as const) {
    const { body } = await api.send(method, to, {
      name: "Copy",
      url: remote.url,
      command: method === "POST" ? undefined : null,
    });
    expect(body.code).toBe("connector.unknown_mask");
  }
});

it("tests a connector, naming what is wrong with its token and then listing its tools", async () => {
  const { api } = await startRidealong();
  const tools = [
    { name: "search", description: "Finds issues.", annotations: { readOnlyHint: true } },
    { name: "comment" },
    { name: "merge" },
    { name: "broken", inputSchema: { type: "array" } },
  ];
  const { url, calls } = await startMcpServer({ tools, token: "right-token" });
  const { id } = await api.post("/connectors", {
    name: "Forge",
    url,
    forge,
    trusted: true,
    allowedTools: ["comment"],
  });
  async function testWith(patch: object) {
    await api.patch(`/connectors/${id}`, patch);
    return api.post(`/connectors/${id}/test`);
  }

  expect(await testWith({})).toEqual({
    ok: false,
    detail: expect.stringContaining("needs a token"),
    code: "connector.not_connected",
    params: { why: expect.objectContaining({ code: "connector.token_needed" }) },
    tools: [],
  });
  expect((await testWith({ token: "wrong-token" })).detail).toContain("rejected the token");
  expect(await testWith({ token: "right-token" })).toMatchObject({
    ok: true,
    tools: [
      { name: "search", description: "Finds issues.", access: "read", refused: false },
      { name: "comment", access: "write", refused: false },
      { name: "merge", access: "write", refused: true },
      {
        name: "broken",
        dropped: expect.stringContaining("not an object"),
        droppedMessage: { code: expect.stringMatching(/^connector\.dropped\./) },
      },
    ],
  });
  expect((await testWith({ name: "Keeps its token" })).ok).toBe(true);
  expect(calls).toEqual([]);
});

it("refuses settings that cannot work, and stores nothing", async () => {
  const { api } = await startRidealong();
  const url = "https://mcp.example.com/mcp";
  const cases: [object, string][] = [
    [{}, "exactly one"],
    [{ url, command: "mcp" }, "exactly one"],
    [{ url: "ftp://example.com" }, "http or https"],
    [{ url, allProjects: true, projectIds: ["one"] }, "all projects or"],
    [{ url, env: { A: "b" } }, "belong to a command"],
    [{ command: "mcp", token: "a-token" }, "Put it in env"],
    [{ command: "mcp", env: { "A=B": "c" } }, "env"],
    [{ command: "mcp", args: ["a\0"] }, "NUL"],
    [{ url, forge: { ...forge, gitUrl: "https://" } }, "The git URL must be"],
    [
      { url, forge: { ...forge, gitUrl: "https://user:secret@git.example.com" } },
      "give the token separately",
    ],
  ];

  for (const [settings, reason] of cases) {
    const { status, body } = await api.send("POST", "/connectors", { name: "Bad", ...settings });
    expect([status, body.detail]).toEqual([422, expect.stringContaining(reason)]);
  }
  expect((await api.get("/connectors")).items).toEqual([]);
});
