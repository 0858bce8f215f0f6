import { shortId } from "../client/find.ts";
import type { ClientFlags } from "../command.ts";
import { EXIT } from "../exit-codes.ts";
import { commandOnRun, openRun } from "./run-command.ts";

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
