// An agent that speaks just enough of the Agent Client Protocol. It heeds no cancel, and at each prompt runs the
// function in TURN, whose result is its reason for stopping. GIVEN may say what it `can` do.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, readFileSync } from "node:fs";
import { createInterface } from "node:readline";

const { TURN, GIVEN, RIDEALONG_MODEL_URL, RIDEALONG_MODEL_TOKEN, RIDEALONG_MODEL } = process.env;
const given = JSON.parse(GIVEN);
const sessionId = "made-up";
const diary = `${process.env.HOME}/prompts`;
let toolServer;
let turns = 0;
let remembered = "";

const send = (message) => console.log(JSON.stringify({ jsonrpc: "2.0", ...message }));
const update = (update) => send({ method: "session/update", params: { sessionId, update } });

async function post(url, headers, body) {
  const json = { "content-type": "application/json", accept: "application/json, text/event-stream" };
  const reply = await fetch(url, {
    method: "POST",
    headers: { ...json, ...headers },
    body: JSON.stringify(body),
  });
  return { status: reply.status, text: await reply.text() };
}

async function overStdio(call) {
  const env = Object.fromEntries(toolServer.env.map(({ name, value }) => [name, value]));
  const server = spawn(toolServer.command, toolServer.args, { env });
  server.stdin.end(`${JSON.stringify(call)}\n`);
  const [line] = await once(server.stdout, "data");
  return { text: JSON.parse(line).result.content[0].text };
}

const means = {
  token: RIDEALONG_MODEL_TOKEN,
  /** Gives all that the command printed. */
  sh: (command) =>
    spawnSync("sh", ["-c", `exec 2>&1; ${command}`], { encoding: "utf8", maxBuffer: 2 ** 26 }).stdout,
  update,
  say: (text) => update({ sessionUpdate: "agent_message_chunk", content: { type: "text", text } }),
  /** In Anthropic's format. */
  ask(content, fields = {}, { token = RIDEALONG_MODEL_TOKEN, route = "/messages" } = {}) {
    const body = {
      model: RIDEALONG_MODEL,
      max_tokens: 99,
      stream: true,
      messages: [{ role: "user", content }],
    };
    return post(RIDEALONG_MODEL_URL + route, { "x-api-key": token }, { ...body, ...fields });
  },
  async tool(name, args, token) {
    const call = { jsonrpc: "2.0", id: 1, method: "tools/call", params: { name, arguments: args } };
    if (toolServer.command) return overStdio(call);
    const headers = Object.fromEntries(toolServer.headers.map(({ name, value }) => [name, value]));
    return post(toolServer.url, token ? { authorization: `Bearer ${token}` } : headers, call);
  },
  hang: () => new Promise(() => {}),
};

const methods = {
  initialize: () => ({
    protocolVersion: 1,
    agentCapabilities: given.can ?? { mcpCapabilities: { http: true } },
  }),
  "session/new"({ mcpServers }) {
    [toolServer] = mcpServers;
    return { sessionId };
  },
  "session/load"({ mcpServers }) {
    [toolServer] = mcpServers;
    remembered = readFileSync(diary, "utf8");
    means.say("Replayed from before.");
    return {};
  },
  async "session/prompt"({ prompt: [{ text: prompt }] }) {
    appendFileSync(diary, prompt);
    const take = new Function(`return ${TURN}`)();
    const stopReason = await take({ ...means, prompt, remembered, turn: turns++ }, given);
    return { stopReason: stopReason ?? "end_turn" };
  },
};

createInterface({ input: process.stdin }).on("line", async (line) => {
  const { id, method, params } = JSON.parse(line);
  if (id === undefined || !method) return;
  if (!methods[method]) return send({ id, error: { code: -32601, message: "No such method." } });
  try {
    send({ id, result: await methods[method](params) });
  } catch ({ message }) {
    send({ id, error: { code: -32603, message } });
  }
});
