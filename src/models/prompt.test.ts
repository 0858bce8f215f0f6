import fc from "fast-check";
import { expect, it } from "vitest";
import { KINDS, result, talkTo, user } from "../../test/support/model-server/client.ts";
import { say } from "../../test/support/model-server/turns.ts";
import type { Message } from "./model.ts";
import { createPromptBuilder } from "./prompt.ts";

const text = fc.constantFrom("", " \n", "words", "half \ud83d");
const part = fc.oneof(
  fc.record({ type: fc.constant("text"), text }),
  fc.record({
    type: fc.constant("call"),
    id: fc.constantFrom("", "a", "call00001", "x.y:0", "i".repeat(99)),
    name: fc.constantFrom("read_file", "", "a b"),
    arguments: fc.constantFrom(
      "{}",
      "",
      '{"a":"b',
      "[]",
      "null",
      '{"\\ud83d":["\\udc00"]}',
      '{"__proto__":{}}',
    ),
  }),
);
const history = fc.array(
  fc.oneof(
    text.map(user),
    text.map((value) => result(value)),
    fc.record({ role: fc.constant("assistant"), parts: fc.array(part, { maxLength: 3 }) }),
  ),
  { maxLength: 12 },
);
const promptOf = (messages: Message[]) => createPromptBuilder()({ system: "System", messages });

it.each(KINDS)("makes any history one that %s accepts", async (kind) => {
  const { server, ask, messages } = await talkTo(kind);
  server.respond(() => say("Accepted"));
  for (const sample of fc.sample(history, { seed: 1, numRuns: 40 })) {
    messages.length = 0;
    await ask(...sample);
  }
  expect(server.requests).toHaveLength(40);
});

it("only ever extends a request that was answered", () => {
  const extension = fc.property(history, fc.array(part), history, (before, parts, after) => {
    const sent = promptOf(before);
    expect(promptOf([...before, { role: "assistant", parts }, ...after]).slice(0, sent.length)).toEqual(sent);
  });
  fc.assert(extension, { seed: 1, numRuns: 300 });
});

it("builds on its last prompt, with the result that a fresh start gives", () => {
  const sameAsFresh = fc.property(history, history, (messages, other) => {
    const build = createPromptBuilder();
    for (const some of [...messages.map((_, index) => messages.slice(0, index + 1)), other]) {
      expect(build({ system: "System", messages: some })).toEqual(promptOf(some));
    }
  });
  fc.assert(sameAsFresh, { seed: 1, numRuns: 200 });

  const build = createPromptBuilder();
  const first = user("Go");
  const [converted] = build({ system: "", messages: [first] });
  expect(build({ system: "", messages: [first, user("More")] })[0]).toBe(converted);
  expect(build({ system: "Another", messages: [first] })[0]).toEqual({ role: "system", content: "Another" });
});

it("drops reasoning that was cut off or came without its encrypted content", () => {
  const reasoning = (openai) => ({ type: "reasoning", text: "", metadata: { openai } }) as const;
  const whole = { itemId: "rs_2", reasoningEncryptedContent: "whole" };
  const parts = [
    reasoning({ itemId: "rs_1", reasoningEncryptedContent: null }),
    reasoning(whole),
    { type: "text", text: "So far" } as const,
    reasoning({ itemId: "rs_3", reasoningEncryptedContent: "unfinished" }),
  ];
  expect(promptOf([user("Go"), { role: "assistant", parts }])[2].content).toEqual([
    { type: "reasoning", text: "", providerOptions: { openai: whole } },
    { type: "text", text: "So far" },
  ]);
});
