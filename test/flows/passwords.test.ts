import { expect, it, onTestFinished, vi } from "vitest";
import { startRidealong } from "../support/server.ts";
import { auditLines, createVisitor, PASSWORD, secretOf } from "../support/visitor.ts";

const REVIEWER = { name: "Reviewer", email: "reviewer@example.com" };
const NEW_PASSWORD = "another long password";

it("sets a password by invitation, changes it, and takes the account back by a reset", async () => {
  const server = await startRidealong();
  const { api } = server;
  const [laptop, desktop, phone] = [createVisitor(server), createVisitor(server), createVisitor(server)];
  const { id, link } = await api.post("/users", REVIEWER);
  const check = (link: { url: string }) =>
    phone.send("POST", "/password-links/check", { token: secretOf(link) });

  expect((await check(link)).body).toEqual({ ...REVIEWER, isInvitation: true });
  expect((await laptop.setPassword(link, "too short")).body.detail).toContain("12 characters");
  const uses = await Promise.all([1, 2].map(() => laptop.setPassword(link, PASSWORD, "Editor")));
  expect(uses.map(({ status }) => status).sort()).toEqual([200, 404]);
  expect(await laptop.me()).toEqual({
    id,
    name: "Editor",
    email: REVIEWER.email,
    isAdmin: false,
    hasPassword: true,
  });
  expect((await desktop.signIn(" Reviewer@example.com")).status).toBe(200);
  const token = await laptop.createToken();

  const change = async (current?: string) =>
    (await laptop.send("PUT", "/me/password", { current, password: NEW_PASSWORD })).status;
  expect([await change(), await change("not the password"), await change(PASSWORD)]).toEqual([403, 403, 204]);
  expect([await laptop.me(), await desktop.me()]).toEqual([expect.objectContaining({ id }), undefined]);
  expect((await desktop.signIn(REVIEWER.email, NEW_PASSWORD)).status).toBe(200);

  const replaced = await api.post(`/users/${id}/password-links`);
  const loginLink = await api.post(`/users/${id}/login-links`);
  const reset = await api.post(`/users/${id}/password-links`);
  expect([(await check(replaced)).status, (await check(reset)).body.isInvitation]).toEqual([404, false]);
  expect((await token.api.send("GET", "/me")).status).toBe(200);
  await phone.setPassword(reset);

  expect([await phone.me(), await laptop.me(), await desktop.me()]).toEqual([
    expect.objectContaining({ id }),
    undefined,
    undefined,
  ]);
  expect((await token.api.send("GET", "/me")).status).toBe(401);
  expect((await laptop.open(loginLink.url)).location).toBe("/?login=expired");
  expect((await laptop.signIn(REVIEWER.email, NEW_PASSWORD)).status).toBe(401);
  expect(await auditLines(api)).toEqual([
    "Admin: user.invited Reviewer",
    "Editor: user.joined Editor",
    "Editor: token.created Script",
    "Editor: password.changed Editor",
    "Admin: password_link.created Editor",
    "Admin: login_link.created Editor",
    "Admin: password_link.created Editor",
    "Editor: password.changed Editor",
  ]);
});

it("lets an invitation lapse after a week", async () => {
  const server = await startRidealong();
  const { link } = await server.api.post("/users", REVIEWER);
  onTestFinished(() => void vi.useRealTimers());
  expect(Math.round((Date.parse(link.expiresAt) - Date.now()) / 86_400_000)).toBe(7);
  vi.setSystemTime(link.expiresAt);
  expect((await createVisitor(server).setPassword(link)).body.detail).toContain("Ask an admin for a new one");
});

it("limits parallel guesses across a restart, without keeping the person out", async () => {
  const server = await startRidealong({ env: { RIDEALONG_PROXIES: "1" } });
  const from = (address: string) => createVisitor(server, { headers: { "x-forwarded-for": address } });
  const [own, stranger] = [from("192.0.2.1"), from("192.0.2.1")];
  await own.setPassword((await server.api.post("/users", REVIEWER)).link);

  const guesses = await Promise.all(
    Array.from({ length: 8 }, (_, at) =>
      stranger.signIn(REVIEWER.email, "a guess", { "x-forwarded-for": `198.51.100.${at}, 192.0.2.1` }),
    ),
  );
  expect(guesses.map(({ status }) => status).sort()).toEqual([401, 401, 401, 401, 401, 429, 429, 429]);
  await server.restart();

  const refused = await stranger.signIn(REVIEWER.email.toUpperCase());
  expect(refused.status).toBe(429);
  expect(Number(refused.headers.get("retry-after"))).toSatisfy(
    (seconds: number) => seconds > 0 && seconds <= 300,
  );
  const [known, elsewhere, unknown] = await Promise.all([
    own.signIn(REVIEWER.email),
    from("192.0.2.2").signIn(REVIEWER.email),
    stranger.signIn("nobody@example.com"),
  ]);
  expect([known.status, elsewhere.status]).toEqual([200, 200]);
  expect(unknown.body).toEqual(guesses.find(({ status }) => status === 401)?.body);
});
