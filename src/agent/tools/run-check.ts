import { z } from "zod";
import type { CheckOutcome } from "../../checks/sandbox.ts";
import { Problem } from "../../protocol/problem.ts";
import { runNamedCheck } from "../checking.ts";
import { blockedWrite, checkResult } from "../prompts/results.ts";
import { makeWrite } from "../write-path.ts";
import { defineTool, filesOf, type ToolContext, type ToolResult } from "./tool.ts";

export const runCheck = defineTool({
  name: "run_check",
  description: "Runs one of the project's checks, by name, on a copy of your workspace.",
  effect: "changes",
  input: z.object({ name: z.string() }),
  async run({ name }, context) {
    const { agent } = context;
    const names = (await agent.project.checks()).map((check) => check.name);
    if (!names.includes(name)) {
      const choice =
        names.length > 0 ? `The checks are: ${names.join(", ")}.` : "No checks can be run in this project.";
      throw new Problem("not_found", `There is no check named ${name}. ${choice}`);
    }

    const outcome = await runNamedCheck(agent, filesOf(context), name);
    const lines = [checkResult(name, outcome)];
    for (const fix of outcome.fixes) {
      let result = await applyFix(fix, context);
      // A hold that nobody is there to answer is refused as it is logged.
      if (result.isPending && !agent.claim.state.wait) result = await applyFix(fix, context);
      // Once a person has decided, the fixer runs again and gives what is left.
      if (result.isPending) return { text: "", isPending: true };
      lines.push(result.text);
    }
    return { text: lines.join("\n") };
  },
});

/** A fixer's change takes the same path as the agent's own. */
async function applyFix(
  { path, content }: CheckOutcome["fixes"][number],
  context: ToolContext,
): Promise<ToolResult> {
  const { agent, call } = context;
  const files = filesOf(context);
  const preparing =
    content === null ? files.workspace.prepareDelete(path) : files.workspace.prepareWrite(path, content);
  const change = await preparing.catch((error: unknown) => {
    if (error instanceof Problem) return error;
    throw error;
  });
  if (change instanceof Problem) return { text: `Its change to ${path} was left out. ${change.message}` };
  // A fixer that runs again after a hold offers its blocked changes again.
  const blocked = agent.claim.state.writes.find(
    (write) =>
      write.blocked &&
      write.path === change.path &&
      write.call?.reply === call.reply &&
      write.call.index === call.index,
  );
  if (blocked) return { text: blockedWrite(blocked) };

  const result = await makeWrite(files, agent.claim.state, change, call);
  await agent.conversation.record(() => result.entries ?? []);
  return result;
}
