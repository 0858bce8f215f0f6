import { spawnSync } from "node:child_process";
import { chmodSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Sqlite from "better-sqlite3";
import { expect, it, onTestFinished, vi } from "vitest";
import { judgeFreeSpace } from "../../src/doctor/data-folder.ts";
import { openStore } from "../../src/store/open.ts";
import { runCli, spawnServer } from "../support/cli.ts";
import { fingerprintOfData } from "../support/data-folder.ts";
import { diagnose } from "../support/doctor.ts";
import { tempDir } from "../support/git.ts";

async function usedFolder(): Promise<string> {
  const dataDir = tempDir();
  await (await openStore({ dataDir })).close();
  return dataDir;
}

it("changes nothing: before the first start, after a stop, or after a crash", async () => {
  const unused = join(tempDir(), "data");
  expect(await runCli(["doctor", "--data-dir", unused])).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/✓ Node.*will be made.*There is none yet.*0 failures/s),
  });
  expect(existsSync(unused)).toBe(false);

  const crashed = await spawnServer();
  await crashed.kill("SIGKILL");
  for (const dataDir of [await usedFolder(), crashed.dataDir]) {
    const state = () => [readdirSync(dataDir, { recursive: true }), fingerprintOfData(dataDir)];
    const before = state();
    expect((await diagnose(dataDir)).database).toBe("passed: SQLite, intact.");
    expect(state()).toEqual(before);
  }
});

it("names what is wrong with the folder, the database or the key", async () => {
  const database = (dataDir: string) => join(dataDir, "ridealong.db");
  const key = (dataDir: string) => join(dataDir, "secret.key");
  const damage = (path: string) => writeFileSync(path, readFileSync(path).fill(7, 8_192));
  const cases: [(dataDir: string) => void, string, RegExp][] = [
    [(dataDir) => chmodSync(dataDir, 0o755), "data_folder", /^warning.*chmod 700/],
    [(dataDir) => chmodSync(key(dataDir), 0o644), "secret_key", /^warning.*chmod 600/],
    [(dataDir) => rmSync(key(dataDir)), "secret_key", /^failed: There is no .*Put back/],
    [(dataDir) => writeFileSync(key(dataDir), "another"), "secret_key", /^failed.*not encrypted with/],
    [(dataDir) => writeFileSync(key(dataDir), "another"), "provider", /^skipped.*the key opens/],
    [(dataDir) => damage(database(dataDir)), "database", /^failed.*damaged.*ridealong restore/s],
    [(dataDir) => writeFileSync(database(dataDir), "text ".repeat(99)), "database", /^failed.*damaged/],
    [
      (dataDir) => mkdirSync(`${database(dataDir)}-journal`),
      "database",
      /^failed.*I\/O error\)\. Check the disk/,
    ],
    [(dataDir) => writeFileSync(database(dataDir), ""), "database", /^passed.*sets it up/],
    [
      (dataDir) =>
        new Sqlite(database(dataDir)).exec("update meta set value = 99 where key = 'version'").close(),
      "database",
      /^failed.*Upgrade Ridealong/,
    ],
  ];
  for (const [spoil, topic, finding] of cases) {
    const dataDir = await usedFolder();
    spoil(dataDir);
    expect((await diagnose(dataDir))[topic]).toMatch(finding);
  }
  expect((await diagnose(key(await usedFolder()))).data_folder).toMatch(/^failed.*not a folder/);
});

it("names what its user may not read or write", async () => {
  const dataDir = await usedFolder();
  chmodSync(join(dataDir, "secret.key"), 0o000);
  const closed = tempDir();
  chmodSync(closed, 0o500);
  // Root obeys permissions only once it has given up its powers.
  const wrapper =
    process.getuid?.() === 0 ? ["setpriv", "--bounding-set=-dac_override,-dac_read_search"] : [];

  const [key, folder] = await Promise.all(
    [dataDir, closed].map((each) => runCli(["doctor", "--data-dir", each], { wrapper })),
  );

  expect(key).toMatchObject({ code: 1, stdout: expect.stringMatching(/✗ Secret key +You cannot read/) });
  expect(folder).toMatchObject({ code: 1, stdout: expect.stringMatching(/✗ Data folder +You cannot write/) });
});

it("asks for a newer Node", () => {
  const pretend =
    'data:text/javascript,Object.defineProperty(process.versions, "node", { value: "20.18.3" })';
  expect(
    spawnSync(process.execPath, ["--import", pretend, "bin/ridealong.js", "doctor"], { encoding: "utf8" }),
  ).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("needs Node 20.19 or newer, and this is 20.18.3"),
  });
});

it("names what is wrong with the settings, without repeating them", async () => {
  const oidc = { RIDEALONG_OIDC_ISSUER: "http://127.0.0.1", RIDEALONG_OIDC_CLIENT_ID: "ridealong" };
  const cases: [Record<string, string>, string, RegExp][] = [
    [{ RIDEALONG_SECRET_KEY: "too-short-a-key" }, "settings", /^failed: RIDEALONG_SECRET_KEY(?!.*too-short)/],
    [{ RIDEALONG_PUBLIC_URL: "http://ridealong.invalid" }, "public_url", /^warning.*plain HTTP/],
    [{ RIDEALONG_PUBLIC_URL: "https://ridealong.invalid" }, "public_url", /^warning.*RIDEALONG_PROXIES/],
    [oidc, "public_url", /^warning.*Set RIDEALONG_PUBLIC_URL/],
    [{}, "sandbox", /^warning: Checks are off/],
  ];
  for (const [env, topic, finding] of cases) expect((await diagnose(tempDir(), env))[topic]).toMatch(finding);
});

it("asks for git, and for a newer one", async () => {
  const bin = tempDir();
  vi.stubEnv("PATH", bin);
  onTestFinished(() => void vi.unstubAllEnvs());
  expect((await diagnose(tempDir())).git).toMatch(/^failed.*Install git/);
  for (const [version, result] of Object.entries({
    "2.9.5": "failed",
    "2.34.1": "warning",
    "2.37.0": "warning",
    "2.38.0": "passed",
    "3.0.0": "passed",
  })) {
    writeFileSync(join(bin, "git"), `#!/bin/sh\necho git version ${version}\n`, { mode: 0o755 });
    expect((await diagnose(tempDir())).git).toMatch(new RegExp(`^${result}.*${version}`));
  }
});

it("warns of a disk that is filling, and fails one that is full", () => {
  const results = [5e9, 5e8, 5e6].map((bytes) => judgeFreeSpace(bytes).result);
  expect(results).toEqual(["passed", "warning", "failed"]);
});
