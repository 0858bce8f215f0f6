import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { tempDir } from "../support/git.ts";
import { openSandbox, requireBubblewrap } from "../support/sandbox.ts";

beforeAll(() => void requireBubblewrap());

const FILES = {
  ".gitignore": "dist/\n*.log\n",
  "src/app.js": "old\n",
  "src/same.js": "same\n",
  "src/gone.js": "gone\n",
  "tracked.log": "old\n",
  ".env": "TOKEN=hidden",
};

test("a fixer's changes are listed even when it fails, and any other check's are discarded", async () => {
  const { check } = await openSandbox({ files: FILES });
  const command = `echo new | tee src/app.js src/added.js tracked.log >> draft.js; rm src/gone.js; touch src/same.js; false`;
  const job = { writes: { "draft.js": "draft\n", "untouched.js": "" } };
  expect(await check(command, { fixer: true }, job)).toMatchObject({
    status: "failed",
    fixes: [
      { path: "src/gone.js", content: null },
      { path: "draft.js", content: "draft\nnew\n" },
      { path: "src/added.js", content: "new\n" },
      { path: "src/app.js", content: "new\n" },
      { path: "tracked.log", content: "new\n" },
    ],
  });
  expect((await check(command, {}, job)).fixes).toEqual([]);
});

test("ignored, hidden and binary files and set-up's products are not fixes", async () => {
  const { save, run } = await openSandbox({ files: FILES });
  const command = `set -e; mkdir dist .cache .git; echo '*' > .cache/.gitignore; printf '\\0' > binary
    echo new | tee dist/out.js run.log .cache/entry .git/config .env deps/old deps/new kept.js`;
  await save({ command, fixer: true }, "mkdir deps && echo old > deps/old");
  expect(await run()).toMatchObject({ status: "passed", fixes: [{ path: "kept.js", content: "new\n" }] });
});

test("links and pipes are never opened", async () => {
  const outside = tempDir();
  writeFileSync(join(outside, "app.js"), "not for the agent");
  const { check } = await openSandbox({ files: FILES });
  const command = `rm -r src && ln -s ${outside} src && ln -sf ${outside}/app.js tracked.log && mkfifo pipe`;
  expect(await check(command, { fixer: true })).toMatchObject({ status: "passed", fixes: [] });
});

test("nothing is kept from a fixer that changes too much or is stopped", async () => {
  const { check } = await openSandbox();
  for (const command of ["touch $(seq 201)", "yes | head -c 6M > large"]) {
    expect(await check(command, { fixer: true })).toMatchObject({
      status: "failed",
      output: expect.stringContaining("more than 200 files or 5 MB"),
      fixes: [],
    });
  }
  expect(await check("echo half > README.md; yes", { fixer: true })).toMatchObject({
    status: "too_much_output",
    fixes: [],
  });
});
