import { describe, expect, it, onTestFinished, vi } from "vitest";
import { KEY } from "../../../test/support/model-server/client.ts";
import { startModelServer } from "../../../test/support/model-server/server.ts";
import { call, fail, hold, say } from "../../../test/support/model-server/turns.ts";
import { modelRelay, type RelayedReply, type RelayFailure, type RelayHooks } from "./relay.ts";

const TOKEN = "this-runs-token";
const URL_SOURCE = "https://files.example/a.png";
const schema = { type: "object" };
const hello = { role: "user", content: [{ type: "text", text: "Hello." }] };

const FORMATS = {
  anthropic: {
    path: "/v1/messages",
    body: { max_tokens: 9, messages: [hello], tools: [{ name: "edit", input_schema: schema }] },
    end: "message_stop",
    whole: {
      content: [{ type: "text", text: "Done." }],
      usage: { input_tokens: 100, cache_read_input_tokens: 50, output_tokens: 10 },
    },
  },
  openai: {
    path: "/v1/responses",
    body: {
      input: [{ role: "user", content: "Hello." }],
      tools: [{ type: "function", name: "edit", parameters: schema }],
    },
    end: "response.completed",
    whole: {
      error: null,
      output: [{ type: "message", content: [{ type: "output_text", text: "Done." }] }],
      usage: { input_tokens: 150, input_tokens_details: { cached_tokens: 50 }, output_tokens: 10 },
    },
  },
  "openai-compatible": {
    path: "/v1/chat/completions",
    body: {
      messages: [{ role: "user", content: "Hello." }],
      tools: [{ type: "function", function: { name: "edit", parameters: schema } }],
    },
    end: "[DONE]",
    whole: {
      choices: [{ message: { content: "Done." } }],
      usage: { prompt_tokens: 150, prompt_tokens_details: { cached_tokens: 50 }, completion_tokens: 10 },
    },
  },
};
type Kind = keyof typeof FORMATS;

async function relayTo(kind: Kind, hooks: Partial<RelayHooks> = {}) {
  const model = await startModelServer({ apiKey: KEY });
  onTestFinished(model.close);
  const config = {
    kind,
    baseUrl: model.baseUrl,
    apiKey: KEY,
    headers: { "x-team": "docs" },
    model: "the-one",
    stallSeconds: 20,
    prices: { input: 1e3, output: 1e4, cacheRead: 100 },
  };
  const replies: RelayedReply[] = [];
  const failures: RelayFailure[] = [];
  const run = new AbortController();
  const before = vi.fn(async () => true);
  const relay = modelRelay(
    async () => config,
    TOKEN,
    {
      before,
      after: async (reply) => void replies.push(reply),
      failed: (failure) => failures.push(failure),
      ...hooks,
    },
    run.signal,
  );
  const send = (fields = {}, { path = FORMATS[kind].path, headers = {}, ...init } = {}) =>
    relay(
      new Request(`http://relay.test${path}`, {
        method: "POST",
        headers: { authorization: `Bearer ${TOKEN}`, ...headers },
        body: JSON.stringify({ model: "the-one", stream: true, ...FORMATS[kind].body, ...fields }),
        ...init,
      }),
    );
  return { model, config, replies, failures, run, before, send };
}

async function readUntil(reader, words: string): Promise<string> {
  let text = "";
  while (!text.includes(words)) text += Buffer.from((await reader.read()).value);
  return text;
}

