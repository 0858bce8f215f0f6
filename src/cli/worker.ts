import { Command } from "commander";
import { readConfig } from "../config.ts";
import { parsePort } from "./arguments.ts";
import { DATA_DIR_OPTION } from "./serve.ts";
import { runUntilStopped } from "./stopping.ts";

export const workerCommand = new Command("worker")
  .description("run agents without serving; on PostgreSQL, beside any number of others")
  .option(...DATA_DIR_OPTION)
  .option("--metrics-port <number>", "serve /metrics on this port, to RIDEALONG_METRICS_TOKEN", parsePort)
  .option("--metrics-host <address>", "the address to serve it on", "127.0.0.1")
  .addHelpText("after", "\nExamples:\n  $ ridealong worker --data-dir /srv/ridealong")
  .action(work);

async function work(flags: { dataDir?: string; metricsPort?: number; metricsHost: string }): Promise<void> {
  const config = readConfig(flags, process.env);
  const { metricsHost: host, metricsPort: port } = flags;
  const { startWithoutServing } = await import("../app.ts");
  const worker = await startWithoutServing(config, port === undefined ? undefined : { host, port });
  const stopped = runUntilStopped(worker);

  console.log(`Ridealong is running agents, with its data in ${config.dataDir}`);
  if (worker.metricsUrl) console.log(`Metrics are at ${worker.metricsUrl}`);
  if (!config.publicUrl) {
    console.log(
      `Its links in pull requests and notifications point at ${worker.publicUrl}. If the page is elsewhere, set RIDEALONG_PUBLIC_URL.`,
    );
  }
  const sandbox = await worker.sandbox.availability();
  if (!sandbox.available) console.log(`The runs that it takes get no checks. ${sandbox.reason}`);
  await stopped;
}
