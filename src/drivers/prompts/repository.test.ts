import { expect, test } from "vitest";
import { nameOf } from "./repository.ts";

test.each([
  ["https://me:p@ss@git.example/acme/widgets.git?token=1", "git.example/acme/widgets"],
  ["ssh://deploy@git.example:2222/acme/widgets", "git.example:2222/acme/widgets"],
  ["deploy@git.example:acme/widgets.git", "git.example:acme/widgets"],
  ["/home/someone/widgets/.git", "widgets"],
])("the agent knows %s as %s", (url, name) => {
  expect(nameOf({ url })).toBe(name);
});
