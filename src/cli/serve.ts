import { DEFAULT_PORT, readConfig } from "../config.ts";
import { assertSqliteLoads } from "../doctor/sqlite-binary.ts";
import { messageOf } from "../protocol/problem.ts";
import { parsePort } from "./arguments.ts";
import { commandLine, localCommand } from "./command.ts";
import { keepHeapSmall } from "./heap.ts";
import { announceLocalServer, withdrawLocalServer } from "./local-server.ts";
import { runUntilStopped } from "./stopping.ts";
import { openTerminal } from "./terminal/terminal.ts";

export const serveCommand = localCommand("serve", "serve the page and the API, and run agents", [
  "serve",
  "serve --port 8080 --data-dir /srv/ridealong",
])
  .option("--host <address>", "the address to listen on", "127.0.0.1")
  .option("--port <number>", "the port to listen on; 0 takes any free one", parsePort, DEFAULT_PORT)
  .action(serve);

async function serve(flags: { host: string; port: number; dataDir?: string }): Promise<void> {
  const terminal = openTerminal(process);
  const config = readConfig(flags, process.env);
  if (!config.databaseUrl) await assertSqliteLoads();
  // Loaded here, so that client commands start without the database and the agent.
  const { startApp } = await import("../app.ts");
  keepHeapSmall();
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
    terminal.say(`Commands on this machine will need RIDEALONG_URL and RIDEALONG_TOKEN: ${messageOf(error)}`);
  }

  terminal.print(`Ridealong is running at ${app.url}, with its data in ${config.dataDir}`);
  terminal.print(
    // Anything else is kept: in a journal or a container's log, where others may read it.
    app.loginLink && !terminal.isPiped
      ? `\nSign in with this one-time link:\n\n  ${app.loginLink}\n`
      : `For a sign-in link, run \`${commandLine("login-link", flags.dataDir)}\`.`,
  );

  await stopped;
}
