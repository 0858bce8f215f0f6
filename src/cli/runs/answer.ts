import type { Command } from "commander";
import { Problem } from "../../protocol/problem.ts";
import { parseCount, readText } from "../arguments.ts";
import { shortId } from "../client/find.ts";
import type { ClientFlags } from "../command.ts";
import { counted, oneLine } from "../terminal/text.ts";
import { commandOnRun, openRun } from "./run-command.ts";

type Flags = ClientFlags & { option?: number; question?: string };

export const answerCommand = commandOnRun("answer", "answer the agent's question", [
  'runs answer 3f2a9c1e "Keep supporting Node 20"',
  "runs answer 3f2a --option 2",
])
  .argument("[text]", "the answer; - reads standard input")
  .option("--option <number>", "give one of the suggested answers", parseCount)
  .option("--question <id>", "do nothing unless this is still the open question")
  .option("--json", "print the API's reply")
  .action(answer);

async function answer(id: string, given: string | undefined, flags: Flags, command: Command): Promise<void> {
  if ((given === undefined) === (flags.option === undefined)) {
    command.error("error: give either an answer or --option");
  }
  const { suggest, run, act } = await openRun(id, flags);
  if (!run.question) {
    throw new Problem("conflict", "This run has no open question. To tell the agent something, steer it.");
  }
  const { id: questionId, question, options } = run.question;
  if (flags.question !== undefined && flags.question !== questionId) {
    throw new Problem(
      "conflict",
      `The run now asks another question, so nothing was answered. See it with \`${suggest(`runs view ${shortId(run.id)}`)}\`.`,
    );
  }
  const text = given === undefined ? options[Number(flags.option) - 1] : await readText(given);
  if (text === undefined) {
    throw new Problem(
      "invalid",
      `The question has ${counted(options.length, "option")}. Choose one, or answer in words.`,
    );
  }
  await act("answers", { questionId, text }, `Answered: ${oneLine(question)}`);
}
