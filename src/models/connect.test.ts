import { describe, expect, it, onTestFinished, vi } from "vitest";
import { KINDS, result, talkTo, user } from "../../test/support/model-server/client.ts";
import { call, calls, hold, say } from "../../test/support/model-server/turns.ts";
import { connectModel } from "./connect.ts";
import { ContextOverflow } from "./model.ts";

const CUT_JSON = '{"path":"a.md","content":"hal';

describe.each(KINDS)("a conversation with %s", (kind) => {
  it("returns text and calls in order, with token counts that do not overlap", async () => {
    const { server, ask } = await talkTo(kind);
    const usage = { input: 100, output: 20, cacheRead: 900 };
    server.script({ text: "Reading 😀 it.", ...call("read_file", { path: "a.md" }), usage });
    expect(await ask()).toMatchObject({
      stop: "complete",
      parts: [
        { type: "text", text: "Reading 😀 it." },
        { type: "call", name: "read_file", arguments: '{"path":"a.md"}' },
      ],
      usage: { ...usage, cacheWrite: 0 },
    });
    expect(server.requests[0]).toMatchObject({ format: kind, system: "Be useful.", tools: ["read_file"] });
    expect(JSON.stringify(server.requests[0].body)).not.toMatch(/temperature|tool_choice|toolConfig/);
  });

  it.each([
    ["all", { input: 0, cacheRead: 0, output: 0 }],
    ["input", { input: 0, cacheRead: 0, output: 20 }],
    ["output", { input: 100, cacheRead: 900, output: 0 }],
  ])("gives zero for the token counts that a server leaves out: %s", async (omitUsage, counts) => {
    const { server, ask, retries } = await talkTo(kind);
    server.script({ text: "Hello", usage: { input: 100, output: 20, cacheRead: 900 }, omitUsage });
    expect(await ask()).toMatchObject({ stop: "complete", usage: { ...counts, cacheWrite: 0 } });
    expect(retries).toEqual([]);
  });

  it("follows a provider to its new key, and then to its new address with the whole conversation", async () => {
    const { server, settings, messages, options } = await talkTo(kind, {}, { apiKey: "second" });
    const moved = await talkTo(kind, {}, { apiKey: "second" });
    let current = settings;
    const model = connectModel(settings, async () => current);
    const ask = () => model.reply({ system: "", tools: [], messages, cacheKey: "run-1" }, options);
    await expect(ask()).rejects.toMatchObject({ said: { params: { status: expect.any(Number) } } });

    current = { ...settings, apiKey: "second" };
    server.script(say("Here"));
    messages.push({ role: "assistant", parts: (await ask()).parts }, user("Go on."));

    current = { ...current, baseUrl: moved.server.baseUrl };
    moved.server.script(say("There"));
    await ask();
    expect(moved.server.requests[0].messages.map(({ role }) => role)).toEqual(["user", "assistant", "user"]);
  });

  it("streams text before the reply is finished", async () => {
    const { server, ask, streamed } = await talkTo(kind);
    const turn = hold(say("Half way"));
    server.script(turn);
    const reply = ask();
    await expect.poll(() => streamed.join("")).toBe("Half way");
    turn.release();
    expect((await reply).stop).toBe("complete");
  });

  it("gives every call one result, and puts a comment after all of them", async () => {
    const { server, ask } = await talkTo(kind);
    server.script(
      calls(["read_file", { path: "a" }], ["read_file", { path: "b" }], ["read_file", {}]),
      say("Ok"),
    );
    await ask();
    await ask(result("first"), user("A comment"), result(""));
    expect(server.requests[1].messages.slice(2)).toMatchObject([
      { role: "result", text: "first" },
      { role: "result", text: "(no output)" },
      { role: "result", text: expect.stringContaining("interrupted") },
      { role: "user", text: "A comment" },
    ]);
  });

  it("never replays a reply that is empty, blank or only reasoning", async () => {
    const { server, ask } = await talkTo(kind);
    server.script({}, say(" \n"), { reasoning: "Hmm" }, { reasoning: "So", stop: "length" }, say("Done"));
    for (let turn = 0; turn < 5; turn++) await ask(user("Go on."));
    expect(server.requests.map(({ step }) => step)).toEqual([0, 0, 0, 0, 0]);
  });

  it("sends signed reasoning back as it came, turn after turn", async () => {
    const { server, ask } = await talkTo(kind);
    server.script(
      { reasoning: "First, read.", ...calls(["read_file", { path: "a" }], ["read_file", { path: "b" }]) },
      { reasoning: "Now answer.", text: "It says a." },
      { reasoning: "Again.", text: "Once more.", ...call("read_file", { path: "a" }) },
      say("Done"),
    );
    expect((await ask()).parts[0]).toMatchObject({ type: "reasoning", text: "First, read." });
    await ask(result("a"), result("b"), user("A comment"));
    await ask(user("Sure?"));
    await ask(result("a"));
    expect(server.rejections).toEqual([]);
    expect(JSON.stringify(server.requests[3].body)).toMatch(/First, read\..*Now answer\..*Again\./);
  });

  it("survives repeated ids, odd names and broken text", async () => {
    const { server, ask } = await talkTo(kind);
    const same = { name: "read_file", args: { path: "\ud83d" }, id: "same" };
    server.script(
      { calls: [same, same, { name: "no such.tool", id: "functions.x:0" }] },
      { calls: [same] },
      say("Ok"),
    );
    expect((await ask()).parts).toHaveLength(3);
    await ask(result("one \ud83d"), result("two"), result("three", true));
    await ask(result("four"), user("\udc00"));
    expect(server.requests[2].results).toEqual(["one \ufffd", "two", "three", "four"]);
  });

  it("reports a reply that hit the output limit, and carries on from it", async () => {
    const { server, ask } = await talkTo(kind);
    server.script(
      { text: "Writing", calls: [{ name: "write_file", rawArguments: CUT_JSON }], stop: "length" },
      say("Ok"),
    );
    expect((await ask()).stop).toBe("cut");
    expect((await ask(result("It was cut.", true), user("Write in parts."))).stop).toBe("complete");
  });

  it("reports a refusal", async () => {
    const { server, ask } = await talkTo(kind);
    server.script({ stop: "refusal" });
    expect((await ask()).stop).toBe("refused");
  });

  it("reports an overflow without retrying", async () => {
    const { ask, retries } = await talkTo(kind, {}, { contextTokens: 500 });
    await expect(ask(user("word ".repeat(1000)))).rejects.toBeInstanceOf(ContextOverflow);
    expect(retries).toEqual([]);
  });

  it("never takes a key from the environment", async () => {
    for (const name of ["ANTHROPIC_API_KEY", "OPENAI_API_KEY", "GOOGLE_GENERATIVE_AI_API_KEY"]) {
      vi.stubEnv(name, "from-the-environment");
    }
    onTestFinished(() => void vi.unstubAllEnvs());
    const { server, ask } = await talkTo(kind, { apiKey: undefined }, {});
    server.script(say("Hello"));
    await ask();
    expect(JSON.stringify(server.requests[0].headers)).not.toContain("from-the-environment");
  });
});

