import { Command } from "commander";
import { readConfig } from "../config.ts";
import { DATA_DIR_OPTION, toldToStop } from "./serve.ts";

export const workerCommand = new Command("worker")
  .description("run agents without serving; it needs the data folder to itself")
  .option(...DATA_DIR_OPTION)
  .addHelpText("after", "\nExamples:\n  $ ridealong worker --data-dir /srv/ridealong")
  .action(work);

async function work(flags: { dataDir?: string }): Promise<void> {
  const config = readConfig(flags, process.env);
  const { startWithoutServing } = await import("../app.ts");
  const worker = await startWithoutServing(config);
  const told = toldToStop();
  console.log(`Ridealong is running agents, with its data in ${config.dataDir}`);

  await told;
  await worker.stop();
  process.exit(0);
}
