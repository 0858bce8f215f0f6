import { randomBytes } from "node:crypto";
import { copyFileSync, existsSync, readdirSync, readFileSync, renameSync, statSync } from "node:fs";
import { join } from "node:path";
import { sql } from "kysely";
import { expect, it } from "vitest";
import { confirmAccount } from "../../src/accounts/oidc-standing.ts";
import { putBlob } from "../../src/store/blobs.ts";
import { sha256 } from "../../src/store/hash.ts";
import { openStore } from "../../src/store/open.ts";
import { rotateKey } from "../../src/store/rotate-key.ts";
import { backUp } from "../../src/store/sqlite/backup.ts";
import { restore } from "../../src/store/sqlite/restore.ts";
import { createVault, type Vault } from "../../src/store/vault.ts";
import { createApiClient } from "../support/api-client.ts";
import { runCli, spawnCli, spawnServer } from "../support/cli.ts";
import { permissionsOf, secretKeyIn } from "../support/data-folder.ts";
import { openStoreOf, withDatabase } from "../support/database.ts";
import { installApp } from "../support/forges/github-app.ts";
import { startForge } from "../support/forges/stand-in.ts";
import { startFurnished } from "../support/furnished.ts";
import { tempDir } from "../support/git.ts";
import { query } from "../support/postgres.ts";
import { startWithProject } from "../support/server.ts";
import { finish, write } from "../support/steps.ts";

const NEW_KEY = "the-new-secret-key-for-tests-0123456789";

/** Each source file that seals something, and where this test must then find it. */
const SEALERS = {
  "accounts/oidc-standing.ts": ["users.oidc_grant"],
  "agents/store.ts": ["agents.env"],
  "checkout/settings.ts": ["documents.content"],
  "connectors/store.ts": ["connectors.secrets"],
  "http/sign-in/cookies.ts": [],
  "notifications/channels.ts": ["channels.secrets"],
  "projects/projects.ts": ["projects.token"],
  "projects/providers.ts": ["providers.api_key", "providers.settings"],
  "runs/event-rows.ts": ["events.sealed"],
  "store/blobs.ts": ["blobs.content"],
  "store/idempotency.ts": ["idempotency_keys.reply"],
  "store/migrations/002/access.ts": [],
  "store/migrations/002/blobs.ts": [],
  "store/reseal.ts": [],
};

/** What the vault opens in some bytes: as they are, in any usual encoding, or inside something that it opened. */
function sealedIn(bytes: Buffer, vault: Vault): string[] {
  const words = bytes.toString("latin1").match(/[\w+/-]{38,}/g) ?? [];
  const encoded = words.flatMap((word) => [Buffer.from(word, "base64"), Buffer.from(word, "hex")]);
  return [bytes, ...encoded].flatMap((candidate) => {
    try {
      const plain = vault.open(candidate);
      return [sha256(plain), ...sealedIn(plain, vault)];
    } catch {
      return [];
    }
  });
}

/** By column or file, the hash of everything stored that `key` opens. The data must open with `currentKey`. */
async function walk(dataDir: string, currentKey: string, key = currentKey) {
  const databaseUrl = (await withDatabase(dataDir)).RIDEALONG_DATABASE_URL;
  const store = await openStore({ dataDir, databaseUrl, secretKey: currentKey });
  const [vault, found] = [createVault(key), {} as Record<string, string[]>];
  function look(place: string, value: unknown) {
    const hashes = sealedIn(Buffer.isBuffer(value) ? value : Buffer.from(String(value)), vault);
    if (hashes.length > 0) found[place] = [...(found[place] ?? []), ...hashes].sort();
  }
  for (const { name, schema = "public" } of await store.db.introspection.getTables()) {
    const table = databaseUrl ? sql.id(schema, name) : sql.id(name);
    for (const row of (await sql<object>`select * from ${table}`.execute(store.db)).rows)
      for (const [column, value] of Object.entries(row)) look(`${name}.${column}`, value);
  }
  await store.close();
  for (const file of readdirSync(dataDir, { recursive: true, withFileTypes: true })) {
    if (file.isFile() && !file.name.startsWith("ridealong.db"))
      look(file.name, readFileSync(join(file.parentPath, file.name)));
  }
  return found;
}

