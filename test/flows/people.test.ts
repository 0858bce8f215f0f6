import { expect, it, onTestFinished, vi } from "vitest";
import { hold } from "../support/model-server/turns.ts";
import { addPerson, openAs, sendAs } from "../support/people.ts";
import { startRidealong, startWithProject } from "../support/server.ts";
import { finish } from "../support/steps.ts";
import { auditLines, createVisitor, secretOf } from "../support/visitor.ts";

const REVIEWER = { name: "Reviewer", email: "Reviewer@Example.com" };

it("invites, lists, changes and removes a person, and records each", async () => {
  const { api, url } = await startRidealong();
  const { link, ...account } = await api.post("/users", REVIEWER);
  const path = `/users/${account.id}`;
  expect(account).toMatchObject({
    email: "reviewer@example.com",
    status: "invited",
    isAdmin: false,
    hasPassword: false,
  });
  expect(link).toMatchObject({ isLoopback: true, warning: expect.stringContaining("RIDEALONG_PUBLIC_URL") });
  expect(link.url).toContain(`${url}/set-password#`);
  expect((await api.get("/users")).items).toEqual([expect.objectContaining({ name: "Admin" }), account]);

  const refusals = [
    ["POST", "/users", { ...REVIEWER, email: "REVIEWER@example.com" }, 409],
    ["POST", "/users", { ...REVIEWER, email: "a\u0000b@example.com" }, 422],
    ["PATCH", path, { email: "ADMIN@ridealong.invalid" }, 409],
    ["PATCH", "/me", { email: REVIEWER.email }, 409],
    ["PATCH", path, { usesOidc: true }, 422],
    ["POST", "/users/nobody/password-links", {}, 404],
  ] as const;
  for (const [method, to, body, status] of refusals)
    expect([to, body, (await api.send(method, to, body)).status]).toEqual([to, body, status]);

  expect(await api.patch(path, { name: "Owner", email: "Owner@example.com" })).toEqual({
    ...account,
    name: "Owner",
    email: "owner@example.com",
  });
  // It went to the old address.
  expect((await api.send("POST", "/password-links/check", { token: secretOf(link) })).status).toBe(404);
  await api.delete(path);
  expect((await api.send("GET", path)).status).toBe(404);
  expect(await auditLines(api)).toEqual([
    "Admin: user.invited Reviewer",
    "Admin: user.changed Owner name email",
    "Admin: user.removed Owner",
  ]);
});

it("invites an email once when asked several times at once", async () => {
  const { api } = await startRidealong();
  const replies = await Promise.all([1, 2, 3].map(() => api.send("POST", "/users", REVIEWER)));
  expect(replies.map(({ status }) => status).sort()).toEqual([201, 409, 409]);
  expect((await api.get("/users")).items).toHaveLength(2);
});

it("keeps the last admin, even when two step down or remove each other at once", async () => {
  const server = await startRidealong();
  const { api } = server;
  const adminsLeft = async () =>
    (await api.get("/users")).items.filter((user: { isAdmin: boolean }) => user.isAdmin);
  const path = `/users/${(await api.get("/me")).id}`;
  expect((await api.send("DELETE", path)).body.detail).toContain("Admin is the only admin");
  expect((await api.send("PATCH", path, { isAdmin: false })).status).toBe(409);

  const [a, b] = [await addPerson(server, { isAdmin: true }), await addPerson(server, { isAdmin: true })];
  await api.delete(path);
  const steppedDown = await Promise.all(
    [a, b].map((one) => one.api.send("PATCH", `/users/${one.id}`, { isAdmin: false })),
  );
  expect(steppedDown.map(({ status }) => status).sort()).toEqual([200, 409]);

  for (const { id } of [a, b]) await api.patch(`/users/${id}`, { isAdmin: true });
  await Promise.all([a.api.send("DELETE", `/users/${b.id}`), b.api.send("DELETE", `/users/${a.id}`)]);
  expect(await adminsLeft()).toHaveLength(1);
});

