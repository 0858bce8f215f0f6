import { Argument } from "commander";
import { Problem } from "../../protocol/problem.ts";
import type { ClientFlags } from "../command.ts";
import { oneLine } from "../terminal/text.ts";
import { commandOnRun, openRun } from "./run-command.ts";

const DONE = { allow: "Allowed", "add-to-plan": "Added to the plan", refuse: "Refused" };

export const decideCommand = commandOnRun("decide", "allow or refuse a write that the plan does not permit", [
  "runs decide 3f2a9c1e allow",
])
  .addArgument(new Argument("<decision>").choices(Object.keys(DONE)))
  .option("--json", "print the API's reply")
  .action(decide);

async function decide(id: string, decision: keyof typeof DONE, flags: ClientFlags): Promise<void> {
  const { run, act } = await openRun(id, flags);
  if (!run.heldWrite)
    throw new Problem("conflict", "This run holds no write, so there is nothing to decide.");
  const body = { id: run.heldWrite.id, decision: decision.replaceAll("-", "_") };
  await act("held-write", body, `${DONE[decision]}: ${oneLine(run.heldWrite.path)}`);
}
