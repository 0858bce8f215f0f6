import { type Command, Option } from "commander";
import { DEFAULT_PORT } from "../config.ts";
import type { Run } from "../protocol/api/run.ts";
import { Problem } from "../protocol/problem.ts";
import { parsePort, readText } from "./arguments.ts";
import { type ClientFlags, clientCommand, openCli, refuseUsage } from "./command.ts";
import { detachOption, type WatchFlags, watch } from "./follow/watch.ts";
import { sayToOperator } from "./messages.ts";
import { readCheckout } from "./set-up/checkout.ts";
import { chooseProject, type DestinationFlags, namedDestination } from "./set-up/destination.ts";
import { chooseProfile, type ProfileFlags } from "./set-up/profile.ts";
import { ensureServer } from "./set-up/start-server.ts";

type Flags = ClientFlags & DestinationFlags & ProfileFlags & WatchFlags & { port: number };

export const runCommand = clientCommand("run", "give an agent a task in this repository, and follow it", [
  'run "Add a section on installing to the README"',
  'run --review-plan --origin "Replace moment with date-fns"',
  'run --agent claude-code "Fix the failing test"',
  "run --detach - < task.md",
])
  .argument("<task>", "what to do; - reads standard input")
  .option("--profile <name>", "the profile, by name or id (default: the first with a real model)")
  .option("--agent <name>", "claude-code, codex or opencode, installed if need be, or one of your own")
  .option("--review-plan", "let nothing change until you approve a plan")
  .addOption(
    new Option("--origin", "open a pull request on origin, with the token from `gh auth token`").conflicts(
      "local",
    ),
  )
  .option("--local", "put the branch in the local repository")
  .addOption(
    new Option("--project <name>", "the project, by name or id (default: this repository's)").conflicts([
      "origin",
      "local",
    ]),
  )
  .option("--port <number>", "the port, if a server has to be started", parsePort, DEFAULT_PORT)
  .addOption(detachOption())
  .option("--json", "print the run as JSON")
  .allowExcessArguments()
  .hook("preAction", refuseSlip)
  .action(run);

/** Habit from `gh run list` must not give an agent the task "list". */
function refuseSlip(command: Command): void {
  const [word = ""] = command.args;
  const runs = command.parent?.commands.find((each) => each.name() === "runs");
  if (runs?.commands.some((each) => [each.name(), ...each.aliases()].includes(word))) {
    refuseUsage(command, sayToOperator("cli.not_a_task", { word }));
  }
  if (command.args.length > 1) refuseUsage(command, sayToOperator("cli.task_unquoted"));
}

async function run(given: string, flags: Flags): Promise<void> {
  const cli = openCli(flags);
  const where = flags.project ?? (await readCheckout());
  const task = await readText(given);
  if (!task.trim()) throw new Problem("invalid", sayToOperator("cli.task_empty"));

  await ensureServer(cli, flags.port);
  const profile = await chooseProfile(cli, flags);
  const { project, checkout } =
    typeof where === "string"
      ? await namedDestination(cli, where)
      : { project: await chooseProject(cli, where, flags), checkout: where };
  if (checkout?.hasUncommittedWork) {
    cli.terminal.warn(sayToOperator("cli.uncommitted_work", { branch: checkout.branch }));
  }
  const request = { projectId: project.id, profileId: profile.id, task, baseBranch: checkout?.branch };
  await watch(cli, await cli.client.post<Run>("/runs", request), flags);
}
