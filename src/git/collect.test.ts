import { randomBytes } from "node:crypto";
import { readdirSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { stopClock } from "../../test/support/clock.ts";
import { git } from "../../test/support/git.ts";
import { change, openRepository, signal } from "../../test/support/workspace.ts";
import { type Needs, prune } from "./collect.ts";
import { isDamaged } from "./damage.ts";
import { hasCommit } from "./fetch.ts";

const NOTHING = { usedSinceMs: Infinity, commits: async () => [] };

test("a cache is packed beside fetches, reads and pushes, loses nothing, and clears what a kill left", async () => {
  const files = Array.from({ length: 40 }, (_, n) => [`${n}/file`, `${n}\n`]);
  const opened = await openRepository(Object.fromEntries(files));
  const { cache, gitDir, remote, repository, base, fetchTip, commitOn } = opened;
  const unpushed = [];
  for (const round of "abc")
    unpushed.push(
      await commitOn(
        base,
        files.map(([path, text]) => change(path, text, round + text)),
      ),
    );
  const packs = join(gitDir, "objects", "pack");
  for (const name of ["tmp_pack_dead", ".tmp-1-pack-1.pack", "pack-1.pack", "tmp_pack_alive"]) {
    writeFileSync(join(packs, name), "half");
    if (!name.endsWith("alive")) utimesSync(join(packs, name), 0, 0);
  }

  const snapshot = await cache.snapshot(base);
  const moved = repository.commit("main", { moved: "on" });
  const [, tip, texts, pushed, damaged] = await Promise.all([
    // It may lose a race with the fetch, and then changes nothing.
    cache.collect(NOTHING, { signal }).catch(() => {}),
    fetchTip(),
    Promise.all([...snapshot.entries.values()].map(async (entry) => String(await snapshot.read(entry)))),
    cache.push(remote, unpushed[0], "work", { signal }),
    isDamaged({ gitDir }),
  ]);
  await cache.collect(NOTHING, { signal });

  expect([tip, new Set(texts).size, pushed, damaged]).toEqual([moved, 40, "pushed", false]);
  for (const commit of [base, moved, ...unpushed]) expect(await hasCommit(gitDir, commit)).toBe(true);
  expect(Number.parseInt(git(gitDir, "count-objects"), 10)).toBeLessThan(5);
  expect(readdirSync(packs).filter((name) => !/^pack-\w{40}\./.test(name))).toEqual(["tmp_pack_alive"]);
});

test("only an idle cache drops commits, never a pinned or a needed one, and can fetch them again", async () => {
  const { cache, gitDir, remote, repository, fetchTip } = await openRepository({ a: "a" });
  const commits = [];
  for (let count = 0; count < 4; count++) {
    repository.commit("main", { large: randomBytes(400_000) });
    commits.push(await fetchTip());
  }
  const [pinned, needed, unneeded, tip] = commits;
  await cache.unpin("run");
  await cache.ensureCommit(remote, pinned, { pin: "waiting", signal });
  const needs = { usedSinceMs: 0, commits: async () => [needed, "1".repeat(40)] };
  const held = () => Promise.all(commits.map((commit) => hasCommit(gitDir, commit)));

  await cache.collect(needs, { signal });
  let looks = 0;
  await prune(gitDir, needs, () => looks++ === 0, signal);
  expect([looks, ...(await held())]).toEqual([2, true, true, true, true]);

  await prune(gitDir, needs, () => true, signal);
  expect(await held()).toEqual([true, true, false, true]);
  expect(await isDamaged({ gitDir })).toBe(false);
  await cache.fetchBranch(remote, "main", { pin: "deep", depth: 100, signal });
  expect((await cache.history(tip, 2))[1]?.id).toBe(unneeded);

  await cache.collect(NOTHING, { signal });
  await prune(gitDir, NOTHING, () => true, signal);
  expect(await held()).toEqual([false, false, false, false]);
  expect(await fetchTip()).toBe(tip);
});

test("history starts anew once it is as old as caches may get, and sheds what the remote has dropped", async () => {
  const { cache, gitDir, remote, repository, base } = await openRepository({ a: "a" });
  const dropped = repository.commit("gone", { b: "b" });
  await cache.wholeHistory(remote, dropped, { signal });
  await cache.wholeHistory(remote, base, { signal });
  git(repository.path, "branch", "-D", "gone");
  const clock = stopClock();
  async function isHeldAfter(collecting: Needs) {
    clock.pass(2 * 24 * 3_600);
    await cache.collect(collecting, { signal });
    return hasCommit(join(gitDir, "history"), dropped);
  }

  expect(await isHeldAfter({ ...NOTHING, usedSinceMs: 0 })).toBe(true);
  expect(await isHeldAfter(NOTHING)).toBe(false);
  expect((await cache.wholeHistory(remote, base, { signal })).commits).toMatchObject([{ id: base }]);
});
