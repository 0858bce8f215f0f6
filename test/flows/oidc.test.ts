import { expect, it, onTestFinished, vi } from "vitest";
import { startOidcProvider } from "../support/oidc.ts";
import { startRidealong } from "../support/server.ts";
import { auditLines, createVisitor, PASSWORD, secretOf } from "../support/visitor.ts";

const publicUrl = "https://ridealong.example.com";
const HOME = `${publicUrl}/`;

const verified = (email: string, name?: string) => ({ email, email_verified: true, name });

async function startWithProvider(...settings: Parameters<typeof startOidcProvider>) {
  const provider = await startOidcProvider(...settings);
  const env = { ...provider.env, RIDEALONG_PUBLIC_URL: publicUrl, RIDEALONG_OIDC_DOMAINS: "Team.example" };
  const server = await startRidealong({ env });
  provider.allow(publicUrl);
  return { ...server, provider, visit: () => createVisitor(server, { publicUrl }) };
}

it("admits the invited and the allowed domains by a verified email, and nobody else", async () => {
  const { api, visit } = await startWithProvider({
    invited: verified("Reviewer@example.com"),
    colleague: verified("editor@team.example", "Editor"),
    nameless: verified("viewer@team.example", "<none>"),
    stranger: verified("stranger@example.com"),
    subdomain: verified("stranger@not.team.example"),
    unverified: { email: "keeper@example.com", email_verified: false },
    silent: { email: "keeper@example.com" },
    kelvin: verified("\u212Aeeper@example.com"),
    placeholder: verified("admin@ridealong.invalid"),
  });
  const { link } = await api.post("/users", { name: "Reviewer", email: "reviewer@example.com" });
  await api.post("/users", { name: "Keeper", email: "keeper@example.com" });
  expect((await visit().send("GET", "/sign-in-methods")).body).toEqual({ oidc: { name: "single sign-on" } });

  for (const [subject, end, name] of [
    ["invited", HOME, "Reviewer"],
    ["colleague", HOME, "Editor"],
    ["nameless", HOME, "viewer"],
    ["stranger", `${HOME}?login=sso_not_invited`],
    ["subdomain", `${HOME}?login=sso_not_invited`],
    ["unverified", `${HOME}?login=sso_unverified`],
    ["silent", `${HOME}?login=sso_unverified`],
    ["kelvin", `${HOME}?login=sso_unverified`],
    ["placeholder", `${HOME}?login=sso_unverified`],
    ["denied", `${HOME}?login=sso_failed`],
  ] as const) {
    const visitor = visit();
    expect([subject, await visitor.signInAt(subject), (await visitor.me())?.name]).toEqual([
      subject,
      end,
      name,
    ]);
  }

  const joined = { status: "active", usesOidc: true, hasPassword: false, isAdmin: false };
  expect((await api.get("/users")).items.slice(1)).toMatchObject([
    joined,
    { status: "invited" },
    joined,
    joined,
  ]);
  expect((await api.send("POST", "/password-links/check", { token: secretOf(link) })).status).toBe(404);
  expect((await auditLines(api)).slice(2, 4)).toEqual([
    "Reviewer: user.changed Reviewer usesOidc",
    "Editor: user.joined Editor",
  ]);
});

it("knows people by subject, so an email changed at the provider takes over nothing", async () => {
  const accounts: Record<string, object> = {
    editor: verified("editor@team.example", "Editor"),
    owner: verified("owner@team.example", "Owner"),
  };
  const { api, visit } = await startWithProvider(accounts);
  const whoIs = async (subject: string) => {
    const visitor = visit();
    await visitor.signInAt(subject);
    return visitor.me();
  };
  const [editor, owner] = [await whoIs("editor"), await whoIs("owner")];
  expect([editor.name, owner.name]).toEqual(["Editor", "Owner"]);

  accounts.editor = accounts.successor = verified("owner@team.example");
  expect([await whoIs("editor"), await whoIs("successor")]).toEqual([editor, undefined]);

  await api.patch(`/users/${owner.id}`, { usesOidc: false });
  expect(await whoIs("successor")).toEqual(owner);
});

it("takes a callback once, in time, from the browser that began it, and stays on this site", async () => {
  const { visit, restart } = await startWithProvider({ editor: verified("editor@team.example") });
  const FAILED = "/?login=sso_failed";
  const [starter, other] = [visit(), visit()];
  const callback = await starter.passProvider(
    (await starter.open("/login/oidc?next=/runs/1%3Ftab=changes")).location,
    "editor",
  );

  expect((await other.open(callback)).location).toBe(FAILED);
  await other.open("/login/oidc");
  expect([(await other.open(callback)).location, await other.me()]).toEqual([publicUrl + FAILED, undefined]);
  for (const pair of starter.cookies) other.cookies.set(...pair);
  // Another process has none of the first one's memory.
  await restart();
  expect((await starter.open(callback)).location).toBe(`${HOME}runs/1?tab=changes`);
  expect((await other.open(callback)).location).toBe(`${HOME}runs/1?tab=changes&login=sso_failed`);

  for (const next of [
    "//other.example",
    "/\\other.example",
    `${publicUrl}.other.example/`,
    "javascript:1",
    "http://[",
    `/${"a".repeat(5_000)}`,
  ])
    expect([next, await visit().signInAt("editor", next)]).toEqual([next, HOME]);
  expect(await visit().signInAt("editor", "/.//other.example")).toBe(`${HOME}/other.example`);

  onTestFinished(() => void vi.useRealTimers());
  vi.setSystemTime(Date.now() - 16 * 60_000);
  const authorize = (await other.open("/login/oidc")).location;
  vi.useRealTimers();
  expect((await other.open(await other.passProvider(authorize, "editor"))).location).toBe(FAILED);
});

