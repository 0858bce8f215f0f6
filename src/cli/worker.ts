import { readConfig } from "../config.ts";
import { assertSqliteLoads } from "../doctor/sqlite-binary.ts";
import { parsePort } from "./arguments.ts";
import { localCommand } from "./command.ts";
import { keepHeapSmall } from "./heap.ts";
import { runUntilStopped } from "./stopping.ts";
import { openTerminal } from "./terminal/terminal.ts";

export const workerCommand = localCommand(
  "worker",
  "run agents without serving; on PostgreSQL, beside any number of others",
  ["worker --data-dir /srv/ridealong"],
)
  .option("--metrics-port <number>", "serve /metrics on this port, to RIDEALONG_METRICS_TOKEN", parsePort)
  .option("--metrics-host <address>", "the address to serve it on", "127.0.0.1")
  .action(work);

async function work(flags: { dataDir?: string; metricsPort?: number; metricsHost: string }): Promise<void> {
  const terminal = openTerminal(process);
  const config = readConfig(flags, process.env);
  const { metricsHost: host, metricsPort: port } = flags;
  if (!config.databaseUrl) await assertSqliteLoads();
  const { startWithoutServing } = await import("../app.ts");
  keepHeapSmall();
  const worker = await startWithoutServing(config, port === undefined ? undefined : { host, port });
  const stopped = runUntilStopped(worker);

  terminal.print(`Ridealong is running agents, with its data in ${config.dataDir}`);
  if (worker.metricsUrl) terminal.print(`Metrics are at ${worker.metricsUrl}`);
  if (!config.publicUrl) {
    terminal.print(
      `Its links in pull requests and notifications point at ${worker.publicUrl}. If the page is elsewhere, set RIDEALONG_PUBLIC_URL.`,
    );
  }
  const sandbox = await worker.sandbox.availability();
  if (!sandbox.available) {
    const drafts = config.databaseUrl ? ", so a required one makes their pull requests drafts" : "";
    terminal.print(`The runs that it takes get no checks${drafts}. ${sandbox.reason}`);
  }
  await stopped;
}
