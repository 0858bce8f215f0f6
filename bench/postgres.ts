import { randomBytes } from "node:crypto";
import { availableParallelism } from "node:os";
import { type Cluster, query, startCluster } from "../test/support/postgres.ts";
import { figure, type Row } from "./report.ts";
import type { Bench } from "./rig/bench.ts";
import { cpuSecondsOf, statOf } from "./rig/processes.ts";
import { openProject, runBatch } from "./rig/project.ts";
import { startServer, startWorker } from "./rig/server.ts";

const RUNS = 20;

/** Twenty runs at once on PostgreSQL, and where the CPU time goes. The server is itself the first worker. */
export async function measure(bench: Bench): Promise<Row[]> {
  const cluster = await startCluster();
  bench.defer(cluster.stop);
  return [...(await measureWith(bench, cluster, 1)), ...(await measureWith(bench, cluster, 2))];
}

async function measureWith(bench: Bench, cluster: Cluster, count: 1 | 2): Promise<Row[]> {
  const env = {
    RIDEALONG_DATABASE_URL: await cluster.createDatabase(),
    RIDEALONG_SECRET_KEY: randomBytes(32).toString("hex"),
  };
  const server = await startServer(bench, { env, data: `server-of-${count}` });
  const workers = [server, ...(count > 1 ? [await startWorker(bench, { env, data: "worker" })] : [])];
  const project = await openProject(bench, { server });
  await runBatch(project, { runs: 4 });

  const postmaster = await postmasterOf(cluster);
  const cpuSeconds = (): Map<string, number> => {
    const [database, ofWorkers] = [cpuSecondsOf(postmaster), workers.map(({ pid }) => cpuSecondsOf(pid))];
    return new Map([
      ...ofWorkers.map(({ own }, n) => [n === 0 ? "the server" : "the worker", own] as const),
      ["git", ofWorkers.reduce((sum, { children }) => sum + children, 0)],
      ["PostgreSQL", database.own + database.children],
      ["the benchmark", statOf(process.pid).ownSeconds],
    ]);
  };
  const before = cpuSeconds();
  const batch = await runBatch(project, { runs: RUNS });
  const cores = [...cpuSeconds()].map(([name, now]) => ({
    name,
    used: (now - (before.get(name) ?? 0)) / batch.seconds,
  }));
  await batch.verify();
  await Promise.all(workers.map(({ stop }) => stop()));

  const total = cores.reduce((sum, { used }) => sum + used, 0);
  const shares = cores.map(({ name, used }) => `${name} ${used.toFixed(2)}`).join(", ");
  return [
    figure(
      `PostgreSQL and ${count === 1 ? "1 worker (the server)" : "2 workers (the server and one more)"}, 20 runs at once`,
      batch.stepsASecond,
      "steps/s",
    ),
    {
      measure: "Cores in use meanwhile",
      result: `${total.toFixed(2)} of ${availableParallelism()}: ${shares}`,
    },
  ];
}

async function postmasterOf({ url }: Cluster): Promise<number> {
  const [{ pid }] = await query(url, "select pid from pg_stat_activity where backend_type = 'checkpointer'");
  return statOf(pid).parent;
}
