import { onTestFinished } from "vitest";
import { startApp } from "../../src/app.ts";
import { readConfig } from "../../src/config.ts";
import { createApiClient } from "./api-client.ts";
import { spawnCli } from "./cli.ts";
import { withDatabase } from "./database.ts";
import { query } from "./postgres.ts";
import { ADMIN_TOKEN } from "./server.ts";

// More processes beside a server from `startRidealong` on PostgreSQL, given its data folder and so its database.

/** A second server, in this process. The two share nothing in memory. */
export async function startPeer({ dataDir }: { dataDir: string }) {
  const env = { RIDEALONG_ADMIN_TOKEN: ADMIN_TOKEN, RIDEALONG_LOG_LEVEL: "error" };
  const app = await startApp(readConfig({ port: 0, dataDir }, await withDatabase(dataDir, env)));
  onTestFinished(app.close);
  return { ...app, api: createApiClient(() => app.url, ADMIN_TOKEN) };
}

export async function spawnWorker({ dataDir }: { dataDir: string }) {
  const env = await withDatabase(dataDir, { RIDEALONG_LOG_LEVEL: "debug" });
  const worker = spawnCli(["worker", "--data-dir", dataDir], { env });
  await worker.prints(/is running agents/);
  return { ...worker, claims: () => worker.output().split("claimed the run").length - 1 };
}

export async function databaseUrlOf({ dataDir }: { dataDir: string }): Promise<string> {
  return (await withDatabase(dataDir)).RIDEALONG_DATABASE_URL ?? "";
}

/** The ids of the runs that have a job. */
export async function jobsOf(server: { dataDir: string }): Promise<string[]> {
  const text = "select singleton_key from ridealong_jobs.job where state <= 'active'";
  return (await query(await databaseUrlOf(server), text)).map((row) => row.singleton_key);
}
