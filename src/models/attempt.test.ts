import { once } from "node:events";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { listenOnLoopback } from "../../test/support/loopback.ts";
import { KINDS, talkTo } from "../../test/support/model-server/client.ts";
import { call, fail, hold, say } from "../../test/support/model-server/turns.ts";
import { attempt } from "./attempt.ts";

/** Runs the formats side by side, so that they share one backoff. */
const inEveryFormat = (check) => Promise.all(KINDS.map(check));

it.each([
  ["error_frame", 20, /broke off|answered 503/],
  ["close", 20, /finished/],
  ["reset", 20, /connection to the model broke/],
  ["stall", 0.5, /sent nothing for 0.5 s/],
] as const)(
  "drops a reply that ends in %s, calls and all, and asks again",
  (breakOff, stallSeconds, reason) =>
    inEveryFormat(async (kind) => {
      const { server, ask, retries, streamed } = await talkTo(kind, { stallSeconds });
      server.script({ text: "First try", ...call("read_file", { path: "a" }), breakOff });
      server.respond(() => say("Second try"));
      expect((await ask()).parts, kind).toMatchObject([{ type: "text", text: "Second try" }]);
      expect(retries[0].reason, kind).toMatch(reason);
      expect(streamed.join(""), kind).toBe("Second try");
    }),
);

it("counts the wait for headers as a stall", () =>
  inEveryFormat(async (kind) => {
    const { server, ask, retries } = await talkTo(kind, { stallSeconds: 0.5 });
    server.script(hold(fail(400)));
    server.respond(() => say("Hello"));
    await ask();
    expect(retries[0].reason, kind).toContain("sent nothing");
  }));

it("takes any byte, even a comment, as a sign of life", async () => {
  const { server, url: baseUrl } = await listenOnLoopback((_, response) => response.flushHeaders());
  const arrival = once(server, "request");
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  onTestFinished(() => void vi.useRealTimers());
  const limits = { signal: new AbortController().signal, stallSeconds: 10 };
  let heard = 0;
  const outcome = attempt({ kind: "openai", baseUrl, apiKey: "" }, limits, async (send) => {
    const reader = (await send(baseUrl)).body.getReader();
    const [, response] = await arrival;
    for (; heard < 3; heard++) {
      vi.advanceTimersByTime(9000);
      response.write(": still here\n\n");
      await reader.read();
    }
    vi.advanceTimersByTime(10_000);
    await reader.read();
  });
  await expect(outcome).rejects.toThrow("sent nothing for 10 s");
  expect(heard).toBe(3);
});

describe.each(KINDS)("a request to %s", (kind) => {
  it.each([
    ["in the middle of the reply", say("Half")],
    ["before any answer", fail(500)],
  ])("can be cancelled %s", async (_, held) => {
    const { server, ask, controller, retries } = await talkTo(kind);
    const turn = hold(held);
    server.script(turn);
    const reply = ask();
    await turn.arrived;
    const reason = new Error("Cancelled");
    controller.abort(reason);
    await expect(reply).rejects.toBe(reason);
    expect(retries).toEqual([]);
  });

  it("is not taken in by a web page at the wrong address", async () => {
    const { url: baseUrl } = await listenOnLoopback((_, response) =>
      response.writeHead(200, { "content-type": "text/html" }).end("<html>Welcome</html>"),
    );
    const { ask } = await talkTo(kind, { baseUrl });
    await expect(ask()).rejects.toThrow(`try ${baseUrl}/v1`);
  });

  it("does not carry the key along a redirect", async () => {
    const { server, ask } = await talkTo(kind);
    const elsewhere = vi.fn((_, response) => response.end());
    server.script(fail(307, "Moved", { location: (await listenOnLoopback(elsewhere)).url }));
    await expect(ask()).rejects.toThrow(/307.*base URL/);
    expect(elsewhere).not.toHaveBeenCalled();
  });
});
