import { shortId } from "../client/find.ts";
import type { ClientFlags } from "../command.ts";
import { commandOnRun, openRun } from "./run-command.ts";

export const cancelCommand = commandOnRun("cancel", "cancel a run; its work is kept", [
  "runs cancel 3f2a9c1e",
])
  .option("--json", "print the API's reply")
  .action(async (id: string, flags: ClientFlags) => {
    const { run, act } = await openRun(id, flags);
    await act("cancel", {}, `Cancelled run ${shortId(run.id)}. Its work is kept.`);
  });
