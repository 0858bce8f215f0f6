import { z } from "zod";
import { Problem } from "../../protocol/problem.ts";
import { submit } from "../../review/submit.ts";
import { sha256 } from "../../store/hash.ts";
import type { LineRange } from "../../workspace/page.ts";
import { splitLines } from "../../workspace/text.ts";
import type { Change } from "../../workspace/types.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { seenNow } from "./seen.ts";
import { additionsIn, lossesIn } from "./slips.ts";
import { type Definition, defineTool, failure, openFiles, resultOf, type Tool } from "./tool.ts";

export const writeFile = defineWriteTool({
  name: "write_file",
  description: "Creates a file, with its folders, or replaces all of one that you have read.",
  input: z.object({ path: z.string(), content: z.string() }),
  prepare: async ({ path, content }, workspace) => ({
    change: await workspace.prepareWrite(path, content),
    isWhole: true,
    typed: content,
    lines: [[1, splitLines(content).length]],
  }),
});

export const editFile = defineWriteTool({
  name: "edit_file",
  description:
    "Replaces old_text with new_text. old_text must match exactly, whitespace included, and in one place only unless replace_all is set.",
  input: z.object({
    path: z.string(),
    old_text: z.string(),
    new_text: z.string(),
    replace_all: z.boolean().optional(),
  }),
  async prepare({ path, old_text: oldText, new_text: newText, replace_all: replaceAll }, workspace) {
    const change = await workspace.prepareEdit(path, { oldText, newText, replaceAll });
    const lines = change.hunks.map(
      ({ newStart, newLines }): LineRange => [newStart, newStart + newLines - 1],
    );
    return { change, typed: newText, lines: replaceAll ? undefined : lines };
  },
});

export const deleteFile = defineWriteTool({
  name: "delete_file",
  description: "Deletes one file.",
  input: z.object({ path: z.string() }),
  prepare: async ({ path }, workspace) => ({ change: await workspace.prepareDelete(path) }),
});

export const moveFile = defineWriteTool({
  name: "move_file",
  description: "Moves or renames one file. It does not update references to it.",
  input: z.object({ from: z.string(), to: z.string() }),
  prepare: async ({ from, to }, workspace) => ({
    change: await workspace.prepareMove(from, to),
    isWhole: true,
  }),
});

export const setExecutable = defineWriteTool({
  name: "set_executable",
  description: "Sets whether a file is executable. A new file that starts with #! already is.",
  input: z.object({ path: z.string(), executable: z.boolean() }),
  prepare: async ({ path, executable }, workspace) => ({
    change: await workspace.prepareMode(path, executable),
  }),
});

interface Prepared {
  change: Change;
  /** It takes the place of all that the path held. */
  isWhole?: boolean;
  /** The text that the model gave, and the lines of the file that this became. */
  typed?: string;
  lines?: LineRange[];
}

/** A tool that changes a file only says how. Once that is no slip, review does the rest. */
function defineWriteTool<Input extends z.ZodObject>({
  prepare,
  ...tool
}: Definition<Input> & { prepare(args: z.infer<Input>, workspace: Workspace): Promise<Prepared> }): Tool {
  return defineTool({
    ...tool,
    effect: "changes",
    async run(args, context) {
      const { state, call } = context;
      const { conversation } = context.agent;
      const files = openFiles(context);
      const { change, isWhole, typed = "", lines } = await prepare(args, files.workspace);

      const losses = isWhole ? await lossesIn(change, { conversation, files, state, call }) : [];
      for (const { said, mayBeMeant } of [...additionsIn(typed, change, conversation), ...losses]) {
        const doubt = mayBeMeant ? sha256(`${said.text}\n${typed}`) : undefined;
        const isConfirmed =
          doubt && conversation.results.some((each) => each.doubt === doubt && each.seq < call.reply);
        if (!isConfirmed) return { ...failure(new Problem("conflict", said)), doubt };
      }

      const verdict = await submit(files, state, { cause: "call", call, changes: [change] });
      const result = resultOf(verdict);
      if (verdict.kind !== "accepted" || !lines) return result;
      const seen = { ...seenNow(state, change.path, lines), version: state.writes.length + 1, isOwn: true };
      return { ...result, seen };
    },
  });
}
