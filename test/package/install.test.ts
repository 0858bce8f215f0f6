import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { tempDir } from "../support/git.ts";
import { expectOnlyWhatItNeeds } from "./contents.ts";
import { expectMainJob, installedAt } from "./main-job.ts";
import { cloneOfHead, npm, packHead } from "./npm.ts";

it("packs a small tarball, which installs into a project and does the main job", async () => {
  const { tarball, size, files } = await packHead();
  expect(size).toBeLessThan(2_500_000);

  const project = tempDir();
  writeFileSync(join(project, "package.json"), "{}");
  await npm(project, "install", "--ignore-scripts", tarball);
  await expectOnlyWhatItNeeds(join(project, "node_modules/ridealong"), files);
  const ridealong = installedAt(join(project, "node_modules/.bin/ridealong"));

  // Without install scripts there is no SQLite, and the command that the error gives is all that it takes.
  const { code, stderr } = await ridealong.run("serve", "--port", "0");
  expect({ code, stderr }).toEqual({
    code: 1,
    stderr: expect.stringContaining("SQLite's binary is missing"),
  });
  expect(await ridealong.run("doctor")).toMatchObject({
    code: 1,
    stdout: expect.stringContaining("npm run install"),
  });
  const folder = JSON.parse(/npm run install --prefix (".*")/.exec(stderr)?.[1] ?? "");
  await npm(tempDir(), "run", "install", "--prefix", folder);

  await expectMainJob(ridealong);

  const faults = {
    "@vscode/ripgrep": "ripgrep is missing",
    "@ast-grep/napi": "The parsers do not load",
  };
  for (const [name, fault] of Object.entries(faults)) {
    rmSync(join(project, "node_modules", name), { recursive: true });
    expect((await ridealong.run("doctor")).stdout).toContain(fault);
  }
  const binary = join(folder, "build/Release/better_sqlite3.node");
  rmSync(binary);
  writeFileSync(binary, "For another Node");
  expect((await ridealong.run("backup", "copy.db")).stderr).toContain("was not built for this machine");
});

it("installs globally from a git URL, and does the main job", async () => {
  const prefix = tempDir();
  await npm(
    tempDir(),
    "install",
    "--global",
    "--prefix",
    prefix,
    "--allow-scripts=better-sqlite3",
    `git+file://${cloneOfHead()}`,
  );

  await expectMainJob(installedAt(join(prefix, "bin/ridealong")));
});
