import { expect, test } from "vitest";
import { openWorkspace, signal } from "../../test/support/workspace.ts";

test("a write through a link changes its target, and deleting it removes only the link", async () => {
  const workspace = await openWorkspace({
    "docs/guide.md": "old\n",
    "GUIDE.md": { link: "docs/guide.md" },
    "site/pages": { link: "../docs" },
  });
  const edit = await workspace.prepareEdit("GUIDE.md", { oldText: "old", newText: "new" });
  expect(edit).toMatchObject({ path: "docs/guide.md", after: { mode: "100644" } });
  expect((await workspace.prepareWrite("site/pages/new.md", "x")).path).toBe("docs/new.md");
  expect(await workspace.readText("GUIDE.md")).toBe("old\n");
  expect(await workspace.prepareDelete("GUIDE.md")).toMatchObject({
    path: "GUIDE.md",
    before: { mode: "120000" },
  });
  await expect(workspace.prepareMove("GUIDE.md", "docs/link.md")).rejects.toThrow("would point elsewhere");
});

test("paths and links that leave the repository or enter .git are refused", async () => {
  const workspace = await openWorkspace({
    absolute: { link: "/outside/notes.md" },
    up: { link: "../outside" },
    config: { link: ".git/config" },
    loop: { link: "loop" },
  });
  const refusals = {
    "outside the repository": ["absolute", "up/a.md", "../a.md", "a/../../b", "/a.md", "C:\\a.md", "~/a.md"],
    "git's own folder": [
      "config",
      ".git/x",
      ".GIT/x",
      "a/.git",
      ".git./x",
      "GIT~1/x",
      ".g\u200cit/x",
      ".git::$X/y",
    ],
    circle: ["loop"],
    "control or broken": ["a\nb", "a\0b", "a\ud800", "a\u202egnp.js"],
  };
  for (const [message, paths] of Object.entries(refusals)) {
    for (const path of paths) {
      await expect(workspace.write(path, "x"), path).rejects.toThrow(message);
      await expect(workspace.read(path), path).rejects.toThrow(message);
      expect(await workspace.readText(path)).toBeUndefined();
    }
  }
});

test("a name that only looks the same finds the existing file, and makes no twin", async () => {
  const workspace = await openWorkspace({
    "note\u00a01.md": "a",
    "caffe\u0300/menu.md": "a",
    "x y": "a",
    "x\u00a0y": "a",
    "p\u00a0q": "a",
    "p\u2009q": "a",
  });
  const written = async (path: string) => (await workspace.prepareWrite(path, "b")).path;
  expect(await written("note 1.md")).toBe("note\u00a01.md");
  expect(await written("caffè/new.md")).toBe("caffe\u0300/new.md");
  expect(await written("./x y")).toBe("x y");
  await expect(written("p q")).rejects.toThrow("p\\u{a0}q, p\\u{2009}q");
  expect(await workspace.prepareMove("note 1.md", "note 1.md")).toMatchObject({
    from: "note\u00a01.md",
    path: "note 1.md",
  });
});

test("a name that differs only in case is refused, unless the file is being renamed to it", async () => {
  const workspace = await openWorkspace({ "README.md": "a", "docs/a.md": "a" });
  await expect(workspace.write("readme.md", "b")).rejects.toThrow("only in case from README.md");
  await expect(workspace.write("Docs/b.md", "b")).rejects.toThrow("only in case from docs");
  expect((await workspace.prepareMove("README.md", "readme.md")).path).toBe("readme.md");
});

test("a file and a folder cannot share a name until one of them has gone", async () => {
  const workspace = await openWorkspace({ "docs/a.md": "a", notes: "a" });
  await expect(workspace.write("docs", "x")).rejects.toThrow("is a folder");
  await expect(workspace.write("new/", "x")).rejects.toThrow("names a folder");
  await expect(workspace.write("notes/a.md", "x")).rejects.toThrow("notes is a file");
  await expect(workspace.prepareMove("notes", "docs")).rejects.toThrow("already exists");
  await expect(workspace.prepareDelete("docs")).rejects.toThrow("is a folder");
  await expect(workspace.write("docs\\b.md", "x")).rejects.toThrow("backslash");

  workspace.apply(await workspace.prepareMove("docs/a.md", "a.md"));
  workspace.apply(await workspace.prepareDelete("notes"));
  await workspace.write("docs", "x");
  await workspace.write("notes/a.md", "x");
  expect(workspace.paths()).toEqual(["a.md", "docs", "notes/a.md"]);
  await expect(workspace.write("notes", "x")).rejects.toThrow("is a folder");
});

test("a submodule is labelled and cannot be entered or changed", async () => {
  const workspace = await openWorkspace({ "vendor/lib": { submodule: "1".repeat(40) }, a: { link: "b" } });
  expect(await workspace.list({})).toBe("a (link to b)\nvendor/lib (submodule)");
  await expect(workspace.write("vendor/lib/new.c", "x")).rejects.toThrow("is a submodule");
  await expect(workspace.write("vendor/lib", "x")).rejects.toThrow("is a submodule");
  await expect(workspace.prepareDelete("vendor/lib")).rejects.toThrow("is a submodule");
  await expect(workspace.list({ path: "vendor/lib" })).rejects.toThrow("is a submodule");
});

test("nothing of a hidden file comes out, by any route", async () => {
  const workspace = await openWorkspace(
    { ".env": "KEY=canary\n", alias: { link: ".env" }, "a.md": "a\n" },
    (path) => path.startsWith(".env"),
  );
  for (const path of [".env", "alias", "x/../.env", ".e\u200bnv"]) {
    await expect(workspace.read(path)).rejects.toThrow("hidden");
    await expect(workspace.edited(path, "KEY", "K")).rejects.toThrow("hidden");
    await expect(workspace.search({ pattern: "KEY", path }, signal)).rejects.toThrow("hidden");
    expect(await workspace.readText(path)).toBeUndefined();
    expect(await workspace.prepareWrite(path, "KEY=canary\n")).toMatchObject({ path: ".env", before: null });
  }
  await expect(workspace.prepareMove(".env", "b.md")).rejects.toThrow("hidden");
  await expect(workspace.prepareMove("a.md", ".env.local")).rejects.toThrow("hidden");
  await expect(workspace.prepareDelete(".env")).rejects.toThrow("hidden");
  await expect(workspace.read("env")).rejects.toThrow("List the files");
  expect(workspace.paths()).toEqual(["a.md", "alias"]);
  expect(await workspace.search({ pattern: "canary" }, signal)).toMatch(/^No matches/);
});
