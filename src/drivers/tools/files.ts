import { z } from "zod";
import { seenNow } from "./seen.ts";
import { defineTool, openFiles } from "./tool.ts";

const MOST_CONTEXT = 50;

export const readFile = defineTool({
  name: "read_file",
  description: "Reads a text file, as `number|text` lines. A long file comes in pages.",
  effect: "reads",
  input: z.object({
    path: z.string(),
    offset: z.int().min(0).optional().describe("The first line to read, from 1"),
    limit: z.int().min(1).optional().describe("How many lines"),
    column: z.int().min(0).optional().describe("Only for the rest of a cut line"),
  }),
  async run({ path: input, offset, limit, column }, context) {
    const page = { offset: offset || 1, limit, column: column || 1, room: context.room };
    const { path, text, lines } = await openFiles(context).workspace.read(input, page);
    return { text, seen: seenNow(context.state, path, lines) };
  },
});

export const listFiles = defineTool({
  name: "list_files",
  description: "Lists the files in the repository or under one folder.",
  effect: "reads",
  input: z.object({
    path: z.string().optional(),
    glob: z.string().optional().describe("Such as **/*.test.ts"),
  }),
  run: async (scope, context) => ({
    text: await openFiles(context).workspace.list({ ...scope, room: context.room }),
  }),
});

export const searchFiles = defineTool({
  name: "search_files",
  description:
    "Finds the lines that match a regular expression (RE2; case-sensitive unless it starts with (?i)). Narrow it with path or glob.",
  effect: "reads",
  input: z.object({
    pattern: z.string().min(1),
    path: z.string().optional(),
    glob: z.string().optional(),
    context: z.int().min(0).max(MOST_CONTEXT).optional().describe("Lines to show around each match"),
    output: z
      .enum(["lines", "files", "count"])
      .optional()
      .describe("files: only names. count: matches in each"),
    multiline: z.boolean().optional().describe("Match across lines, as a pattern with \\n does"),
  }),
  run: async (query, context) => ({
    text: await openFiles(context).workspace.search({ ...query, room: context.room }, context.agent.signal),
  }),
});
