import { dirname } from "node:path";
import ipaddr from "ipaddr.js";
import { expect, it, onTestFinished, vi } from "vitest";
import { serveGitOverHttp } from "../support/git-http.ts";
import { resolveTestNames } from "../support/names.ts";
import { addPerson } from "../support/people.ts";
import { startWithProject } from "../support/server.ts";

const token = "token-for-the-repository";

/** A project on a local path, its owner, and the same repository behind a git server on loopback. */
async function startWithOwner() {
  const names = resolveTestNames();
  const ready = await startWithProject();
  const host = await serveGitOverHttp(dirname(ready.repository.path), { token });
  onTestFinished(host.close);
  const { api: owner } = await addPerson(ready, { projectId: ready.projectId, role: "owner" });
  const path = `/projects/${ready.projectId}`;
  const link = (repository: object | null) => owner.send("PATCH", path, { repository });
  return { ...ready, names, host, owner, path, link, hosted: `${host.url}/repository.git` };
}

it("lets an owner link no path, no ssh, and a private origin only once an admin has", async () => {
  const { api, host, hosted, link, owner, path, repository } = await startWithOwner();
  const folder = dirname(repository.path);
  const { port } = new URL(host.url);
  const refused = [
    { url: folder },
    { url: `file://${folder}` },
    { url: `ssh://git@127.0.0.1:${port}/repository.git` },
    { url: "git@git.test:acme/widgets.git" },
    { url: hosted },
    { url: `http://localhost:${port}/repository.git` },
    { url: "https://git.test/acme/widgets", forge: "gitea", apiUrl: host.url },
    { forge: "gitea", apiUrl: host.url },
  ];
  for (const attempt of refused) expect([attempt, (await link(attempt)).status]).toEqual([attempt, 403]);
  expect(host.requests).toEqual([]);
  expect((await link({ url: repository.path, baseBranch: "main" })).status).toBe(200);

  await api.post("/projects", { name: "Vouching", repository: { url: `${host.url}/other.git` } });

  expect((await link({ url: hosted, token })).status).toBe(200);
  expect((await owner.get(`${path}/branches`)).items).toEqual(["main"]);
  expect((await link({ url: repository.path })).status).toBe(403);
});

it("keeps a token only for the repository and the API that it was entered for", async () => {
  const { api, host, link, path } = await startWithOwner();
  const saved = { url: `${host.url}/acme/widgets`, forge: "gitea", apiUrl: null, token };
  const changes: [object, boolean][] = [
    [{ baseBranch: "release" }, true],
    [{ url: `${saved.url}/` }, true],
    [{ url: `${host.url}/acme/payroll` }, false],
    [{ url: `${host.url}/acme/payroll`, token }, true],
    [{ url: "https://git.test/acme/widgets" }, false],
    [{ apiUrl: `${host.url}/elsewhere` }, false],
  ];
  for (const [change, hasToken] of changes) {
    await api.patch(path, { repository: saved });
    expect([change, (await link(change)).body.repository?.hasToken]).toEqual([change, hasToken]);
  }
});

it("leaves the choice of what set-up runs to an admin", async () => {
  const { api, link, owner, path } = await startWithOwner();
  await api.put(`${path}/checks`, { setup: "npm ci", checks: [] });

  for (const attempt of [{ baseBranch: "agent" }, { url: "https://git.test/acme/widgets" }])
    expect((await link(attempt)).body.detail).toContain("set-up");
  expect((await owner.patch(path, { name: "Renamed" })).name).toBe("Renamed");
  expect((await api.patch(path, { repository: { baseBranch: "next" } })).repository.baseBranch).toBe("next");
});

it("reaches an owner's host only at a public address, however it resolves or redirects later", async () => {
  const { host, link, names, owner, path } = await startWithOwner();
  const origin = `http://git.test:${new URL(host.url).port}`;
  expect((await link({ url: `${origin}/acme/widgets`, forge: "gitea", token })).status).toBe(200);
  names.add("git.test");

  const refused = { result: "failed", detail: expect.stringContaining("private address") };
  expect((await owner.post(`${path}/test`)).checks).toMatchObject([refused, { result: "skipped" }, refused]);
  expect(host.requests).toEqual([]);

  // From here on loopback passes for a public address. Git can know the name only from the server's look-up.
  const ranges = vi.spyOn(ipaddr.IPv4.prototype, "range").mockReturnValue("unicast");
  onTestFinished(() => ranges.mockRestore());
  await link({ url: `${origin}/repository.git`, forge: "git", token });
  expect((await owner.get(`${path}/branches`)).items).toEqual(["main"]);

  host.intercept = ({ url }, response) =>
    Boolean(response.writeHead(302, { location: `${host.url}/inside${url}` }).end());
  for (const each of [token, null]) {
    await link({ token: each });
    expect((await owner.send("GET", `${path}/branches`)).body.detail).toContain("302");
  }
  expect(host.requests.filter(({ url }) => url.startsWith("/inside"))).toEqual([]);
});
