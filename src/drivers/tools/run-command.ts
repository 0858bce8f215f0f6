import { z } from "zod";
import type { CommandResult } from "../../protocol/run/commands.ts";
import { runCommand as run } from "../../review/shell.ts";
import type { Verdict } from "../../review/submit.ts";
import { commandReport } from "../prompts/shell.ts";
import { defineTool, openFiles, resultOf, type ToolContext, type ToolResult } from "./tool.ts";

/** Linux takes 128 KB in one argument, and a character can take three bytes. */
const COMMAND_CHARS = 32_000;
const DEFAULT_SECONDS = 120;
const MOST_SECONDS = 1_800;

export const runCommand = defineTool({
  name: "run_command",
  description: "Runs a /bin/sh command in a sandbox that holds your workspace. Its changes become writes.",
  effect: "runs",
  input: z.object({
    command: z
      .string()
      .regex(/^[^\0]+$/)
      .max(COMMAND_CHARS),
    folder: z.string().max(1_000).optional(),
    timeout_seconds: z
      .int()
      .min(1)
      .max(MOST_SECONDS)
      .optional()
      .describe(`${DEFAULT_SECONDS} unless given, ${MOST_SECONDS} at most.`),
  }),
  async run({ command, folder, timeout_seconds: timeoutSeconds = DEFAULT_SECONDS }, context) {
    const files = openFiles(context);
    const { result, verdict } = await run(context.agent, files, context.call, {
      command,
      folder,
      timeoutSeconds,
    });
    return told(result, verdict, context);
  },
  afterHold(verdict, context) {
    const result = context.state.lastCommand?.result;
    if (!result) throw new Error("A command's changes are held only together with its result.");
    return told(result, verdict, context);
  },
});

function told(result: CommandResult, verdict: Verdict, { room }: ToolContext): ToolResult {
  const writes = resultOf(verdict);
  const gist = [result.status, result.exitCode, result.whole?.digest, writes.gist].join("\n");
  return { ...writes, text: commandReport(result, writes.text, room), gist };
}
