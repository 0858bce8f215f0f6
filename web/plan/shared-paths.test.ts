import { expect, test } from "vitest";
import { changeStep, draftOf } from "./draft.ts";
import { sharedPathsOf } from "./shared-paths.ts";

const plan = (first: string, second: string) =>
  draftOf([
    { title: "Rewrite", paths: [first] },
    { title: "Link", paths: [second] },
  ]);
const shared = (removed: string, kept: string) =>
  sharedPathsOf(changeStep(plan(removed, kept), 1, { removed: true }));

test.each([
  ["README.md", "README.md", "README.md"],
  ["README.md", "./README.md", "README.md"],
  ["docs/setup.md", "docs/", "docs/setup.md"],
  ["docs/setup.md", ".", "docs/setup.md"],
  ["docs/setup.md", "*.md", "docs/setup.md"],
  ["src/a/b.ts", "src/**/*.{ts,tsx}", "src/a/b.ts"],
  ["docs", "docs/setup.md", "docs/setup.md"],
  ["app/[id]/page.tsx", "app/[id]/page.tsx", "app/[id]/page.tsx"],
])("removing %s and keeping %s leaves %s permitted", (removed, kept, path) => {
  expect(shared(removed, kept)).toEqual([{ path, removedTitle: "Rewrite", step: 1 }]);
});

test.each([
  ["docs-old/setup.md", "docs"],
  ["docs/README.md", "README.md"],
  ["src/a/b.ts", "src/*.ts"],
  ["a".repeat(400), `${"*a".repeat(100)}b`],
])("paths that do not meet are not pointed out (%#)", (removed, kept) => {
  expect(shared(removed, kept)).toEqual([]);
});

test("two kept steps may list the same path", () => {
  expect(sharedPathsOf(plan("README.md", "README.md"))).toEqual([]);
});
