import { copyFileSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Sqlite from "better-sqlite3";
import { expect, it } from "vitest";
import { openStore } from "../../src/store/open.ts";
import { backUp } from "../../src/store/sqlite/backup.ts";
import { using } from "../../src/store/sqlite/file.ts";
import { restore } from "../../src/store/sqlite/restore.ts";
import { createApiClient } from "../support/api-client.ts";
import { runCli, spawnServer } from "../support/cli.ts";
import { fingerprintOfData, permissionsOf, secretKeyIn } from "../support/data-folder.ts";
import { tempDir } from "../support/git.ts";
import { startMcpServer } from "../support/mcp-server.ts";
import { hold } from "../support/model-server/turns.ts";
import { addPerson, sendAs } from "../support/people.ts";
import { startWithProject } from "../support/server.ts";
import { finish, write } from "../support/steps.ts";

async function stoppedInstallation() {
  const dataDir = tempDir();
  await (await openStore({ dataDir })).close();
  return { dataDir, secretKey: secretKeyIn(dataDir), file: join(tempDir(), "backup.db") };
}

it("restores from a backup taken in the middle of a run, finishes that run, and signs everyone out", async () => {
  const server = await startWithProject();
  const { api, model, repository, dataDir, start } = server;
  const { cookie, token } = await addPerson(server);
  const cutOff = hold(finish());
  model.script({ reasoning: "One file first.", ...write("a.md") }, cutOff, write("b.md"), finish());
  const { id } = await start();
  await cutOff.arrived;

  const [file, restored] = [join(tempDir(), "backup.db"), join(tempDir(), "data")];
  const backup = await runCli(["backup", file, "--with-key", "--data-dir", dataDir]);
  expect(backup).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/verified.*It holds the secret key/s),
  });
  await api.post(`/runs/${id}/cancel`);

  expect(await runCli(["restore", file, "--data-dir", restored])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("Every session, API token and sign-in link has ended"),
  });
  const made = [file, restored, join(restored, "ridealong.db"), join(restored, "secret.key")];
  expect(made.map(permissionsOf)).toEqual(["600", "700", "600", "600"]);
  expect(readFileSync(join(restored, "ridealong.db")).includes(secretKeyIn(dataDir))).toBe(false);

  const second = await spawnServer({ dataDir: restored });
  expect((await sendAs(second.url, cookie, "GET", "/me")).status).toBe(401);
  expect((await createApiClient(() => second.url, token.token).send("GET", "/me")).status).toBe(401);
  const done = await second.api.ended(id);
  expect(done.status).toBe("succeeded");
  expect(repository.changedFiles("main", done.branch ?? "")).toEqual(["a.md", "b.md"]);
});

it("pauses a restored run that has a connector, which may have written since the backup", async () => {
  const { api, model, dataDir, start } = await startWithProject();
  const connector = await api.post("/connectors", {
    name: "Tracker",
    url: (await startMcpServer({ tools: [] })).url,
  });
  const cutOff = hold(finish());
  model.script(cutOff, finish());
  const { id } = await start("File a ticket", { connectorIds: [connector.id] });
  await cutOff.arrived;
  const [file, restored] = [join(tempDir(), "backup.db"), tempDir()];
  backUp(dataDir, file, { secretKey: secretKeyIn(dataDir) });

  restore(file, restored, {});
  const second = await spawnServer({ dataDir: restored });

  expect(await second.api.waiting(id)).toMatchObject({ waitingFor: "pause" });
  expect(model.requests).toHaveLength(1);
  await second.api.post(`/runs/${id}/resume`);
  expect(await second.api.ended(id)).toMatchObject({ status: "succeeded" });
});

it("leaves the key out unless asked, says so, and restores only with the right one", async () => {
  const { dataDir, secretKey } = await stoppedInstallation();
  const [folder, restored, before] = [tempDir(), tempDir(), fingerprintOfData(dataDir)];

  const { stdout } = await runCli(["backup", folder, "--data-dir", dataDir]);

  expect(stdout).toMatch(/does not hold the secret key.*secret\.key/);
  expect(readdirSync(folder)).toEqual([expect.stringMatching(/^ridealong-\d{8}T\d{6}Z\.db$/)]);
  const file = join(folder, readdirSync(folder)[0] ?? "");
  expect(readFileSync(file).includes(secretKey)).toBe(false);
  expect(fingerprintOfData(dataDir)).toEqual(before);

  expect(() => restore(file, restored, {})).toThrow("does not hold its secret key");
  expect(() => restore(file, restored, { secretKey: "another key" })).toThrow("different secret key");
  expect(readdirSync(restored)).toEqual([]);
  restore(file, restored, { secretKey });
  expect(readdirSync(restored)).toEqual(["ridealong.db"]);
  await (await openStore({ dataDir: restored, secretKey })).close();
});

it("never overwrites a backup or a database", async () => {
  const { dataDir, secretKey, file } = await stoppedInstallation();
  backUp(dataDir, file, { secretKey });
  const [bytes, before] = [readFileSync(file), fingerprintOfData(dataDir)];

  expect(() => backUp(dataDir, file)).toThrow("never overwrites");
  expect(() => restore(file, dataDir, {})).toThrow("never overwrites");

  expect(readFileSync(file).equals(bytes)).toBe(true);
  expect(fingerprintOfData(dataDir)).toEqual(before);
});

it("drops a key that came in with a backup copied into place by hand", async () => {
  const { dataDir, secretKey, file } = await stoppedInstallation();
  backUp(dataDir, file, { secretKey });
  copyFileSync(file, join(dataDir, "ridealong.db"));

  backUp(dataDir, `${file}.2`);

  expect(readFileSync(`${file}.2`).includes(secretKey)).toBe(false);
});

it("leaves no file behind when it cannot make a sound one", async () => {
  const { dataDir, secretKey, file } = await stoppedInstallation();
  const elsewhere = tempDir();
  backUp(dataDir, file, { secretKey });
  writeFileSync(file, readFileSync(file).subarray(0, 20_000));
  const to = join(elsewhere, "backup.db");

  expect(() => restore(file, elsewhere, {})).toThrow("could not be restored");
  expect(() => backUp(elsewhere, to)).toThrow("There is no database");
  expect(() => backUp(dataDir, join(elsewhere, "missing", "backup.db"))).toThrow("its folder exists");
  expect(() => backUp(dataDir, to, { secretKey: "another key" })).toThrow("different secret key");
  using(new Sqlite(join(dataDir, "ridealong.db")), (database) =>
    database.exec("pragma foreign_keys = off; insert into blobs values ('no run', '', x'00')"),
  );
  expect(() => backUp(dataDir, to)).toThrow("is damaged (a row of blobs");

  expect(readdirSync(elsewhere)).toEqual([]);
});

it("points to pg_dump on PostgreSQL, without repeating the password", async () => {
  const { dataDir, file } = await stoppedInstallation();
  const env = { RIDEALONG_DATABASE_URL: "postgres://ridealong:CANARY123@db.example.com/ridealong" };

  const { code, stderr } = await runCli(["backup", file, "--data-dir", dataDir], { env });

  expect([code, existsSync(file)]).toEqual([1, false]);
  expect(stderr).toContain('pg_dump --format=custom --file=ridealong.dump "$RIDEALONG_DATABASE_URL"');
  expect(stderr).not.toContain("CANARY123");
});
