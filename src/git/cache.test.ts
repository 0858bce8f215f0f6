import { randomBytes } from "node:crypto";
import { chmodSync, existsSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { createRepository, git } from "../../test/support/git.ts";
import { serveGitOverHttp } from "../../test/support/git-http.ts";
import { openCache, openRepository, signal } from "../../test/support/workspace.ts";

const pinned = { pin: "run", signal };

test("concurrent fetches of several branches all succeed, and a commit is pinned until its last holder lets go", async () => {
  const repository = createRepository({ a: "a" });
  const tips = {
    main: git(repository.path, "rev-parse", "main"),
    other: repository.commit("other", { a: "b" }),
  };
  const { cache, gitDir } = openCache();
  const branches = Array.from({ length: 8 }, (_, index) => (index % 2 ? "main" : "other"));
  const fetched = await Promise.all(
    branches.map((branch, index) =>
      cache.fetchBranch({ url: repository.path }, branch, { pin: `r${index}/x`, signal }),
    ),
  );
  expect(fetched).toEqual(branches.map((branch) => tips[branch]));

  const pinnedCommits = () => git(gitDir, "for-each-ref", "--format=%(objectname)", "refs/pins").split("\n");
  await Promise.all(["r1", "r3", "r5"].map(cache.unpin));
  expect(pinnedCommits()).toEqual([tips.main, tips.other].sort());
  await cache.unpin("r7");
  expect(pinnedCommits()).toEqual([tips.other]);
});

test("callers share one fetch, which outlives any one of them", async () => {
  const repository = createRepository({ a: "a" });
  const server = await serveGitOverHttp(dirname(repository.path), { token: "secret" });
  const remote = { url: `${server.url}/repository.git`, credentials: { username: "u", token: "secret" } };
  const { cache } = openCache();
  const leaver = new AbortController();
  const left = cache.fetchBranch(remote, "main", { pin: "a", signal: leaver.signal });
  const stayed = [1, 2, 3].map(() => cache.fetchBranch(remote, "main", pinned));
  leaver.abort(new Error("Cancelled"));

  await expect(left).rejects.toThrow("Cancelled");
  expect(new Set(await Promise.all(stayed))).toEqual(new Set([git(repository.path, "rev-parse", "main")]));
  expect(server.requests.filter(({ url }) => url.includes("info/refs"))).toHaveLength(1);
});

test("a fetch tells its progress, to those in line behind it too, and a failure leaves progress out", async () => {
  const files = Object.fromEntries(Array.from({ length: 120 }, (_, index) => [`f${index}`, `${index}`]));
  const remote = { url: createRepository(files).path };
  const { cache } = openCache();
  const [own, behind]: [unknown[], unknown[]] = [[], []];
  await Promise.all([
    cache.fetchBranch(remote, "main", { ...pinned, onProgress: (percent) => own.push(percent) }),
    cache.fetchBranch(remote, "absent", { ...pinned, onProgress: (percent) => behind.push(percent) }),
  ]);
  expect(own.slice(-2)).toEqual([100, undefined]);
  expect(behind).toEqual(own);

  const broken = createRepository({ a: randomBytes(10_000) });
  const blob = join(broken.path, "objects", git(broken.path, "rev-parse", "main:a").replace(/../, "$&/"));
  chmodSync(blob, 0o600);
  truncateSync(blob, 5_000);
  const failing = cache.fetchBranch({ url: broken.path }, "main", pinned);
  await expect(failing).rejects.toThrow("corruption on the remote side");
  await expect(failing).rejects.not.toThrow("objects:");
});

test("a branch is gone only when the remote says so", async () => {
  const { cache, remote, repository } = await openRepository({ a: "a" });
  git(repository.path, "tag", "absent", "main");
  expect(await cache.fetchBranch(remote, "absent", pinned)).toBeUndefined();
  await expect(cache.fetchBranch(remote, "--upload-pack=x", pinned)).rejects.toThrow("not a valid branch");
  rmSync(repository.path, { recursive: true });
  await expect(cache.fetchBranch(remote, "main", pinned)).rejects.toThrow("no git repository there");
});

test("locks left by a killed fetch are cleared", async () => {
  const { gitDir, repository, fetchTip } = await openRepository({ a: "a" });
  const ref = git(gitDir, "for-each-ref", "--format=%(refname)", "refs/tips");
  for (const name of ["shallow", ref]) writeFileSync(join(gitDir, `${name}.lock`), "");
  const tip = repository.commit("main", { a: "b" });
  expect(await fetchTip()).toBe(tip);
});

test("a pinned commit survives a force-push and garbage collection", async () => {
  const { cache, gitDir, remote, repository, base } = await openRepository({ a: "a" });
  git(repository.path, "update-ref", "-d", "refs/heads/main");
  repository.commit("main", { b: "b" }, "Rewritten");
  await cache.fetchBranch(remote, "main", { pin: "other", signal });
  git(gitDir, "gc", "--prune=now");
  expect([...(await cache.snapshot(base)).entries.keys()]).toEqual(["a"]);
});

test("only the asked depth is fetched, and a shallower fetch takes no messages away", async () => {
  const { cache, remote, repository, fetchTip } = await openRepository({ a: "a" });
  for (const step of [1, 2, 3]) repository.commit("main", { a: `${step}` }, `Step ${step}\n\nWhy`);
  const tip = await fetchTip();
  expect(await cache.history(tip, 5)).toMatchObject([{ id: tip, message: "Step 3\n\nWhy" }]);
  await cache.fetchBranch(remote, "main", { ...pinned, depth: 3 });
  await fetchTip();
  expect((await cache.history(tip, 2)).map(({ message }) => message)).toEqual([
    "Step 3\n\nWhy",
    "Step 2\n\nWhy",
  ]);
});

test("a deleted cache gets a logged commit back, by its id", async () => {
  const { cache, gitDir, remote, repository, base } = await openRepository({ a: "first" });
  await cache.history(base, 1);
  repository.commit("main", { a: "second" });
  rmSync(gitDir, { recursive: true });

  expect(await cache.ensureCommit(remote, base, pinned)).toBe(true);
  const snapshot = await cache.snapshot(base);
  expect(await Promise.all([...snapshot.entries.values()].map(snapshot.read))).toEqual([
    Buffer.from("first"),
  ]);
  expect(await cache.snapshot(base)).toBe(snapshot);
  expect(await cache.ensureCommit(remote, "1".repeat(40), pinned)).toBe(false);
});

test("where the remote refuses ids, the commit is found by deepening", async () => {
  const repository = createRepository({ a: "first" });
  const base = git(repository.path, "rev-parse", "main");
  for (const step of [1, 2, 3]) repository.commit("main", { a: `${step}` });
  const server = await serveGitOverHttp(dirname(repository.path), { token: "secret" });
  server.intercept = (request) => {
    delete request.headers["git-protocol"];
    return false;
  };
  const remote = { url: `${server.url}/repository.git`, credentials: { username: "u", token: "secret" } };
  const { cache } = openCache();
  expect(await cache.ensureCommit(remote, base, pinned)).toBe(true);

  await server.close();
  expect(await cache.ensureCommit(remote, base, pinned)).toBe(true);
  await expect(cache.ensureCommit(remote, "1".repeat(40), pinned)).rejects.toMatchObject({
    kind: "unreachable",
  });
});

test("many reads at once each get their own bytes, until the cache is removed", async () => {
  const contents = Array.from({ length: 30 }, (_, index) => Buffer.alloc(index * 7_001, index));
  const { caches, cache, base, gitDir } = await openRepository(
    Object.fromEntries(contents.map((bytes, index) => [`${100 + index}`, bytes])),
  );
  const snapshot = await cache.snapshot(base);
  const readAll = async () =>
    Buffer.concat(await Promise.all([...snapshot.entries.values()].map(snapshot.read)));
  expect((await readAll()).equals(Buffer.concat(contents))).toBe(true);
  await caches.remove("project");
  expect(existsSync(gitDir)).toBe(false);
  await expect(readAll()).rejects.toThrow("cannot be read");
});

test("a run that starts while its project's cache is being removed keeps the new one", async () => {
  const { caches, remote, base } = await openRepository({ a: "a" });
  const removing = caches.remove("project");
  const cache = caches.of("project");
  expect(await cache.fetchBranch(remote, "main", pinned)).toBe(base);
  await removing;
  expect([...(await cache.snapshot(base)).entries.keys()]).toEqual(["a"]);
});

test("two commits part at their latest shared ancestor, though a side branch leads to an older one sooner", async () => {
  const { cache, remote, repository, fetchTip } = await openRepository({ a: "a" });
  repository.commit("side", { b: "b" });
  const fork = repository.commit("main", { a: "b" });
  const head = repository.commit("work", { c: "c" });
  repository.addEmptyCommits("main", 150);
  const base = git(repository.path, "commit-tree", "-m", "Merge", "-p", "main", "-p", "side", "main^{tree}");
  git(repository.path, "branch", "-f", "main", base);
  await Promise.all([fetchTip(), cache.fetchBranch(remote, "work", pinned)]);

  expect(await cache.forkPoint(remote, [head, base], ["work", "main"], pinned)).toBe(fork);
});