describe.each(["anthropic", "openai", "openai-compatible"] as const)("a cut call from %s", (kind) => {
  it.each([
    [CUT_JSON, "length"],
    [CUT_JSON, undefined],
    ["", "length"],
  ] as const)("keeps %j as sent when the stop is %s, and replays it as {}", async (rawArguments, stop) => {
    const { server, ask } = await talkTo(kind);
    server.script({ reasoning: "Write.", calls: [{ name: "write_file", rawArguments }], stop }, say("Ok"));
    expect((await ask()).parts.at(-1)).toMatchObject({ type: "call", arguments: rawArguments });
    await ask(result("It was cut.", true));
    expect(server.requests[1].messages[1].calls[0].args).toEqual({});
  });

  it("is not confused with a finished call that takes no arguments", async () => {
    const { server, ask } = await talkTo(kind);
    server.script({ calls: [{ name: "list_files", rawArguments: "" }] });
    expect((await ask()).parts).toMatchObject([{ arguments: "{}" }]);
  });
});

it.each(["anthropic", "google"] as const)("reports a call that %s itself found malformed", async (kind) => {
  const { server, ask } = await talkTo(kind);
  server.script({ ...call("read_file"), stop: "malformed" });
  expect((await ask()).stop).toBe("malformed");
});

it("treats a reply that runs into the context window as an overflow", async () => {
  const { server, ask } = await talkTo("anthropic");
  server.script({ text: "And then", stop: "overflow" });
  await expect(ask()).rejects.toBeInstanceOf(ContextOverflow);
});

it.each([
  [{ kind: "scripted" }, /no endpoint/],
  [{ kind: "anthropic" }, /no API key/],
  [{ kind: "openai-compatible" }, /needs a base URL/],
  [{ kind: "openai-compatible", baseUrl: "localhost:11434/v1" }, /needs a base URL/],
  [{ kind: "openai-compatible", baseUrl: "http://me:secret@localhost/v1" }, /no password/],
  [{ kind: "openai", apiKey: "sk-one\ntwo" }, /Paste it again/],
] as const)("refuses to connect to %j", (config, message) => {
  expect(() => connectModel({ model: "any", stallSeconds: 1, ...config })).toThrow(message);
});
