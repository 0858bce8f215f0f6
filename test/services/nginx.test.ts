import { once } from "node:events";
import type { LookupFunction } from "node:net";
import { Agent, fetch, type RequestInit } from "undici";
import { expect, it, onTestFinished } from "vitest";
import { WebSocket } from "ws";
import { LIMITS } from "../../src/protocol/limits.ts";
import { startNginx } from "../support/nginx.ts";
import { freePort } from "../support/programs.ts";
import { startWithProject } from "../support/server.ts";
import { ask, finish, write } from "../support/steps.ts";

/** Whatever the name, it is the nginx that this test started. */
const lookup: LookupFunction = (_name, { all }, done) =>
  all ? done(null, [{ address: "127.0.0.1", family: 4 }]) : done(null, "127.0.0.1", 4);

it("serves sign-in, commands, the WebSocket and the event stream through the manual's nginx configuration", async () => {
  const port = await freePort();
  const origin = `https://ridealong.example.com:${port}`;
  const { url, api, model, start, loginLink } = await startWithProject({
    env: { RIDEALONG_PUBLIC_URL: origin, RIDEALONG_PROXIES: "1" },
  });
  const { ca, accessLog } = await startNginx({ port, upstream: url });
  const dispatcher = new Agent({ allowH2: true, connect: { ca, lookup } });
  onTestFinished(() => dispatcher.destroy());

  const link = await loginLink();
  const signedIn = await fetch(link, { dispatcher, redirect: "manual" });
  expect(signedIn.headers.get("set-cookie")).toContain("Secure");
  const headers = { origin, cookie: signedIn.headers.get("set-cookie")?.split(";")[0] ?? "" };
  const send = (path: string, init?: RequestInit) => fetch(origin + path, { dispatcher, headers, ...init });
  expect(await (await send("/runs")).text()).toContain("<!doctype html>");

  model.script(ask(), write("a.md"), finish());
  const { id, question } = await api.waiting((await start()).id);
  const run = `/api/v1/runs/${id}`;
  const heard = { socket: "", stream: "" };
  const socket = new WebSocket(`${origin.replace("https", "wss")}${run}/socket`, { ca, lookup, headers });
  socket.on("message", (data) => {
    heard.socket += data;
  });
  await once(socket, "open");
  const stream = await send(`${run}/stream`);

  const body = JSON.stringify({ questionId: question?.id, text: "That one." });
  expect((await send(`${run}/answers`, { method: "POST", body })).status).toBe(200);
  // The stream never ends by itself, so a proxy that buffers would keep its last events.
  for await (const chunk of stream.body ?? []) {
    heard.stream += Buffer.from(chunk);
    if (heard.stream.includes('"type":"ended"')) break;
  }
  expect(heard.stream).toContain('"type":"published"');
  await expect.poll(() => heard.socket).toContain('"type":"ended"');
  socket.terminate();

  const upload = (bytes: number) => send(`${run}/messages`, { method: "POST", body: " ".repeat(bytes) });
  expect((await upload(LIMITS.requestBytes)).status).toBe(422);
  expect(await (await upload(LIMITS.requestBytes + 1)).json()).toMatchObject({ status: 413 });
  expect(accessLog()).toContain("GET /login 303");
  expect(accessLog()).not.toContain(new URL(link).searchParams.get("token"));
});