/** The key is in the data folder on SQLite, and in the environment on PostgreSQL. */
async function rotationOf(dataDir: string) {
  const env = await withDatabase(dataDir);
  const oldKey = env.RIDEALONG_SECRET_KEY ?? secretKeyIn(dataDir);
  const args = ["rotate-key", "--data-dir", dataDir];
  const inEnv = "RIDEALONG_SECRET_KEY" in env;
  const variables = (from: string, to: string) => ({
    ...env,
    ...(inEnv && { RIDEALONG_SECRET_KEY: from }),
    RIDEALONG_NEW_SECRET_KEY: to,
  });
  return {
    oldKey,
    databaseUrl: env.RIDEALONG_DATABASE_URL,
    start: () => spawnCli(args, { env: variables(oldKey, NEW_KEY) }),
    undo: () => runCli(args, { env: variables(NEW_KEY, oldKey) }),
    serve: () => spawnServer({ dataDir, env: inEnv ? { RIDEALONG_SECRET_KEY: NEW_KEY } : {} }),
  };
}

it("knows every source file that seals something", () => {
  const source = new URL("../../src/", import.meta.url);
  const sealers = readdirSync(source, { recursive: true, encoding: "utf8" }).filter(
    (path) =>
      /(?<!\.test)\.ts$/.test(path) &&
      /(?<!cookies|cookiesOf\(.*\))\.seal\b/.test(readFileSync(new URL(path, source), "utf8")),
  );
  // A new one goes in SEALERS, and the next test must then store one of its values.
  expect(sealers.sort()).toEqual(Object.keys(SEALERS));
});

it("leaves everything that was sealed open to the new key, and nothing to the old", async () => {
  const server = await startFurnished();
  const { api, dataDir, projectId, providerId, runs, member, model } = server;
  const app = await installApp(await startForge("github", { repositoryPath: server.repository.path }));
  const hosted = await api.send(
    "POST",
    "/projects",
    { name: "Hosted", repository: app.repository },
    { "Idempotency-Key": "once" },
  );
  await api.patch(`/providers/${providerId}`, { headers: { "X-Team": "a header's value" } });
  await api.patch(`/agents/${server.agentId}`, { env: { AGENT_KEY: "a variable's value" } });
  await api.put(`/projects/${projectId}/sandbox`, {
    logins: [{ url: "https://npm.test", token: "a-login" }],
  });
  const { oldKey, start, serve, undo } = await rotationOf(dataDir);
  expect(await start().exited).toMatchObject({ code: 1, stderr: expect.stringContaining("Stop every one") });

  await server.restart(async () => {
    const store = await openStoreOf(dataDir);
    await store.transact((tx) => confirmAccount(tx, member.id, { issuer: "", refreshToken: "a-grant" }));
    await store.close();
    const before = await walk(dataDir, oldKey);
    expect(Object.keys(before).sort()).toEqual(Object.values(SEALERS).flat().sort());

    expect(await start().exited).toMatchObject({
      code: 0,
      stdout: expect.stringContaining("Earlier backups"),
    });
    expect(await walk(dataDir, NEW_KEY)).toEqual(before);
    expect(await walk(dataDir, NEW_KEY, oldKey)).toEqual({});
    await expect(walk(dataDir, oldKey)).rejects.toThrow("different secret key");
    expect((await start().exited).stdout).toContain("already has the new key");

    const rotated = await serve();
    model.respond(() => finish());
    const { question } = await rotated.api.get(`/runs/${runs.asking}`);
    const asMember = createApiClient(() => rotated.url, member.token.token);
    await asMember.post(`/runs/${runs.asking}/answers`, { questionId: question.id, text: "Plain" });
    expect(await rotated.api.ended(runs.asking)).toMatchObject({ publication: { status: "published" } });
    expect(await rotated.api.post(`/projects/${hosted.body.id}/test`)).toMatchObject({ ok: true });
    expect(await rotated.api.post(`/connectors/${server.connectorId}/test`)).toMatchObject({ ok: true });
    await rotated.kill();
    expect((await undo()).code).toBe(0);
  });
}, 300_000);