it("ends the links that an admin made for others, once they are demoted or removed", async () => {
  const server = await startRidealong();
  const { api } = server;
  const target = `/users/${(await api.get("/me")).id}`;

  for (const [method, body] of [["PATCH", { isAdmin: false }], ["DELETE"]] as const) {
    const leaver = await addPerson(server, { isAdmin: true });
    const token = secretOf(await leaver.api.post(`${target}/password-links`));
    const loginLink = await leaver.api.post(`${target}/login-links`);
    const check = async () => (await api.send("POST", "/password-links/check", { token })).status;
    expect(await check()).toBe(200);

    await api.send(method, `/users/${leaver.id}`, body);

    expect(await check()).toBe(404);
    expect((await createVisitor(server).open(loginLink.url)).location).toBe("/?login=expired");
  }
});

it("lets a person change their name, but not their email or their standing", async () => {
  const server = await startRidealong();
  const { api, email } = await addPerson(server);
  expect((await api.send("PATCH", "/me", { email: "colleague@example.com" })).status).toBe(403);
  const changed = await api.patch("/me", { name: "Renamed", email: email.toUpperCase(), isAdmin: true });
  expect(changed).toMatchObject({ name: "Renamed", email, isAdmin: false });
});

it("notes a token's last use to the minute, and lets it make no other way in", async () => {
  const server = await startRidealong();
  const { id, api, cookie } = await addPerson(server, { isAdmin: true });
  const lastUse = async () =>
    JSON.parse((await sendAs(server.url, cookie, "GET", "/tokens")).text).items[0].lastUsedAt;
  onTestFinished(() => void vi.useRealTimers());
  const start = Date.now();
  const useAfter = async (seconds: number) => {
    vi.setSystemTime(start + seconds * 1_000);
    await api.get("/me");
    return (Date.parse(await lastUse()) - start) / 1_000;
  };

  expect(await lastUse()).toBeUndefined();
  expect([await useAfter(0), await useAfter(59), await useAfter(61)]).toEqual([0, 0, 61]);

  for (const line of [
    "POST /tokens",
    "POST /login-links",
    "PUT /me/password",
    `POST /users/${id}/login-links`,
    `POST /users/${id}/password-links`,
  ]) {
    const [method = "", path = ""] = line.split(" ");
    const { body } = await api.send(method, path, { name: "Spare", password: "a long enough password" });
    expect([line, body.detail]).toEqual([line, expect.stringContaining("A personal API token cannot")]);
  }
});

it("ends a revoked token's streams, and a removed person's sessions, tokens and streams", async () => {
  const server = await startWithProject();
  const { url, api, projectId } = server;
  server.model.script(hold(finish()));
  const stream = `/runs/${(await server.start()).id}/stream`;
  const person = await addPerson(server, { projectId, role: "viewer" });
  const spare = JSON.parse((await sendAs(url, person.cookie, "POST", "/tokens", { name: "Spare" })).text);
  const withSpare = (path: string) =>
    fetch(`${url}/api/v1${path}`, { headers: { authorization: `Bearer ${spare.token}` } });
  const [byToken, byCookie] = [await withSpare(stream), await openAs(url, person.cookie, "GET", stream)];
  expect([byToken.status, byCookie.status]).toEqual([200, 200]);

  await person.api.delete(`/tokens/${spare.id}`);
  await byToken.text();
  expect([(await withSpare("/me")).status, (await person.api.send("GET", "/me")).status]).toEqual([401, 200]);

  await api.delete(`/users/${person.id}`);
  await byCookie.text();
  expect((await person.api.send("GET", "/me")).status).toBe(401);
  expect((await sendAs(url, person.cookie, "GET", "/me")).status).toBe(401);
  expect((await auditLines(api)).slice(-3)).toEqual([
    "Viewer: token.created Spare",
    "Viewer: token.revoked Spare",
    "Admin: user.removed Viewer",
  ]);
});
