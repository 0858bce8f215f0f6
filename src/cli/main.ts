import { Command } from "commander";
import { description, version } from "../../package.json";
import { Problem } from "../protocol/problem.ts";
import { backupCommand } from "./backup.ts";
import { copyToPostgresCommand } from "./copy-to-postgres.ts";
import { EXIT, exitCodeOfProblem } from "./exit-codes.ts";
import { loginLinkCommand } from "./login-link.ts";
import { restoreCommand } from "./restore.ts";
import { exportCommand } from "./rules/export.ts";
import { importCommand } from "./rules/import.ts";
import { runCommand } from "./run.ts";
import { answerCommand } from "./runs/answer.ts";
import { approveCommand } from "./runs/approve.ts";
import { cancelCommand } from "./runs/cancel.ts";
import { commentCommand } from "./runs/comment.ts";
import { continueCommand } from "./runs/continue.ts";
import { decideCommand } from "./runs/decide.ts";
import { diffCommand } from "./runs/diff.ts";
import { listCommand } from "./runs/list.ts";
import { steerCommand } from "./runs/steer.ts";
import { viewCommand } from "./runs/view.ts";
import { watchCommand } from "./runs/watch.ts";
import { serveCommand } from "./serve.ts";
import { openTerminal } from "./terminal/terminal.ts";
import { usersCommand } from "./users/users.ts";
import { workerCommand } from "./worker.ts";

const HELP = `
Examples:
  $ ridealong run "Add a section on installing to the README"
  $ ridealong runs list --needs-you

Commands use the server on this machine, or the one in RIDEALONG_URL with the API token in RIDEALONG_TOKEN.`;

const runs = new Command("runs")
  .description("follow and review runs")
  .addCommand(listCommand)
  .addCommand(viewCommand)
  .addCommand(watchCommand)
  .addCommand(diffCommand)
  .addCommand(approveCommand)
  .addCommand(answerCommand)
  .addCommand(decideCommand)
  .addCommand(commentCommand)
  .addCommand(steerCommand)
  .addCommand(cancelCommand)
  .addCommand(continueCommand);

const rules = new Command("rules")
  .description("keep a project's rules in a YAML file")
  .addCommand(importCommand)
  .addCommand(exportCommand);

const program = new Command("ridealong")
  .description(description)
  .version(version)
  .addHelpText("after", HELP)
  .addCommand(runCommand)
  .addCommand(runs)
  .addCommand(rules)
  .addCommand(usersCommand)
  .addCommand(serveCommand)
  .addCommand(workerCommand)
  .addCommand(loginLinkCommand)
  .addCommand(backupCommand)
  .addCommand(restoreCommand)
  .addCommand(copyToPostgresCommand);

function exitOnBadUsage(command: Command): void {
  command
    .showHelpAfterError("Add --help to see how it is used.")
    .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? EXIT.ok : EXIT.usage));
  command.commands.forEach(exitOnBadUsage);
}
exitOnBadUsage(program);

// A reader such as `head` may leave before the output ends.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
});
// The log may go to a file on a full disk. Its lines are lost then, and the server must not be.
process.stderr.on("error", () => {});

try {
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof Problem)) throw error;
  openTerminal(process).say(`ridealong: ${error.message}`);
  process.exit(exitCodeOfProblem(error));
}