it.each(["client_secret_post", "none"] as const)(
  "recovers once a provider is up that uses %s and has no userinfo",
  async (clientAuth) => {
    const provider = await startOidcProvider(
      { editor: verified("editor@team.example") },
      { clientAuth, claimsInIdToken: true },
    );
    const server = await startRidealong({ env: { ...provider.env, RIDEALONG_OIDC_DOMAINS: "team.example" } });
    const visitor = createVisitor(server);
    expect((await visitor.open("/login/oidc")).location).toBe(`${server.url}/?login=sso_failed`);

    provider.allow(server.url);
    await visitor.signInAt("editor");
    expect(await visitor.me()).toMatchObject({ email: "editor@team.example", isAdmin: false });
  },
);

it.each([
  ["does not decode Basic credentials, like Google", { listsBoth: true, takesBasicLiterally: true }],
  [
    "lists both methods and holds the client to the form",
    { listsBoth: true, clientAuth: "client_secret_post" },
  ],
] as const)("signs in with a provider that %s", async (_, options) => {
  const { visit } = await startWithProvider({ editor: verified("editor@team.example") }, options);
  const visitor = visit();

  await visitor.signInAt("editor");

  expect(await visitor.me()).toMatchObject({ email: "editor@team.example" });
});

it("fails a sign-in whose provider answers with more than 1 MB, too deep, or with too long an id", async () => {
  const long = "s".repeat(256);
  const { visit } = await startWithProvider({
    large: verified("large@team.example", "n".repeat(1_100_000)),
    deep: { ...verified("deep@team.example"), name: JSON.parse("[".repeat(70) + "]".repeat(70)) },
    [long]: verified("long@team.example"),
  });

  for (const subject of ["large", "deep", long])
    expect(JSON.stringify(await visit().signInAt(subject))).toContain("login=sso_failed");
});

it("lets someone who was removed back in by an invitation, and not by their domain", async () => {
  const email = "editor@team.example";
  const { api, visit } = await startWithProvider({ editor: verified(email) });
  const visitor = visit();
  await visitor.signInAt("editor");
  await api.delete(`/users/${(await visitor.me()).id}`);

  expect(await visitor.signInAt("editor")).toBe(`${HOME}?login=sso_not_invited`);
  await api.post("/users", { name: "Editor", email });
  expect(await visitor.signInAt("editor")).toBe(HOME);
});

/** Moves the clock on, for the server and the provider alike. */
function passHours(hours: number) {
  onTestFinished(() => void vi.useRealTimers());
  vi.setSystemTime(Date.now() + hours * 3_600_000);
}

it("shuts out someone whom the provider has disabled, by session, token and password, until they are back", async () => {
  const email = "editor@team.example";
  const accounts: Record<string, object> = { editor: verified(email) };
  const { api, provider, visit } = await startWithProvider(accounts, { offline: "granted" });
  const visitor = visit();
  await visitor.signInAt("editor");
  const { id } = await visitor.me();
  await visitor.send("PUT", "/me/password", { password: PASSWORD });
  const script = (await visitor.createToken()).api;
  const statuses = async () => {
    const replies = await Promise.all([
      visitor.send("GET", "/me"),
      script.send("GET", "/me"),
      visit().signIn(email),
    ]);
    return replies.map(({ status }) => status);
  };
  const [IN, OUT] = [
    [200, 200, 200],
    [401, 401, 401],
  ];

  const prompt = async () => new URL((await visitor.open("/login/oidc")).location).searchParams.get("prompt");
  expect(await prompt()).toBeNull();

  passHours(72);
  expect(await statuses()).toEqual(IN);

  provider.state.isDown = true;
  passHours(23);
  expect(await statuses()).toEqual(IN);
  passHours(2);
  expect(await statuses()).toEqual(OUT);
  provider.state.isDown = false;
  passHours(0.1);
  expect(await statuses()).toEqual(IN);

  delete accounts.editor;
  passHours(1.1);
  expect(await visitor.me()).toBeUndefined();
  expect(await statuses()).toEqual(OUT);
  accounts.editor = verified(email);
  await visitor.signInAt("editor");
  expect([await statuses(), await prompt()]).toEqual([IN, "consent"]);

  provider.state.isDown = true;
  passHours(25);
  await visitor.open((await api.post(`/users/${id}/login-links`)).url);
  expect(await visitor.me()).toMatchObject({ id });
});

it("signs in for a day at a time with a provider that refuses offline access", async () => {
  const { visit } = await startWithProvider(
    { editor: verified("editor@team.example") },
    { offline: "refused" },
  );
  const visitor = visit();
  let { location } = await visitor.open("/login/oidc");
  const refusal = (await visitor.open(location)).location;
  expect(refusal).toContain("invalid_scope");
  ({ location } = await visitor.open(refusal));
  expect((await visitor.open(await visitor.passProvider(location, "editor"))).location).toBe(HOME);

  passHours(23);
  expect(await visitor.me()).toBeDefined();
  passHours(2);
  expect((await visitor.send("GET", "/me")).body.code).toBe("account.not_confirmed");
});
