import { cpSync, mkdirSync, readdirSync, readFileSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import Sqlite from "better-sqlite3";
import { expect, it, onTestFinished } from "vitest";
import { getConfig, listConnectors } from "../../src/connectors/store.ts";
import { createProject, listProjects } from "../../src/projects/projects.ts";
import { ProjectInput } from "../../src/protocol/settings.ts";
import { MIGRATIONS, type Migration } from "../../src/store/migrate.ts";
import { openStore } from "../../src/store/open.ts";
import { backUp } from "../../src/store/sqlite/backup.ts";
import { using } from "../../src/store/sqlite/file.ts";
import { restore } from "../../src/store/sqlite/restore.ts";
import { fingerprintOfData, permissionsOf, secretKeyIn } from "../support/data-folder.ts";
import { tempDir } from "../support/git.ts";
import { startRidealong } from "../support/server.ts";

const nextVersion = (up: Migration["up"]) => ({ migrations: [...MIGRATIONS, { up }] });
const DROPS_AUDIT = nextVersion((db) => db.schema.dropTable("audit").execute());
const BACKUP = `before-upgrade-from-format-${MIGRATIONS.length}.db`;

async function installation() {
  const dataDir = tempDir();
  const store = await openStore({ dataDir });
  await store.transact((tx) => createProject(tx, ProjectInput.parse({ name: "Widgets" })));
  await store.close();
  return dataDir;
}

it("backs up before a migration, and the version before opens that backup", async () => {
  const dataDir = await installation();
  expect(readdirSync(dataDir)).not.toContain("backups");

  const failing = nextVersion(() => Promise.reject(new Error("no room")));
  await expect(openStore({ dataDir }, failing)).rejects.toThrow("no room");
  await (await openStore({ dataDir }, DROPS_AUDIT)).close();

  expect(readdirSync(join(dataDir, "backups"))).toEqual([BACKUP]);
  const [file, rolledBack, secretKey] = [join(dataDir, "backups", BACKUP), tempDir(), secretKeyIn(dataDir)];
  expect(permissionsOf(file)).toBe("600");
  restore(file, rolledBack, { secretKey });
  const store = await openStore({ dataDir: rolledBack, secretKey });
  expect(await listProjects(store)).toMatchObject([{ name: "Widgets" }]);
  expect(await store.db.selectFrom("audit").selectAll().execute()).toEqual([]);
  await store.close();
});

it("keeps only the backup from the latest upgrade, for 30 days, and any file of somebody's own", async () => {
  const { dataDir, restart } = await startRidealong();
  const folder = join(dataDir, "backups");
  const [older, latest] = ["before-upgrade-from-format-9.db", "before-upgrade-from-format-10.db"];
  mkdirSync(folder);
  for (const name of [older, latest, `${latest}.new.1.partial`, "mine.db"])
    writeFileSync(join(folder, name), "");

  await restart();
  await expect.poll(() => readdirSync(folder)).toEqual([latest, "mine.db"]);

  const longAgo = new Date(Date.now() - 31 * 86_400_000);
  for (const name of readdirSync(folder)) utimesSync(join(folder, name), longAgo, longAgo);
  await restart();
  await expect.poll(() => readdirSync(folder)).toEqual(["mine.db"]);
});

it("leaves format 1's connectors to the projects that use them, encrypted, and its tokens a year", async () => {
  const dataDir = tempDir();
  cpSync(fileURLToPath(new URL("../fixtures/format-1", import.meta.url)), dataDir, { recursive: true });
  const [file, url] = [join(dataDir, "ridealong.db"), "https://mcp.example.com/mcp?key=CANARY"];
  const scheduledIn = using(new Sqlite(file), (database) => {
    const add = database.prepare("insert into connectors values (?, '2100', ?, null)");
    for (const id of ["deleted", "listed", "scheduled", "unused"]) {
      const projectIds = id === "listed" ? ["chosen"] : undefined;
      add.run(id, JSON.stringify({ name: id, url, projectIds, readOnlyTools: ["x".repeat(5_000)] }));
    }
    database.exec(`
      delete from connectors where id = 'deleted';
      update schedules set settings = json_set(settings, '$.connectorIds', json('["scheduled"]'), '$.task', 'unused');
      insert into credentials (id, created_at, kind, hash, user_id, name)
        select 'admin', created_at, 'token', 'admin', id, 'Admin' from users where is_admin = 1 limit 1`);
    return database.prepare("select distinct project_id from schedules").pluck().all();
  });
  await expect(openStore({ dataDir, secretKey: "x".repeat(32) })).rejects.toThrow("different secret key");

  const store = await openStore({ dataDir });
  onTestFinished(store.close);

  const { hostedId } = JSON.parse(readFileSync(join(dataDir, "fixture.json"), "utf8"));
  const projects = (await listConnectors(store)).map(({ name, projectIds }) => [name, projectIds]);
  expect(Object.fromEntries(projects)).toEqual({
    tracker: [hostedId],
    notes: [hostedId],
    listed: ["chosen"],
    scheduled: scheduledIn,
    unused: [],
  });
  expect(await getConfig(store, "unused")).toMatchObject({ url, allProjects: false });
  expect([file, `${file}-wal`].filter((path) => readFileSync(path).includes("CANARY"))).toEqual([]);

  const tokens = await store.db
    .selectFrom("credentials")
    .selectAll()
    .where("kind", "=", "token")
    .orderBy("name")
    .execute();
  const daysLeft = (time: string) => Math.round((Date.parse(time) - Date.now()) / 86_400_000);
  expect(tokens.map(({ scope, expires_at }) => [scope, daysLeft(expires_at)])).toEqual([
    ["admin", 365],
    ["write", 365],
  ]);
});

it("does not migrate when it cannot back up", async () => {
  const dataDir = await installation();
  cpSync(join(dataDir, "lock"), join(dataDir, "backups"));
  const before = fingerprintOfData(dataDir);

  await expect(openStore({ dataDir }, DROPS_AUDIT)).rejects.toThrow("backups");

  expect(fingerprintOfData(dataDir)).toEqual(before);
});

it("refuses data from a newer version and changes no byte of it, whether that stopped or was killed", async () => {
  const [stopped, killed] = [await installation(), tempDir()];
  const newer = await openStore({ dataDir: stopped }, DROPS_AUDIT);
  cpSync(stopped, killed, { recursive: true });
  await newer.close();
  expect(fingerprintOfData(killed)).toHaveProperty(["ridealong.db-wal"]);

  for (const dataDir of [stopped, killed]) {
    const [hashes, names] = [fingerprintOfData(dataDir), readdirSync(dataDir)];
    await expect(openStore({ dataDir })).rejects.toThrow("written by a newer Ridealong");
    expect([fingerprintOfData(dataDir), readdirSync(dataDir)]).toEqual([hashes, names]);
  }

  const file = join(tempDir(), "backup.db");
  backUp(stopped, file, { secretKey: secretKeyIn(stopped) });
  expect(() => restore(file, tempDir(), {})).toThrow("written by a newer Ridealong");
});
