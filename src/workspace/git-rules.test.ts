import { expect, test } from "vitest";
import { createRepository, git } from "../../test/support/git.ts";
import { openWorkspace } from "../../test/support/workspace.ts";

const POINTER = `version https://git-lfs.github.com/spec/v1\noid sha256:${"a".repeat(64)}\nsize 2048\n`;

test("a new ignored file is refused with the rule, and a tracked one stays editable", async () => {
  const workspace = await openWorkspace({ ".gitignore": "build/\n", "build/kept.md": "a\n", "a.md": "a\n" });
  await expect(workspace.write("build/notes.md", "x")).rejects.toThrow('rule "build/" in .gitignore');
  await expect(workspace.prepareMove("a.md", "build/a.md")).rejects.toThrow("ignored");
  expect(await workspace.edited("build/kept.md", "a", "b")).toEqual(Buffer.from("b\n"));
});

test("rule files that the run wrote count at once", async () => {
  const workspace = await openWorkspace({ "a.md": "a\n" });
  await workspace.write("pkg/.gitignore", "*.tmp\n");
  await workspace.write("pkg/.gitattributes", "*.bin filter=lfs\n");
  await expect(workspace.write("pkg/deep/a.tmp", "x")).rejects.toThrow("pkg/.gitignore");
  await expect(workspace.write("pkg/a.bin", "x")).rejects.toThrow("Git LFS");
  await workspace.write("a.tmp", "x");
});

test("exactly the paths that git ignores are refused", async () => {
  const files = {
    ".gitignore":
      "# note\n*.log\r\n!keep.log\nout/\n/top\na/**/z\n**/gen/*\n!**/gen/ok\n\\#x\n[a-c]?.o\n[!a-c].d\npad  \nq{1,2}\nm**n\nall/**\n",
    "pkg/.gitignore": "!out/\n/local\n!debug.log\nsub/x\n",
  };
  const names =
    "x.log X.LOG keep.log debug.log out out/f out/keep.log top top/f a/z a/b/c/z gen/f gen/ok #x ab.o db.o a.d e.d pad q1 q{1,2} local sub/x mxn m/n all all/f";
  const paths = ["", "pkg/", "pkg/sub/"].flatMap((folder) => names.split(" ").map((name) => folder + name));
  const workspace = await openWorkspace(files);
  const outcomes = await Promise.allSettled(paths.map((path) => workspace.prepareWrite(path, "x")));

  const byGit = git(createRepository(files, { bare: false }).path, "check-ignore", ...paths).split("\n");
  expect(paths.filter((_, index) => outcomes[index]?.status === "rejected")).toEqual(byGit);
});

test("an LFS pointer says what it is, and LFS and encrypted paths take no writes", async () => {
  const workspace = await openWorkspace({
    ".gitattributes": "[attr]big filter=lfs -text\n*.csv filter=lfs\n*.psd big\nvault/** filter=git-crypt\n",
    "small/.gitattributes": "*.csv !filter\n",
    "a.csv": POINTER,
    "a.md": "a\n",
  });
  expect((await workspace.read("a.csv")).text).toContain("Git LFS pointer to a file of 2 KB");
  for (const path of ["a.csv", "b.csv", "art/b.psd"]) {
    await expect(workspace.write(path, "x")).rejects.toThrow("Git LFS");
  }
  await expect(workspace.write("vault/key", "x")).rejects.toThrow("git-crypt");
  await expect(workspace.prepareMove("a.md", "c.csv")).rejects.toThrow("Git LFS");
  await expect(workspace.prepareMove("a.csv", "a.txt")).rejects.toThrow("Git LFS");
  expect((await workspace.prepareMove("a.csv", "data/a.csv")).path).toBe("data/a.csv");
  await workspace.write("small/b.csv", "x");
});

test("a new file is stored with LF only where the attributes declare it text", async () => {
  const workspace = await openWorkspace({ ".gitattributes": "*.bat text eol=crlf\n" });
  expect((await workspace.prepareWrite("a.bat", "a\r\n")).after?.bytes.toString()).toBe("a\n");
  expect((await workspace.prepareWrite("a.txt", "a\r\n")).after?.bytes.toString()).toBe("a\r\n");
});
