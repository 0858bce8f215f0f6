import type { Command } from "commander";
import { description, version } from "../../package.json";
import { backupCommand, restoreCommand } from "./backup.ts";
import { command } from "./command.ts";
import { copyToPostgresCommand } from "./copy-to-postgres.ts";
import { doctorCommand } from "./doctor.ts";
import { loginLinkCommand } from "./login-link.ts";
import { rotateKeyCommand } from "./rotate-key.ts";
import { exportCommand, importCommand } from "./rules.ts";
import { runCommand } from "./run.ts";
import { commentCommand, replyCommand } from "./runs/comment.ts";
import { continueCommand } from "./runs/continue.ts";
import {
  cancelCommand,
  deleteCommand,
  pauseCommand,
  readyCommand,
  resumeCommand,
  steerCommand,
} from "./runs/control.ts";
import { answerCommand, approveCommand, decideCommand } from "./runs/decisions.ts";
import { diffCommand } from "./runs/diff.ts";
import { listCommand } from "./runs/list.ts";
import { viewCommand, watchCommand } from "./runs/view.ts";
import { serveCommand } from "./serve.ts";
import { sanitise } from "./terminal/sanitise.ts";
import { usersCommand } from "./users.ts";
import { workerCommand } from "./worker.ts";

const WHICH_SERVER = `
Commands use the server on this machine, or the one in RIDEALONG_URL with the
API token in RIDEALONG_TOKEN.

Exit codes: 0 done, 1 failed or refused, 2 cancelled, 3 no server,
4 missing or wrong token, 5 the run needs work, 64 wrong arguments,
130 detached with Ctrl-C.`;

const runs = command("runs", "follow and review runs", [
  "runs list --needs-you",
  "runs view 3f2a9c1e",
  "runs approve 3f2a",
])
  .addCommand(listCommand)
  .addCommand(viewCommand)
  .addCommand(watchCommand)
  .addCommand(diffCommand)
  .addCommand(approveCommand)
  .addCommand(answerCommand)
  .addCommand(decideCommand)
  .addCommand(commentCommand)
  .addCommand(replyCommand)
  .addCommand(pauseCommand)
  .addCommand(resumeCommand)
  .addCommand(steerCommand)
  .addCommand(cancelCommand)
  .addCommand(continueCommand)
  .addCommand(readyCommand)
  .addCommand(deleteCommand);

const rules = command("rules", "keep a project's rules in a YAML file", [
  "rules export > rules.yaml",
  "rules import rules.yaml",
])
  .addCommand(importCommand)
  .addCommand(exportCommand);

export const program = command("ridealong", description, [
  "serve",
  'run "Add a section on installing to the README"',
  "runs list --needs-you",
])
  .version(version)
  .addHelpText("after", WHICH_SERVER)
  .commandsGroup("Runs:")
  .addCommand(runCommand)
  .addCommand(runs)
  .addCommand(rules)
  .commandsGroup("People:")
  .addCommand(loginLinkCommand)
  .addCommand(usersCommand)
  .commandsGroup("The server:")
  .addCommand(serveCommand)
  .addCommand(workerCommand)
  .addCommand(doctorCommand)
  .addCommand(backupCommand)
  .addCommand(restoreCommand)
  .addCommand(rotateKeyCommand)
  .addCommand(copyToPostgresCommand);

/** Bad usage throws a `CommanderError`, once it has been explained. */
function explainBadUsage(each: Command, words: string): void {
  each
    .showHelpAfterError(`See \`${words} --help\`.`)
    .configureOutput({ outputError: (text, write) => write(sanitise(text).replace(/^error:/, "ridealong:")) })
    .exitOverride();
  for (const sub of each.commands) explainBadUsage(sub, `${words} ${sub.name()}`);
}
explainBadUsage(program, "ridealong");
