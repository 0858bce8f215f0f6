import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { openRepository } from "../../test/support/workspace.ts";
import { createExports } from "./exports.ts";

const FILES = { a: "first", b: Buffer.alloc(3_000_000, "large"), c: "", d: "first" };

async function openExports() {
  const { cache, base, gitDir } = await openRepository(FILES);
  const exports = createExports();
  onTestFinished(() => exports.drop(gitDir));
  return { exports, gitDir, files: [...(await cache.snapshot(base)).entries] };
}

test("a commit is written out once, is read in any order, and leaves no file", async () => {
  const { exports, gitDir, files } = await openExports();
  const before = readdirSync(gitDir);
  await exports.open(gitDir, "commit", files);
  const read = await exports.open(gitDir, "commit", []);
  for (const [path, content] of Object.entries(FILES).reverse())
    expect((await read(path))?.equals(Buffer.from(content)), path).toBe(true);
  expect(await read("absent")).toBeUndefined();
  expect(readdirSync(gitDir)).toEqual(before);
});

test("only the latest few exports are kept, and none once their repository is let go", async () => {
  const { exports, gitDir, files } = await openExports();
  const readers = [];
  for (const commit of "abcde") readers.push(await exports.open(gitDir, commit, files));
  const isRead = (path) => Promise.all(readers.map(async (read) => (await read(path)) !== undefined));
  expect(await isRead("a")).toEqual([false, true, true, true, true]);
  await exports.drop(gitDir);
  expect(await isRead("b")).not.toContain(true);
});

test("what is too large, is missing, or cannot be written, is left to git", async () => {
  const { exports, gitDir, files } = await openExports();
  const readers = [
    await exports.open(gitDir, "large", [...files, ["e", { id: "", size: 2 ** 33 }]]),
    await exports.open(gitDir, "missing", [["a", { id: "1".repeat(40), size: 47 }]]),
    await exports.open(join(gitDir, "removed"), "commit", files),
  ];
  for (const read of readers) expect(await read("a")).toBeUndefined();
});
