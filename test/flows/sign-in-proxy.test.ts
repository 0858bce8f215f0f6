import { request } from "node:http";
import { expect, it } from "vitest";
import { startRidealong } from "../support/server.ts";
import { createVisitor } from "../support/visitor.ts";

const publicUrl = "https://ridealong.example.com";

it("keeps its cookie and its sign-in to the HTTPS origin behind a proxy", async () => {
  const server = await startRidealong({ env: { RIDEALONG_PUBLIC_URL: publicUrl } });
  const visitor = createVisitor(server, { publicUrl });
  const { link } = await server.api.post("/users", { name: "Reviewer", email: "reviewer@example.com" });
  expect(link).toEqual({
    url: expect.stringContaining(publicUrl),
    expiresAt: expect.any(String),
    isLoopback: false,
  });

  const signedIn = await visitor.open(await server.loginLink());
  expect(signedIn.headers.get("set-cookie")).toMatch(
    /^__Host-ridealong_\w+=[^;]+; Max-Age=\d+; Path=\/; HttpOnly; Secure; SameSite=Lax$/,
  );
  const signedOut = await visitor.send("DELETE", "/session");
  expect(signedOut.headers.get("set-cookie")).toMatch(/^__Host-ridealong_\w+=; Max-Age=0; .*Secure/);

  const signInWith = (headers: object) =>
    new Promise((resolve) => {
      const options = {
        method: "POST",
        headers: { host: "ridealong.example.com", connection: "close", ...headers },
      };
      request(`${server.url}/api/v1/session`, options, (response) =>
        resolve(response.resume().statusCode),
      ).end();
    });
  // The empty body is looked at only if the origin passes.
  expect(await signInWith({ origin: publicUrl })).toBe(422);
  for (const origin of ["http://ridealong.example.com", "https://other.example.com", "null"])
    expect([origin, await signInWith({ origin })]).toEqual([origin, 403]);
  expect(await signInWith({ "sec-fetch-site": "same-site" })).toBe(403);
});

it("asks before it follows a sign-in link that another page led to", async () => {
  const server = await startRidealong();
  await server.api.patch("/me", { name: 'R&D "lead"' });
  const link = await server.loginLink();
  const visitor = createVisitor(server);

  const asked = await visitor.open(link, { headers: { "sec-fetch-site": "cross-site" } });
  expect(asked.text).toContain("signs you in as R&amp;D &quot;lead&quot;");
  const headers = { "sec-fetch-site": "cross-site", "accept-language": "de, it-CH;q=0.9, en;q=0.8" };
  expect((await visitor.open(link, { headers })).text).toMatch(/lang="it".*accedi come R&amp;D/s);
  const forged = await visitor.open(link, {
    method: "POST",
    headers: { origin: "https://other.example.com" },
  });
  expect([forged.status, await visitor.me()]).toEqual([403, undefined]);

  await visitor.open(link, { method: "POST", headers: { origin: server.url } });
  expect(await visitor.me()).toMatchObject({ isAdmin: true });
});
