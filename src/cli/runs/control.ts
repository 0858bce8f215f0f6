import type { Run } from "../../protocol/api/run.ts";
import { readText } from "../arguments.ts";
import { shortId } from "../client/find.ts";
import type { ClientFlags } from "../command.ts";
import { EXIT } from "../exit-codes.ts";
import { commandOnRun, openRun } from "./run-command.ts";

export const steerCommand = commandOnRun("steer", "tell the agent something without stopping it", [
  'runs steer 3f2a9c1e "Use the helper in src/dates.ts"',
])
  .argument("<text>", "the message; - reads standard input")
  .option("--json", "print the API's reply")
  .action(async (id: string, given: string, flags: ClientFlags) => {
    const { act } = await openRun(id, flags);
    await act("messages", { text: await readText(given) }, "Queued for the agent's next step.");
  });

export const pauseCommand = commandOnRun("pause", "hold a run after the step in hand, and stop its clock", [
  "runs pause 3f2a9c1e",
])
  .option("--json", "print the API's reply")
  .action(async (id: string, flags: ClientFlags) => {
    const { act } = await openRun(id, flags);
    await act("pause", {}, "The run pauses before its next step.");
  });

export const resumeCommand = commandOnRun("resume", "let a paused run go on", ["runs resume 3f2a9c1e"])
  .option("--json", "print the API's reply")
  .action(async (id: string, flags: ClientFlags) => {
    const { act } = await openRun(id, flags);
    await act("resume", {}, "Resumed.");
  });

export const cancelCommand = commandOnRun("cancel", "cancel a run; its work is kept", [
  "runs cancel 3f2a9c1e",
])
  .option("--json", "print the API's reply")
  .action(async (id: string, flags: ClientFlags) => {
    const { run, act } = await openRun(id, flags);
    await act("cancel", {}, `Cancelled run ${shortId(run.id)}. Its work is kept.`);
  });

export const readyCommand = commandOnRun(
  "ready",
  "mark a run's draft pull request ready, whatever the reasons against it",
  ["runs ready 3f2a9c1e"],
)
  .option("--json", "print the API's reply")
  .action(async (id: string, flags: ClientFlags) => {
    const { act } = await openRun(id, flags);
    await act<Run>("ready", {}, ({ pullRequest }) => `Marked ready for review: ${pullRequest?.url}`);
  });

export const deleteCommand = commandOnRun(
  "delete",
  "delete an ended run and its continuations, with any unpublished work",
  ["runs delete 3f2a9c1e"],
)
  .option("-y, --yes", "do not ask first, in a terminal")
  .action(async (id: string, flags: ClientFlags & { yes?: boolean }) => {
    const { run, client, terminal } = await openRun(id, flags);
    const question = `Delete run ${shortId(run.id)} and its continuations, with any unpublished work?`;
    if (terminal.canAsk && !flags.yes && !(await terminal.confirm(question))) {
      process.exitCode = EXIT.cancelled;
      return terminal.say("Nothing was deleted.");
    }
    await client.delete(`/runs/${run.id}`);
    terminal.say(`Deleted run ${shortId(run.id)}. What it published stays in the repository.`);
  });
