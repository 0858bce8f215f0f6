// An agent that speaks just enough of the Agent Client Protocol. It heeds no cancel, and at each prompt runs the
// function in TURN, whose result is its reason for stopping.
import { spawnSync } from "node:child_process";
import { createInterface } from "node:readline";

const { TURN, GIVEN, RIDEALONG_MODEL_URL, RIDEALONG_MODEL_TOKEN, RIDEALONG_MODEL } = process.env;
const sessionId = "made-up";
let toolServer;
let turns = 0;

const send = (message) => console.log(JSON.stringify({ jsonrpc: "2.0", ...message }));

async function post(url, headers, body) {
  const json = { "content-type": "application/json", accept: "application/json, text/event-stream" };
  const reply = await fetch(url, {
    method: "POST",
    headers: { ...json, ...headers },
    body: JSON.stringify(body),
  });
  return { status: reply.status, text: await reply.text() };
}

const means = {
  token: RIDEALONG_MODEL_TOKEN,
  /** Gives all that the command printed. */
  sh: (command) =>
    spawnSync("sh", ["-c", `exec 2>&1; ${command}`], { encoding: "utf8", maxBuffer: 2 ** 26 }).stdout,
  say(text) {
    const update = { sessionUpdate: "agent_message_chunk", content: { type: "text", text } };
    send({ method: "session/update", params: { sessionId, update } });
  },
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
  tool(name, args, token) {
    const headers = Object.fromEntries(toolServer.headers.map(({ name, value }) => [name, value]));
    const call = { jsonrpc: "2.0", id: 1, method: "tools/call", params: { name, arguments: args } };
    return post(toolServer.url, token ? { authorization: `Bearer ${token}` } : headers, call);
  },
  hang: () => new Promise(() => {}),
};

const methods = {
  initialize: () => ({ protocolVersion: 1, agentCapabilities: { mcpCapabilities: { http: true } } }),
  "session/new"({ mcpServers }) {
    [toolServer] = mcpServers;
    return { sessionId };
  },
  async "session/prompt"({ prompt }) {
    const take = new Function(`return ${TURN}`)();
    const stopReason = await take({ ...means, prompt: prompt[0].text, turn: turns++ }, JSON.parse(GIVEN));
    return { stopReason: stopReason ?? "end_turn" };
  },
};

createInterface({ input: process.stdin }).on("line", async (line) => {
  const { id, method, params } = JSON.parse(line);
  if (id === undefined || !method) return;
  if (methods[method]) send({ id, result: await methods[method](params) });
  else send({ id, error: { code: -32601, message: "No such method." } });
});
