import { Argument, type Command } from "commander";
import { Problem } from "../../protocol/problem.ts";
import { parseCount, readText } from "../arguments.ts";
import { shortId } from "../client/find.ts";
import { type ClientFlags, refuseUsage } from "../command.ts";
import { sayToOperator } from "../messages.ts";
import { oneLine } from "../terminal/text.ts";
import { heldActionOf } from "./held-write.ts";
import { commandOnRun, openRun } from "./run-command.ts";

interface ApproveFlags extends ClientFlags {
  revision?: number;
  requestChanges?: string;
}

export const approveCommand = commandOnRun(
  "approve",
  "approve a run's plan, ask for changes to it, or start a held run",
  ["runs approve 3f2a9c1e --revision 2", 'runs approve 3f2a --request-changes "Leave the public API alone"'],
)
  .option("--revision <number>", "refuse unless the plan is still this revision", parseCount)
  .option("--request-changes <feedback>", "ask for a new revision instead; - reads standard input")
  .option("--json", "print the API's reply")
  .action(approve);

async function approve(id: string, flags: ApproveFlags): Promise<void> {
  const { run, act } = await openRun(id, flags);
  const isAboutPlan = flags.requestChanges !== undefined || flags.revision !== undefined;
  if (run.status === "awaiting_approval" && !isAboutPlan) return act("approve", {}, "Let the run start.");
  if (!run.plan) throw new Problem("conflict", sayToOperator("cli.no_plan"));

  const revision = flags.revision ?? run.plan.revision;
  if (flags.requestChanges === undefined) {
    return act("plan/approve", { revision }, `Approved revision ${revision} of the plan.`);
  }
  const feedback = await readText(flags.requestChanges);
  return act("plan/request-changes", { revision, feedback }, `Asked for changes to revision ${revision}.`);
}

type AnswerFlags = ClientFlags & { option?: number; question?: string };

export const answerCommand = commandOnRun("answer", "answer the agent's question", [
  'runs answer 3f2a9c1e "Keep supporting Node 20"',
  "runs answer 3f2a --option 2",
])
  .argument("[text]", "the answer; - reads standard input")
  .option("--option <number>", "give one of the suggested answers", parseCount)
  .option("--question <id>", "do nothing unless this is still the open question")
  .option("--json", "print the API's reply")
  .action(answer);

async function answer(
  id: string,
  given: string | undefined,
  flags: AnswerFlags,
  command: Command,
): Promise<void> {
  if ((given === undefined) === (flags.option === undefined)) {
    refuseUsage(command, sayToOperator("cli.answer_or_option"));
  }
  const { suggest, run, act } = await openRun(id, flags);
  if (!run.question) {
    throw new Problem("conflict", sayToOperator("cli.no_question"));
  }
  const { id: questionId, question, options } = run.question;
  if (flags.question !== undefined && flags.question !== questionId) {
    throw new Problem(
      "conflict",
      sayToOperator("cli.another_question", { view: suggest(`runs view ${shortId(run.id)}`) }),
    );
  }
  const text = given === undefined ? options[Number(flags.option) - 1] : await readText(given);
  if (text === undefined) {
    throw new Problem("invalid", sayToOperator("cli.no_such_option", { option: Number(flags.option) }));
  }
  await act("answers", { questionId, text }, `Answered: ${oneLine(question)}`);
}

type DecideFlags = ClientFlags & { write?: string };

const DONE = { allow: "Allowed", "add-to-plan": "Added to the plan", refuse: "Refused" };

export const decideCommand = commandOnRun("decide", "allow or refuse a write that the plan does not permit", [
  "runs decide 3f2a9c1e allow",
  "runs decide 3f2a refuse --write 7c01d9e4b2",
])
  .addArgument(new Argument("<decision>").choices(Object.keys(DONE)))
  .option("--write <id>", "do nothing unless this is still the held write")
  .option("--json", "print the API's reply")
  .action(decide);

async function decide(id: string, decision: keyof typeof DONE, flags: DecideFlags): Promise<void> {
  const { client, suggest, run, act } = await openRun(id, flags);
  if (!run.heldWrite) throw new Problem("conflict", sayToOperator("cli.no_held_write"));
  if (flags.write !== undefined && flags.write !== run.heldWrite.id) {
    throw new Problem(
      "conflict",
      sayToOperator("cli.another_write", { view: suggest(`runs view ${shortId(run.id)}`) }),
    );
  }
  const action = await heldActionOf(client, run.id, run.heldWrite);
  const body = { id: run.heldWrite.id, decision: decision.replaceAll("-", "_") };
  await act("held-write", body, `${DONE[decision]}: ${action}`);
}
