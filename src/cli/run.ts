import { type Command, Option } from "commander";
import { DEFAULT_PORT } from "../config.ts";
import type { Run } from "../protocol/api/run.ts";
import { Problem } from "../protocol/problem.ts";
import { parsePort, readText } from "./arguments.ts";
import { type ClientFlags, clientCommand, openCli, refuseUsage } from "./command.ts";
import { detachOption, type WatchFlags, watch } from "./follow/watch.ts";
import { sayToOperator } from "./messages.ts";
import { readCheckout, readRepository } from "./set-up/checkout.ts";
import {
  type DestinationFlags,
  destinationOf,
  namedDestination,
  namesItsBranch,
} from "./set-up/destination.ts";
import { chooseProfile, type ProfileFlags } from "./set-up/profile.ts";
import { ensureServer } from "./set-up/start-server.ts";

type Flags = ClientFlags & DestinationFlags & ProfileFlags & WatchFlags & { port: number };

export const runCommand = clientCommand("run", "give an agent a task in this repository, and follow it", [
  'run "Add a section on installing to the README"',
  'run --review-plan --origin "Replace moment with date-fns"',
  'run --agent claude-code "Fix the failing test"',
  "run --issue 12",
  'run --pr 34 "Add the tests that the review asks for"',
  "run --detach - < task.md",
])
  .argument("[task]", "what to do; - reads standard input")
  .addOption(
    new Option("--issue <number>", "work on this issue, by number or address, and close it").conflicts(
      "local",
    ),
  )
  .addOption(
    new Option("--pr <number>", "start from this pull request's branch, by number or address").conflicts([
      "local",
      "base",
    ]),
  )
  .option("--base <branch>", "start from this branch (default: the one that is checked out)")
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
  const { issue, pr } = command.opts<Flags>();
  if (command.args.length === 0 && issue === undefined && pr === undefined)
    refuseUsage(command, sayToOperator("cli.task_missing"));
  if (command.args.length > 1) refuseUsage(command, sayToOperator("cli.task_unquoted"));
}

async function run(given: string | undefined, flags: Flags): Promise<void> {
  const cli = openCli(flags);
  const { issue, pr: pullRequest, base } = flags;
  const where = flags.project ?? (await (namesItsBranch(flags) ? readRepository() : readCheckout()));
  const task = given === undefined ? undefined : await readText(given);
  if (task?.trim() === "") throw new Problem("invalid", sayToOperator("cli.task_empty"));

  await ensureServer(cli, flags.port);
  const profile = await chooseProfile(cli, flags);
  const { project, checkout } =
    typeof where === "string"
      ? await namedDestination(cli, where, flags)
      : await destinationOf(cli, where, flags);
  if (checkout?.hasUncommittedWork) {
    cli.terminal.warn(sayToOperator("cli.uncommitted_work", { branch: checkout.branch }));
  }
  const baseBranch = base ?? checkout?.branch;
  const request = { projectId: project.id, profileId: profile.id, task, baseBranch, issue, pullRequest };
  await watch(cli, await cli.client.post<Run>("/runs", request), flags);
}
