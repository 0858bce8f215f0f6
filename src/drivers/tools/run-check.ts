import { z } from "zod";
import { Problem } from "../../protocol/problem.ts";
import { isGateOpen } from "../../protocol/run/state.ts";
import { runCheck as run } from "../../review/finishing.ts";
import { submit, type Verdict } from "../../review/submit.ts";
import { say } from "../messages.ts";
import { checkReport, leftOutLines } from "../prompts/checks.ts";
import { TRIAL } from "../prompts/shell.ts";
import { defineTool, openFiles, resultOf, type ToolContext, type ToolResult } from "./tool.ts";

export const runCheck = defineTool({
  name: "run_check",
  description: "Runs one of the project's checks, by name, on a copy of your workspace.",
  effect: "runs",
  input: z.object({ name: z.string() }),
  async run({ name }, context) {
    const { agent, call } = context;
    const checks = await agent.project.checks();
    const check = checks.find((each) => each.name === name);
    if (!check) {
      const names = checks.map((each) => each.name).join(", ");
      const advice = names ? `The checks are: ${names}.` : "No checks can be run in this project.";
      throw new Problem("not_found", say("call.no_such_check", { name }), { advice });
    }
    const files = openFiles(context);
    const { changes, leftOut } = await run(agent, files, check);
    const { state } = agent.claim;
    const notes = isGateOpen(state) ? leftOutLines(leftOut) : [TRIAL];
    const kept = isGateOpen(state) ? changes : [];
    const verdict = await submit(files, state, { cause: "command", call, command: name, changes: kept });
    return told(verdict, context, notes);
  },
  afterHold: told,
});

function told(verdict: Verdict, { agent }: ToolContext, notes: string[] = []): ToolResult {
  const { state } = agent.claim;
  const report = state.checks.slice(-1).map((ran) => checkReport(state, agent.conversation.messages, ran));
  const { text, entries, isPending } = resultOf(verdict);
  return { text: [...report, ...notes, text].join("\n").trim(), entries, isPending };
}
