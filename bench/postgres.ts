import { randomBytes } from "node:crypto";
import { startCluster } from "../test/support/postgres.ts";
import { figure, type Row } from "./report.ts";
import type { Bench } from "./rig/bench.ts";
import { openProject, runBatch } from "./rig/project.ts";
import { startServer } from "./rig/server.ts";

/** Twenty runs at once on one server, with PostgreSQL on the same machine. */
export async function measure(bench: Bench): Promise<Row[]> {
  const cluster = await startCluster();
  bench.defer(cluster.stop);
  const env = {
    RIDEALONG_DATABASE_URL: await cluster.createDatabase(),
    RIDEALONG_SECRET_KEY: randomBytes(32).toString("hex"),
  };
  const project = await openProject(bench, { server: await startServer(bench, { env }) });
  await runBatch(project, { runs: 4 });
  const batch = await runBatch(project, { runs: 20 });
  await batch.verify();
  return [figure("20 runs at once on PostgreSQL", batch.stepsASecond, "steps/s")];
}
