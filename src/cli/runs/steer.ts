import { readText } from "../arguments.ts";
import type { ClientFlags } from "../command.ts";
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
