import { expect, test, vi } from "vitest";
import { guideIn, guidesOnTheWayTo, importsIn } from "./guides.ts";

const holding = (files: Record<string, string>) => ({
  readText: vi.fn(async (path: string) => new Map(Object.entries(files)).get(path)),
});

test.each([".claude/CLAUDE.md", ".github/copilot-instructions.md", "GEMINI.md", ".cursorrules"])(
  "%s is the guide where there is no other",
  async (path) => {
    expect(await guideIn("", holding({ [path]: "Rule.\n", "AGENTS.md": " " }), 100)).toMatchObject({
      path,
      text: "Rule.",
    });
  },
);

test("an import begins a word, and is not in code", () => {
  const markdown = "@a.md, (@b/c.md) **@d.md** me@e.com `@f.md`\n````\n```\n@g.md\n````\n- @../é.md.\r\n@";
  expect(importsIn(markdown)).toEqual(["a.md", "b/c.md", "d.md", "../é.md"]);
});

test("imports start from their own file's folder, and a circle ends", async () => {
  const files = {
    "api/AGENTS.md": "@docs/a.md @alice",
    "api/docs/a.md": "A @b.md",
    "api/docs/b.md": "B @../AGENTS.md",
  };
  expect((await guideIn("api", holding(files), 1_000))?.text.split("\n\n")).toEqual([
    "@docs/a.md @alice",
    "[Imported from api/docs/a.md.]\nA @b.md",
    "[Imported from api/docs/b.md.]\nB @../AGENTS.md",
  ]);
});

test("imports are bounded in depth, number and length, and what is left out is named", async () => {
  const names = Array.from({ length: 500 }, (_, n) => `${n}.md`);
  const chain = Object.fromEntries(names.map((name, n) => [name, `@${n + 1}.md`]));
  expect((await guideIn("", holding({ ...chain, "AGENTS.md": "@0.md" }), 1_000))?.text).toMatch(
    /from 4\.md.*\n@5\.md\n\n\[Not imported.*: 5\.md\.\]$/,
  );

  const long = Object.fromEntries(names.map((name) => [name, "A rule.\n".repeat(1_000)]));
  const workspace = holding({ ...long, "AGENTS.md": `@${names.join(" @")}` });
  const { text } = await guideIn("", workspace, 8_000);
  expect(workspace.readText).toHaveBeenCalledTimes(41);
  expect(text.length).toBeLessThan(12_000);
  expect(text).toMatch(/\[Cut\. Read the rest of 0\.md from line \d{3}\.\]/);
});

test("a guide that does not fit is cut, and takes no room that is not there", async () => {
  const files = { "a/AGENTS.md": "one\ntwo\nthree\n", "a/b/AGENTS.md": "\nfour\n" };
  expect(await guidesOnTheWayTo("a/b/c", holding(files), { room: 9, hasHad: () => false })).toMatchObject([
    { text: "one\ntwo\n[Cut. Read the rest of a/AGENTS.md from line 3.]" },
    { text: expect.stringMatching(/^\s?\[Cut\./) },
  ]);
});
