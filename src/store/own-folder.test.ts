import { join } from "node:path";
import { expect, it } from "vitest";
import { tempDir } from "../../test/support/git.ts";
import { ownFoldersIn, takeOwnFolder } from "./own-folder.ts";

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