describe.each(Object.keys(FORMATS) as Kind[])("the relay to %s", (kind) => {
  const usage = { input: 100, cacheRead: 50, cacheWrite: 0, output: 10 };

  it("streams text at once, and holds the end back until the step is counted", async () => {
    const counting = hold({});
    const { model, send, before } = await relayTo(kind, { after: counting.pause as never });
    model.script({ ...call("edit"), text: "Editing.", usage });
    let [text, isOver] = ["", false];
    const reading = (async () => {
      for await (const chunk of (await send()).body) text += Buffer.from(chunk);
      isOver = true;
    })();
    expect(await counting.arrived).toEqual({
      usage,
      costUsd: 0.205,
      text: "Editing.",
      tools: ["edit"],
      whole: true,
    });
    await expect.poll(() => text).toContain("ing.");
    expect([isOver, text.includes(FORMATS[kind].end)]).toEqual([false, false]);
    counting.release();
    await reading;
    expect(text).toContain(FORMATS[kind].end);
    expect(before).toHaveBeenCalledOnce();
    expect(model.requests[0].headers["x-team"]).toBe("docs");
    expect(JSON.stringify(model.requests[0].headers)).not.toContain(TOKEN);
  });

  it("counts a reply that is not streamed", async () => {
    const { model, send, replies } = await relayTo(kind);
    model.script(fail(200, FORMATS[kind].whole));
    expect(await (await send({ stream: false })).json()).toEqual(FORMATS[kind].whole);
    expect(replies).toEqual([{ usage, costUsd: 0.205, text: "Done.", tools: [], whole: true }]);
  });

  it("estimates a reply that the agent hangs up on, that breaks off, or that has no counts", async () => {
    const { model, send, replies, failures } = await relayTo(kind);
    const text = "Long. ".repeat(70);
    model.script(
      hold(say(`${text}End`)),
      { text, ...call("edit"), breakOff: "close" },
      { text, omitUsage: "all" },
    );
    const reader = (await send()).body.getReader();
    await readUntil(reader, "End");
    await reader.cancel();
    await expect.poll(() => replies.length).toBe(1);
    const broken = await (await send()).text();
    await (await send()).text();

    expect(broken).toContain("ended before it was finished");
    expect(replies.map(({ whole, estimated }) => [whole, estimated])).toEqual([
      [false, true],
      [false, true],
      [true, true],
    ]);
    for (const reply of replies)
      expect([reply.usage.input > 0, reply.usage.output >= 120]).toEqual([true, true]);
    expect(failures).toMatchObject([{ message: { code: "model.reply_unfinished" }, by: "provider" }]);
  });

  it("says whether a provider's refusal will last, and never passes its key on", async () => {
    const { model, send, replies, failures } = await relayTo(kind);
    const echo = { error: { message: `Bad key ${KEY}` } };
    model.script(
      fail(401, `Bad key ${KEY.slice(0, -2)}`),
      fail(429, `Slow down, ${KEY}`, { "retry-after": "7", "x-echo": KEY }),
      fail(400, "prompt is too long: 9 tokens > 8 maximum"),
      { raw: [`data: ${JSON.stringify(echo)}\n\n`] },
      { raw: [`data: {"echo":"${KEY}"}\n\n`] },
    );
    const answers = [];
    for (let left = 5; left > 0; left--) {
      const answer = await send();
      answers.push([answer.status, Object.fromEntries(answer.headers), await answer.text()]);
    }
    expect(JSON.stringify(answers)).not.toContain("CANARY");
    expect(answers.slice(0, 3)).toMatchObject([
      [400, {}, expect.stringContaining("Check the API key")],
      [503, { "retry-after": "7" }, expect.stringContaining("Slow down")],
      [400, {}, expect.stringMatching(/context_length_exceeded.*prompt is too long/)],
    ]);
    expect(failures.map(({ by }) => by)).toEqual(Array(5).fill("provider"));
    expect(replies.slice(0, 3).map(({ costUsd }) => costUsd)).toEqual([0, 0, 0]);
  });
});

const block = (part: object) => ({ messages: [{ role: "user", content: [part] }] });
const image = { type: "image", source: { type: "url", url: URL_SOURCE } };
const item = (fields: object) => ({ input: [fields] });

it.each<[Kind, Record<string, object>]>([
  [
    "anthropic",
    {
      "tools.0.type: web_search_20260318": { tools: [{ type: "web_search_20260318", name: "web_search" }] },
      mcp_servers: { mcp_servers: [{ type: "url", url: URL_SOURCE }] },
      "container: c": { container: "c" },
      fallbacks: { fallbacks: [{ model: "dearer" }] },
      "speed: fast": { speed: "fast" },
      "messages.0.content.0.source.type: url": block(image),
      "messages.0.content.0.content.0.source.type: url": block({
        type: "tool_result",
        tool_use_id: "a",
        content: [image],
      }),
      "messages.0.content.0.source.type: file": block({
        type: "document",
        source: { type: "file", file_id: "f" },
      }),
      "messages.0.content.0.tool.type: tool_definition": block({
        type: "tool_addition",
        tool: { type: "tool_definition" },
      }),
      "context_management.edits.0.type: compact_20260112": {
        context_management: { edits: [{ type: "compact_20260112" }] },
      },
    },
  ],
  [
    "openai",
    {
      "tools.0.type: web_search": { tools: [{ type: "web_search" }] },
      "tools.0.execution: server": { tools: [{ type: "tool_search", execution: "server" }] },
      "tools.0.tools.0.type: mcp": { tools: [{ type: "namespace", name: "n", tools: [{ type: "mcp" }] }] },
      "input.0.tools.0.type: mcp": item({
        type: "additional_tools",
        role: "developer",
        tools: [{ type: "mcp" }],
      }),
      "input.0.type: item_reference": item({ type: "item_reference", id: "msg_1" }),
      [`input.0.content.0.image_url: ${URL_SOURCE}`]: item({
        role: "user",
        content: [{ type: "input_image", image_url: URL_SOURCE }],
      }),
      "input.0.content.0.file_data": item({ role: "user", content: [{ type: "input_file", file_id: "f" }] }),
      "previous_response_id: r": { previous_response_id: "r" },
      prompt: { prompt: { id: "p" } },
      "background: true": { background: true },
      "store: true": { store: true },
      "service_tier: priority": { service_tier: "priority" },
    },
  ],
  [
    "openai-compatible",
    {
      "n: 2": { n: 2 },
      models: { models: ["dearer"] },
      plugins: { plugins: [{ id: "web" }] },
      web_search_options: { web_search_options: {} },
      "tools.0.type: browser_search": { tools: [{ type: "browser_search" }] },
      [`messages.0.content.0.image_url.url: ${URL_SOURCE}`]: block({
        type: "image_url",
        image_url: { url: URL_SOURCE },
      }),
    },
  ],
])("the relay to %s names what is not on its allow-list, and sends none of it", async (kind, cases) => {
  const { model, send, failures, before } = await relayTo(kind);
  for (const fields of Object.values(cases)) expect((await send(fields)).status).toBe(400);
  expect(failures.map(({ message }) => message.params?.part)).toEqual(Object.keys(cases));
  expect([model.requests, model.rejections, before.mock.calls]).toEqual([[], [], []]);
});

