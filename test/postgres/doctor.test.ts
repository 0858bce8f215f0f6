import { expect, inject, it, onTestFinished } from "vitest";
import { emptyDatabase, SECRET_KEY } from "../support/database.ts";
import { diagnose } from "../support/doctor.ts";
import { tempDir } from "../support/git.ts";
import { query } from "../support/postgres.ts";
import { startRidealong } from "../support/server.ts";

const envFor = (url: string | URL, key = SECRET_KEY) => ({
  RIDEALONG_DATABASE_URL: String(url),
  RIDEALONG_SECRET_KEY: key,
});

it("leaves an empty database empty, and tells the right key from a wrong one once it is in use", async () => {
  const url = await emptyDatabase();
  expect((await diagnose(tempDir(), envFor(url))).database).toMatch(/^passed: PostgreSQL.*sets it up/);
  expect(await query(url, "select from pg_tables where schemaname = 'public'")).toEqual([]);

  const { dataDir } = await startRidealong({ env: envFor(url) });
  expect((await diagnose(dataDir, envFor(url))).secret_key).toMatch(/^passed: RIDEALONG_SECRET_KEY opens/);
  expect((await diagnose(dataDir, envFor(url, "k".repeat(32)))).secret_key).toMatch(/^failed/);
});

it("names a wrong password, a missing database and a user without rights, and no password", async () => {
  const role = "guest";
  const cluster = inject("clusterUrl") ?? "";
  await query(cluster, `create role ${role} login password 'guest-password'`);
  onTestFinished(async () => void (await query(cluster, `drop role ${role}`)));
  const cases: [Partial<URL>, RegExp][] = [
    [{ password: "wrong-password" }, /^failed.*refused the password/],
    [{ pathname: "/missing" }, /^failed.*createdb/],
    [{ username: role, password: "guest-password" }, /^failed.*may not create tables/],
  ];
  for (const [change, finding] of cases) {
    const url = Object.assign(new URL(cluster), change);
    const findings = await diagnose(tempDir(), envFor(url));
    expect(findings.database).toMatch(finding);
    expect(JSON.stringify(findings)).not.toContain(url.password);
  }
});
