import type { ClientFlags } from "../command.ts";
import { commandOnRun, openRun } from "./run-command.ts";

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
