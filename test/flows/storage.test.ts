import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { isDamaged } from "../../src/git/damage.ts";
import { hasCommit } from "../../src/git/fetch.ts";
import { getBlob, putBlob } from "../../src/store/blobs.ts";
import { compressAhead } from "../../src/store/compression.ts";
import { openStoreOf } from "../support/database.ts";
import { git } from "../support/git.ts";
import { startWithProject } from "../support/server.ts";
import { finish, write } from "../support/steps.ts";

it("stores source code in under half its size, adds little to what will not shrink, and gives all back whole", async () => {
  const { model, run, restart, dataDir } = await startWithProject();
  model.script(finish());
  const { id } = await run();
  const source = readFileSync(new URL("../../src/git/cache.ts", import.meta.url));
  const cases = {
    source: [source, source.length / 2],
    large: [Buffer.alloc(3_000_000, source), 300_000],
    "large and ready": [Buffer.alloc(3_000_001, source), 300_000],
    random: [randomBytes(300_000), 300_100],
    empty: [Buffer.alloc(0), 40],
  } as const;
  await compressAhead([cases["large and ready"][0]]);

  await restart(async () => {
    const store = await openStoreOf(dataDir);
    for (const [hash, [content, most]] of Object.entries(cases)) {
      await store.transact((tx) => putBlob(tx, id, hash, content));
      const row = store.db.selectFrom("blobs").select("content").where("hash", "=", hash);
      expect((await row.executeTakeFirstOrThrow()).content.length, hash).toBeLessThan(most);
      expect((await getBlob(store, id, hash)).equals(content), hash).toBe(true);
    }
    await store.close();
  });
});

it("drops a deleted run's commits from the cache by itself, and keeps those of an ended run that the remote has lost", async () => {
  const { api, model, run, restart, dataDir, repository, projectId } = await startWithProject();
  const gitDir = join(dataDir, "repositories", `${projectId}.git`);
  const first = git(repository.path, "rev-parse", "main");
  const runs = [];
  for (const name of ["kept", "deleted", "latest"]) {
    git(repository.path, "update-ref", "refs/heads/main", first);
    const start = repository.commit("main", { [name]: randomBytes(400_000) });
    model.script(write("a.md"), finish());
    const { id, branch } = await run();
    runs.push({ id, commits: [start, git(repository.path, "rev-parse", branch)] });
    git(repository.path, "branch", "-D", branch);
  }
  git(repository.path, "gc", "--quiet", "--prune=now");
  await api.delete(`/runs/${runs[1].id}`);

  await restart();

  const held = () =>
    Promise.all(runs.flatMap(({ commits }) => commits.map((each) => hasCommit(gitDir, each))));
  await expect.poll(held, { interval: 300 }).toEqual([true, true, false, false, true, true]);
  expect(await isDamaged({ gitDir })).toBe(false);
});
