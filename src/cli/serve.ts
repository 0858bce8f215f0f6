import { Command } from "commander";
import { DEFAULT_PORT, readConfig } from "../config.ts";
import { messageOf } from "../protocol/problem.ts";
import { parsePort } from "./arguments.ts";
import { announceLocalServer, withdrawLocalServer } from "./local-server.ts";
import { runUntilStopped } from "./stopping.ts";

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
  const stopped = runUntilStopped({
    drain: app.drain,
    close() {
      withdrawLocalServer(app.ownDir);
      return app.close();
    },
  });
  try {
    announceLocalServer(app.ownDir, { url: app.url, token: app.localToken, pid: process.pid });
  } catch (error) {
    // On a full disk, a running server is how people delete things.
    console.error(
      `Commands on this machine will need RIDEALONG_URL and RIDEALONG_TOKEN: ${messageOf(error)}`,
    );
  }

  console.log(`Ridealong is running at ${app.url}, with its data in ${config.dataDir}`);
  console.log(
    app.loginLink
      ? `\nSign in with this one-time link:\n\n  ${app.loginLink}\n`
      : "For a new sign-in link, run `ridealong login-link`.",
  );

  await stopped;
}
