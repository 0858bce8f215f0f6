import { expect, it, onTestFinished, vi } from "vitest";
import { tempDir } from "../support/git.ts";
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
  const { api, url } = server;
  const adminsLeft = async () =>
    (await api.get("/users")).items.filter((user: { isAdmin: boolean }) => user.isAdmin);
  const path = `/users/${(await api.get("/me")).id}`;
  expect((await api.send("DELETE", path)).body.detail).toContain("Admin is the only admin");
  expect((await api.send("PATCH", path, { isAdmin: false })).status).toBe(409);

  const [a, b] = [await addPerson(server, { isAdmin: true }), await addPerson(server, { isAdmin: true })];
  await api.delete(path);
  const steppedDown = await Promise.all(
    [a, b].map((one) => sendAs(url, one.cookie, "PATCH", `/users/${one.id}`, { isAdmin: false })),
  );
  expect(steppedDown.map(({ status }) => status).sort()).toEqual([200, 409]);

  for (const { id } of [a, b]) await api.patch(`/users/${id}`, { isAdmin: true });
  await Promise.all([
    sendAs(url, a.cookie, "DELETE", `/users/${b.id}`),
    sendAs(url, b.cookie, "DELETE", `/users/${a.id}`),
  ]);
  expect(await adminsLeft()).toHaveLength(1);
});

it("keeps the last admin who can sign in, until a successor has", async () => {
  const server = await startRidealong();
  const { api, url } = server;
  const first = `/users/${(await api.get("/me")).id}`;
  const { link } = await api.post("/users", { ...REVIEWER, isAdmin: true });
  expect((await api.send("PATCH", first, { isAdmin: false })).status).toBe(409);

  // Neither the invited one nor the first, who has never signed in, can take over.
  const { id, cookie } = await addPerson(server, { isAdmin: true });
  const leave = async (method: string) =>
    (await sendAs(url, cookie, method, `/users/${id}`, { isAdmin: false })).status;
  expect([await leave("PATCH"), await leave("DELETE")]).toEqual([409, 409]);

  const successor = createVisitor(server);
  await successor.setPassword(link);
  await successor.send("DELETE", "/session");
  expect(await leave("PATCH")).toBe(200);
});

it("ends the links that an admin made for others, once they are demoted or removed", async () => {
  const server = await startRidealong();
  const { api } = server;
  const target = `/users/${(await api.get("/me")).id}`;

  for (const [method, body] of [["PATCH", { isAdmin: false }], ["DELETE"]] as const) {
    const leaver = await addPerson(server, { isAdmin: true });
    const make = async (links: string) =>
      JSON.parse((await sendAs(server.url, leaver.cookie, "POST", `${target}/${links}`)).text);
    const [token, loginLink] = [secretOf(await make("password-links")), await make("login-links")];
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

it("notes a token's last use to the minute, and ends it after 90 days", async () => {
  const server = await startRidealong();
  const { api, cookie } = await addPerson(server);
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

  const statusOnDay = async (day: number) => {
    vi.setSystemTime(start + day * 86_400_000);
    return (await api.send("GET", "/me")).status;
  };
  expect([await statusOnDay(89.9), await statusOnDay(90.1)]).toEqual([200, 401]);
});

it("gives a token no more than was asked for, and than its person has", async () => {
  const server = await startWithProject();
  const [admin, member] = [await addPerson(server, { isAdmin: true }), await addPerson(server)];
  const create = ({ cookie }: { cookie: string }, fields: object) =>
    sendAs(server.url, cookie, "POST", "/tokens", { name: "Script", ...fields });
  expect(JSON.parse((await create(admin, {})).text).scope).toBe("write");
  const refused = [{ scope: "admin" }, { scope: "people" }, { scope: "all" }, { expiresInDays: 366 }];
  const replies = await Promise.all(refused.map((fields) => create(member, fields)));
  expect(replies.map(({ status }) => status)).toEqual([403, 403, 422, 422]);

  const relink = async (scope: string) => {
    const { api } = await admin.createToken(scope);
    return (await api.send("PATCH", `/projects/${server.projectId}`, { repository: { url: tempDir() } }))
      .status;
  };
  expect([await relink("write"), await relink("admin")]).toEqual([403, 200]);
});

it("lets a token invite people, but open no account, make no admin, and leave no link behind", async () => {
  const server = await startRidealong();
  const [admin, member] = [await addPerson(server, { isAdmin: true }), await addPerson(server)];
  const { api, token } = await admin.createToken("people", { expiresInDays: 1 });
  for (const [method, path, body] of [
    ["POST", "/users", { ...REVIEWER, isAdmin: true }],
    ["PATCH", `/users/${member.id}`, { isAdmin: true }],
    ["PATCH", `/users/${member.id}`, { email: "other@example.com" }],
    ["PATCH", "/me", { email: "other@example.com" }],
  ] as const) {
    expect([path, body, (await api.send(method, path, body)).body.code]).toEqual([
      path,
      body,
      "token.needs_session",
    ]);
  }

  const promoted = await api.post("/users", REVIEWER);
  const other = await api.post("/users", { name: "Other", email: "other@example.com" });
  expect(other.link.expiresAt).toBe(token.expiresAt);
  const check = async ({ link }: typeof other) =>
    (await server.api.send("POST", "/password-links/check", { token: secretOf(link) })).status;
  await server.api.patch(`/users/${promoted.id}`, { isAdmin: true });
  expect([await check(promoted), await check(other)]).toEqual([404, 200]);
  await api.delete(`/tokens/${token.id}`);
  expect(await check(other)).toBe(404);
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
