import { join } from "node:path";
import { expect, it } from "vitest";
import { tempDir } from "../../test/support/git.ts";
import { idleFolders, ownFoldersIn, takeOwnFolder } from "./own-folder.ts";

it("gives each taker a folder of its own, and a freed one to the next", () => {
  const dataDir = tempDir();
  const [first, second, third] = [takeOwnFolder(dataDir), takeOwnFolder(dataDir), takeOwnFolder(dataDir)];
  second.close();
  const next = takeOwnFolder(dataDir);

  const folders = [dataDir, join(dataDir, "processes", "2"), join(dataDir, "processes", "3")];
  expect([first.path, next.path, third.path]).toEqual(folders);
  expect(ownFoldersIn(dataDir)).toEqual(folders);
  for (const folder of [first, next, third]) folder.close();
});

it("lends only the folders that nobody has, and keeps takers out of one while it is lent", () => {
  const dataDir = tempDir();
  const [own, left, busy] = [takeOwnFolder(dataDir), takeOwnFolder(dataDir), takeOwnFolder(dataDir)];
  left.close();

  const lent = idleFolders(dataDir, own.path);
  expect(lent.next().value).toBe(left.path);
  const meanwhile = takeOwnFolder(dataDir);
  expect(meanwhile.path).not.toBe(left.path);
  expect(lent.next().done).toBe(true);
  const later = takeOwnFolder(dataDir);
  expect(later.path).toBe(left.path);
  for (const folder of [own, busy, meanwhile, later]) folder.close();
});