it("loses nothing when it is killed halfway, and finishes when it is run again", async () => {
  const { dataDir, model, run, restart } = await startWithProject();
  model.script(write("a.md"), finish());
  const { id } = await run();
  const { oldKey, databaseUrl, start, undo } = await rotationOf(dataDir);
  const isHalfway = async () =>
    databaseUrl
      ? (
          await query(
            databaseUrl,
            `select from pg_stat_activity where query like 'update "blobs"%' and datname = current_database()`,
          )
        ).length > 0
      : (statSync(join(dataDir, "ridealong.db-wal"), { throwIfNoEntry: false })?.size ?? 0) > 1_000_000;

  await restart(async () => {
    // More than SQLite holds in memory, so that the kill leaves part of the work on disk.
    const [store, content] = [await openStoreOf(dataDir), randomBytes(databaseUrl ? 100 : 50_000)];
    await store.transact(async (tx) => {
      for (let count = 0; count < 1_500; count++) await putBlob(tx, id, String(count), content);
    });
    await store.close();
    const before = await walk(dataDir, oldKey);

    const rotation = start();
    await expect.poll(isHalfway, { interval: 5, timeout: 60_000 }).toBe(true);
    expect((await rotation.kill("SIGKILL")).code).toBeNull();
    expect(await walk(dataDir, oldKey)).toEqual(before);
    await (await openStoreOf(dataDir)).close();

    expect((await start().exited).code).toBe(0);
    expect(await walk(dataDir, NEW_KEY)).toEqual(before);
    await undo();
  });
}, 300_000);

it("makes the data folder a new key, keeps the old one for earlier backups, and survives a kill after its commit", async () => {
  const [dataDir, restored] = [tempDir(), tempDir()];
  const [keyFile, backup] = [join(dataDir, "secret.key"), join(tempDir(), "backup.db")];
  await (await openStore({ dataDir })).close();
  const oldKey = secretKeyIn(dataDir);
  backUp(dataDir, backup);
  await expect(rotateKey({ dataDir, secretKey: oldKey })).rejects.toThrow("RIDEALONG_NEW_SECRET_KEY");

  const { oldKeyFile = "" } = await rotateKey({ dataDir });
  const newKey = secretKeyIn(dataDir);
  expect([newKey === oldKey, permissionsOf(keyFile), permissionsOf(oldKeyFile)]).toEqual([
    false,
    "600",
    "600",
  ]);
  expect(() => restore(backup, restored, { secretKey: newKey })).toThrow("secret.key.old-");
  restore(backup, restored, { secretKey: readFileSync(oldKeyFile, "utf8").trim() });

  // The files as they are between the commit and the rename.
  renameSync(keyFile, `${keyFile}.new`);
  copyFileSync(oldKeyFile, keyFile);
  await (await openStore({ dataDir })).close();
  expect([secretKeyIn(dataDir), existsSync(`${keyFile}.new`)]).toEqual([newKey, false]);
});

it("keeps a key that ends in a line break exact, when a restore or a rotation puts it in the data folder", async () => {
  const [dataDir, restored, backup] = [tempDir(), tempDir(), join(tempDir(), "backup.db")];
  const opensWith = async (key: string) => {
    const store = await openStore({ dataDir: restored });
    await store.close();
    return store.vault.fingerprint === createVault(key).fingerprint;
  };
  const secretKey = `${NEW_KEY}\n`;
  await (await openStore({ dataDir, secretKey })).close();
  backUp(dataDir, backup, { secretKey });
  restore(backup, restored, {});
  expect(await opensWith(secretKey)).toBe(true);

  await rotateKey({ dataDir: restored }, ` ${NEW_KEY}\r`);
  expect(await opensWith(` ${NEW_KEY}\r`)).toBe(true);
});
