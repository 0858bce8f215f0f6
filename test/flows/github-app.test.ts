import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import type { TestReport } from "../../src/protocol/settings.ts";
import { stopClock } from "../support/clock.ts";
import { diagnose } from "../support/doctor.ts";
import { startWithFeedback } from "../support/feedback.ts";
import { installApp, newKeys, pemOf } from "../support/forges/github-app.ts";
import { hold } from "../support/model-server/turns.ts";
import { finish, write } from "../support/steps.ts";

async function startWithApp() {
  const ready = await startWithFeedback({ profile: { timeLimitSeconds: 86_400 } });
  const app = await installApp(ready.forge);
  const path = `/projects/${ready.projectId}`;
  await ready.api.patch(path, { repository: app.repository });
  return { ...ready, app, path };
}

it("publishes with tokens for one repository, renewed before they expire and after they are revoked", async () => {
  const clock = stopClock();
  const { api, app, forge, model, start, path, openPullRequest } = await startWithApp();
  Object.assign(app.permissions, { administration: "write", actions: "write", issues: "read" });
  const last = hold(finish());
  model.script(write("a.md"), last);
  const { id } = await start();
  await last.arrived;
  clock.pass(2 * 3_600);
  last.release();

  expect(await api.ended(id)).toMatchObject({ status: "succeeded", pullRequest: { number: 1 } });
  const permissions = {
    metadata: "read",
    contents: "write",
    pull_requests: "write",
    issues: "read",
    actions: "read",
  };
  const scope = [["widgets"], permissions];
  expect(app.issued.map((token) => [token.repositories, token.permissions])).toEqual([scope, scope]);
  expect(app.stale).toBe(0);

  const revoke = () => void app.issued.forEach((token) => void Object.assign(token, { revoked: true }));
  revoke();
  expect(await openPullRequest()).toMatchObject({ pullRequest: { number: 2 } });
  revoke();
  expect((await api.get(`${path}/usage`)).pullRequests).toMatchObject({ open: 2 });

  forge.git.failEchoingCredentials = true;
  forge.failNext(500, { message: `No luck with ${app.issued.at(-1)?.token}` });
  const report = (await api.send("POST", `${path}/test`)).text;
  expect(JSON.parse(report).checks.map(({ detail = "" }) => detail.includes("[redacted]"))).toEqual([
    true,
    false,
    true,
  ]);
  expect(report).not.toContain("ghs_");
});

it("keeps the key encrypted, unserved, and with its repository", async () => {
  const { api, app, dataDir, path } = await startWithApp();
  const line = app.repository.githubApp.privateKey.split("\n")[5] ?? "";
  await api.patch(path, { name: "Renamed", repository: { baseBranch: "main" } });

  expect(await api.post(`${path}/test`)).toMatchObject({ ok: true });
  expect((await diagnose(dataDir)).Renamed).toMatch(/^passed/);
  expect((await api.get(path)).repository).toMatchObject({ hasToken: false, githubApp: { appId: "4711" } });
  const served = await Promise.all(
    [path, "/projects", "/audit"].map(async (each) => (await api.send("GET", each)).text),
  );
  const stored = readdirSync(dataDir).flatMap((name) =>
    name.startsWith("ridealong.db") ? readFileSync(join(dataDir, name), "latin1") : [],
  );
  expect([...served, ...stored].filter((text) => text.includes(line))).toEqual([]);

  const refusalOf = async (repository: object) => (await api.send("PATCH", path, { repository })).body.code;
  expect(await refusalOf({ token: "another" })).toBe("github_app.with_token");
  expect(await refusalOf({ forge: "gitea" })).toBe("github_app.not_github");
  const moved = await api.patch(path, {
    repository: { url: app.repository.url.replace("widgets", "payroll") },
  });
  expect(moved.repository).not.toHaveProperty("githubApp");
});

it("names what is wrong with an App", async () => {
  const { api, app, feedback, openPullRequest } = await startWithApp();
  const { repository, permissions } = app;
  async function causeOf(state: Partial<typeof app>, githubApp = {}) {
    Object.assign(app, { installed: true, suspended: false, skewMs: 0, permissions }, state);
    const tested = { ...repository, githubApp: { ...repository.githubApp, ...githubApp } };
    const { checks }: TestReport = await api.post("/repository-tests", tested);
    return checks.find(({ result }) => result === "failed")?.detail;
  }

  expect(await causeOf({}, { appId: 12 })).toContain("no GitHub App with the id 12");
  expect(await causeOf({}, { privateKey: pemOf(newKeys().privateKey) })).toContain(
    "does not take the private key",
  );
  expect(await causeOf({ skewMs: 900_000 })).toContain("clock is 15 min off");
  expect(await causeOf({ skewMs: -900_000 })).toContain("clock is 15 min off");
  expect(await causeOf({ installed: false })).toMatch(
    /not installed on acme\/widgets.*apps\/helper\/installations\/new/,
  );
  expect(await causeOf({ suspended: true })).toContain("suspended");
  expect(await causeOf({ permissions: { ...permissions, contents: "read" } })).toContain("to: Contents.");
  expect(await causeOf({ skewMs: -180_000 })).toBeUndefined();
  expect(await causeOf({ installed: false })).toContain("not installed");
  expect(await causeOf({ skewMs: 180_000 })).toBeUndefined();

  await openPullRequest();
  await feedback.check();
  expect((await feedback.read()).pullRequests[0]?.lastError).toContain("(Actions, Checks, Commit statuses)");
});
