import type { AgentCommand } from "../checks/sandbox.ts";
import { clip } from "../protocol/clip.ts";
import { coded } from "../protocol/message.ts";
import { Problem } from "../protocol/problem.ts";
import { isSameCall } from "../protocol/run/changes.ts";
import type { CommandResult } from "../protocol/run/commands.ts";
import { isGateOpen, type RunState } from "../protocol/run/state.ts";
import type { CallRef } from "../protocol/run/writes.ts";
import { shortId } from "../runs/ids.ts";
import { maskText } from "../runs/masking.ts";
import { keepOutput } from "../runs/outputs.ts";
import { say } from "./messages.ts";
import { FILES_NAMED, submit, type Verdict } from "./submit.ts";
import type { Files, Work } from "./work.ts";

/** How much of a command each of its writes is labelled with. */
const NAME_CHARS = 200;

/**
 * Runs a command of the agent's, and submits what it changed. Only its start is logged here. Its result is among the
 * verdict's entries, so that the log has all of the command's changes or none.
 */
export async function runCommand(
  { claim, project, showText, signal }: Work,
  files: Files,
  call: CallRef,
  asked: Omit<AgentCommand, "isTrial">,
): Promise<{ result: CommandResult; verdict: Verdict }> {
  const { lastCommand } = claim.state;
  const earlier = isSameCall(lastCommand?.call, call) ? lastCommand : undefined;
  // It may have reached a host, so only the agent can say whether it is safe to repeat.
  if (earlier && !earlier.queued) throw new Problem("conflict", say("command.cut_off"));

  const id = earlier?.id ?? shortId();
  const { command, folder } = asked;
  const isTrial = !isGateOpen(claim.state);
  const start = async (queued?: true): Promise<RunState> => {
    if (!(await project.sandbox()).hasShell) throw new Problem("forbidden", say("command.no_shell"));
    return claim.append([{ type: "command_started", id, call, command, folder, queued }]);
  };
  const { changes, leftOut, transcript, ...ending } = await project.inTurn(
    signal,
    () => start(true),
    async () => {
      await start();
      return project.runCommand({ ...asked, isTrial }, files, showText);
    },
  );

  const { whole, blobs } = transcript ? keepOutput(transcript) : { whole: undefined, blobs: [] };
  const paths = leftOut
    .slice(0, FILES_NAMED)
    .map(({ path, why }) => ({ path, text: why.text, ...coded(why) }));
  const result: CommandResult = {
    ...ending,
    output: maskText(ending.output, []),
    whole,
    isTrial,
    leftOut: { paths, count: leftOut.length },
  };
  // A command can take minutes, in which people comment and change the rules.
  await files.reloadGuard();
  const name = clip(maskText(command, []), NAME_CHARS);
  const verdict = await submit(files, await claim.refresh(), {
    cause: "command",
    call,
    command: name,
    changes,
  });
  const entries = [{ type: "command_finished", id, ...result, blobs } as const, ...verdict.entries];
  return { result, verdict: { ...verdict, entries } };
}
