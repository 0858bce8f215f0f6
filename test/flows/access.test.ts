import { request } from "node:http";
import { expect, it } from "vitest";
import { createApiClient } from "../support/api-client.ts";
import { storedText } from "../support/database.ts";
import { ADMIN_TOKEN, MODEL_KEY, startRidealong } from "../support/server.ts";
import { finish, write } from "../support/steps.ts";
import { startWithForge } from "../support/with-forge.ts";

async function signIn(link: string) {
  const response = await fetch(link, { redirect: "manual" });
  return { setCookie: response.headers.get("set-cookie"), location: response.headers.get("location") };
}

it("signs in with a link once, and signs out", async () => {
  const { url, loginLink } = await startRidealong();
  const link = await loginLink();
  await fetch(link, { method: "HEAD" });

  const { setCookie } = await signIn(link);

  expect(setCookie).toMatch(/HttpOnly; SameSite=Lax/);
  expect(await signIn(link)).toEqual({ setCookie: null, location: "/?login=expired" });
  const headers = { cookie: setCookie?.split(";")[0] ?? "" };
  expect(await (await fetch(`${url}/api/v1/me`, { headers })).json()).toMatchObject({ isAdmin: true });
  await fetch(`${url}/api/v1/session`, { method: "DELETE", headers });
  expect((await fetch(`${url}/api/v1/me`, { headers })).status).toBe(401);
});

it("accepts an API token until it is revoked, and a link's secret never", async () => {
  const { api, url, loginLink } = await startRidealong();
  const { id, token } = await api.post("/tokens", { name: "Script" });
  const statusWith = async (secret: string) =>
    (await createApiClient(() => url, secret).send("GET", "/me")).status;

  expect(await statusWith(token)).toBe(200);
  expect(JSON.stringify(await api.get("/tokens"))).not.toContain(token);
  expect(await statusWith(new URL(await loginLink()).searchParams.get("token") ?? "")).toBe(401);
  await api.delete(`/tokens/${id}`);
  expect(await statusWith(token)).toBe(401);
});

it("refuses other sites, by Origin and by Host", async () => {
  const { api, url } = await startRidealong({
    env: { RIDEALONG_PUBLIC_URL: "https://ridealong.example.com/" },
  });
  const fromOrigin = async (origin: string) =>
    (await api.send("POST", "/projects", { name: "P" }, { origin })).status;
  const toHost = (host: string) =>
    new Promise((resolve) => {
      const headers = { host, authorization: `Bearer ${ADMIN_TOKEN}` };
      request(`${url}/api/v1/me`, { headers }, (response) => resolve(response.resume().statusCode)).end();
    });

  for (const origin of ["https://other.example.com", "http://127.0.0.1:1", "null"])
    expect(await fromOrigin(origin)).toBe(403);
  for (const origin of [url, "https://ridealong.example.com"]) expect(await fromOrigin(origin)).toBe(201);
  expect(await toHost("other.example.com")).toBe(403);
  expect(await toHost("ridealong.example.com")).toBe(200);
});

it("keeps secrets out of replies, events, model requests and the data folder", async () => {
  const { api, model, forge, dataDir, run } = await startWithForge();
  model.script(write("a.md"), finish());
  const published = await run();
  forge.failNext(400, { message: `Bad token ${forge.token}`, times: 10 });
  model.script(write("b.md"), finish());
  const failed = await run();
  expect([published.publication?.status, failed.publication?.status]).toEqual(["published", "failed"]);

  const served = await Promise.all(
    ["/providers", "/projects", "/runs", `/runs/${failed.id}/events`].map((path) => api.get(path)),
  );
  const everything =
    JSON.stringify([served, model.requests.map(({ body }) => body)]) + (await storedText(dataDir));
  for (const secret of [forge.token, MODEL_KEY, ADMIN_TOKEN]) expect(everything.includes(secret)).toBe(false);
});
