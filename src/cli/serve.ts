import { Command } from "commander";
import { DEFAULT_PORT, readConfig } from "../config.ts";
import { parsePort } from "./arguments.ts";
import { announceLocalServer, withdrawLocalServer } from "./local-server.ts";

export const DATA_DIR_OPTION = [
  "--data-dir <folder>",
  "where everything is stored (default: RIDEALONG_DATA_DIR, or your data folder)",
] as const;

export const serveCommand = new Command("serve")
  .description("serve the page and the API, and run agents")
  .option("--host <address>", "the address to listen on", "127.0.0.1")
  .option("--port <number>", "the port to listen on; 0 takes any free one", parsePort, DEFAULT_PORT)
  .option(...DATA_DIR_OPTION)
  .addHelpText("after", "\nExamples:\n  $ ridealong serve --port 8080 --data-dir /srv/ridealong")
  .action(serve);

async function serve(flags: { host: string; port: number; dataDir?: string }): Promise<void> {
  const config = readConfig(flags, process.env);
  // Loaded here, so that client commands start without the database and the agent.
  const { startApp } = await import("../app.ts");
  const app = await startApp(config);
  announceLocalServer(config.dataDir, { url: app.url, token: app.localToken, pid: process.pid });

  const told = toldToStop();

  console.log(`Ridealong is running at ${app.url}, with its data in ${config.dataDir}`);
  console.log(
    app.loginLink
      ? `\nSign in with this one-time link:\n\n  ${app.loginLink}\n`
      : "For a new sign-in link, run `ridealong login-link`.",
  );

  await told;
  withdrawLocalServer(config.dataDir);
  await app.close();
  process.exit(0);
}

export function toldToStop(): Promise<unknown> {
  return new Promise((resolve) => process.on("SIGINT", resolve).on("SIGTERM", resolve));
}