it("the relay serves one token, one model and its provider's routes, and nothing once the run has ended", async () => {
  const { model, send, failures, run } = await relayTo("anthropic");
  const answers = [
    await send({}, { headers: { authorization: "Bearer another" } }),
    await send({ model: "dearer" }),
    await send({}, { path: "/v1/messages/batches" }),
    await send({}, { path: "/v1/responses" }),
    await send({}, { body: "[" }),
    await send({}, { body: " ".repeat(32 * 1024 * 1024 + 1) }),
  ];
  run.abort();
  answers.push(await send());
  expect(answers.map(({ status }) => status)).toEqual([401, 400, 404, 404, 400, 413, 400]);
  expect(failures.map(({ message, by }) => `${by} ${message.code}`)).toEqual(
    ["wrong_token", "other_model", "route", "route", "unreadable", "too_large"].map(
      (code) => `relay model.relay.${code}`,
    ),
  );
  expect([model.requests, model.rejections]).toEqual([[], []]);
});

it("the relay sends on only what it checked", async () => {
  const [claude, codex, chat] = [
    await relayTo("anthropic"),
    await relayTo("openai"),
    await relayTo("openai-compatible"),
  ];
  const cached = { type: "text", text: "Hello.", cache_control: { type: "ephemeral", ttl: "1h" } };
  const twice = `{"model":"dearer","model":"the-one","max_tokens":9,${JSON.stringify(block(cached)).slice(1)}`;
  const headers = {
    "anthropic-beta": "mcp-client-2026-11-21, effort-2025-11-24",
    "anthropic-workspace-id": "w",
  };
  await claude.send({}, { body: twice, headers });
  await codex.send({ reasoning: { effort: "low", mode: "pro" } });
  await chat.send({ stream_options: { include_usage: false } });

  const [sent] = claude.model.requests;
  expect(sent.body).toEqual({
    model: "the-one",
    max_tokens: 9,
    ...block({ ...cached, cache_control: { type: "ephemeral" } }),
  });
  expect(Number(sent.headers["content-length"])).toBe(JSON.stringify(sent.body).length);
  expect([sent.headers["anthropic-beta"], sent.headers["anthropic-workspace-id"]]).toEqual([
    "effort-2025-11-24",
    undefined,
  ]);
  expect([codex.model.requests[0].body.store, codex.model.requests[0].body.reasoning]).toEqual([
    false,
    { effort: "low" },
  ]);
  expect(chat.model.requests[0].body.stream_options).toEqual({ include_usage: true });
});

it("the relay drops what the checkpoint declines, and holds only so many requests", async () => {
  const checkpoint = hold({});
  const before = () => checkpoint.pause(undefined).then(() => false);
  const { model, send, replies, failures } = await relayTo("anthropic", { before });
  const held = Array.from({ length: 16 }, () => send());
  expect((await send()).status).toBe(503);
  checkpoint.release();
  expect(new Set((await Promise.all(held)).map(({ status }) => status))).toEqual(new Set([400]));
  expect([model.requests, replies]).toEqual([[], []]);
  expect(failures).toMatchObject([{ message: { code: "model.relay.too_many" } }]);
});

it("the relay accounts for every request that the checkpoint let through, even one that it then cannot send", async () => {
  const { model, config, send, replies, failures, before, run } = await relayTo("anthropic");
  config.apiKey = "a key\nwith a line break";
  await send();
  config.apiKey = KEY;
  before.mockImplementation(async () => {
    run.abort();
    return true;
  });
  await send();
  expect([model.requests, replies.map(({ costUsd }) => costUsd)]).toEqual([[], [0, 0]]);
  expect(failures).toMatchObject([{ message: { code: "model.malformed_key" } }]);
});
