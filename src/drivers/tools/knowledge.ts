import { z } from "zod";
import { describeArchitecture, requireElement } from "../../architecture/describe.ts";
import { applyEdit, describeEdit } from "../../architecture/edits.ts";
import { memoryLine } from "../../memory/briefing.ts";
import { type Architecture, ArchitectureEdit } from "../../protocol/architecture.ts";
import { MemoryInput, MemoryKind } from "../../protocol/memory.ts";
import { Problem } from "../../protocol/problem.ts";
import { requiredText } from "../../protocol/text.ts";
import { defineTool, type ToolContext } from "./tool.ts";

// What the project knows: its architecture model and its memory.

export const editArchitecture = defineTool({
  name: "edit_architecture",
  description: "Keeps the architecture model true to your change. Edits apply when the run succeeds.",
  effect: "changes",
  input: ArchitectureEdit,
  async run(edit, context) {
    applyEdit(await modelAsEdited(context), edit, context.agent.files?.guard.rules);
    const summary = describeEdit(edit);
    return {
      text: `Noted, to apply when the run succeeds: ${summary}`,
      entries: [{ type: "architecture_edited", edit, summary }],
    };
  },
});

export const remember = defineTool({
  name: "remember",
  description: "Saves one lasting fact for later runs in this project.",
  effect: "changes",
  input: z.object({
    content: MemoryInput.shape.content,
    kind: MemoryKind.exclude(["outcome"]).optional(),
    element: z.string().optional().describe("The architecture element that it is about"),
  }),
  async run({ content, kind = "note", element }, context) {
    const elements = element ? [requireElement(await modelAsEdited(context), element).id] : [];
    return { text: "Remembered.", entries: [{ type: "remembered", content, kind, elements }] };
  },
});

export const recall = defineTool({
  name: "recall",
  description: "Searches what earlier runs and people noted about this project. Notes may be out of date.",
  effect: "reads",
  input: z.object({ query: requiredText(1_000) }),
  async run({ query }, { agent }) {
    const memories = await agent.project.recall(query);
    return { text: memories.map(memoryLine).join("\n") || "Nothing is remembered about that." };
  },
});

export const readArchitecture = defineTool({
  name: "read_architecture",
  description:
    "Reads the team's architecture model: an overview, or the context, dependents, owners and decisions of one element or path.",
  effect: "reads",
  input: z.object({ element: z.string().optional(), path: z.string().optional() }),
  run: async (query, context) => ({ text: describeArchitecture(await modelAsEdited(context), query) }),
});

/** The project's model with this run's edits, less any that a person's change has overtaken. */
async function modelAsEdited({ agent, state }: ToolContext): Promise<Architecture> {
  return state.architectureEdits.reduce(
    (model, edit) => {
      try {
        return applyEdit(model, edit);
      } catch (error) {
        if (error instanceof Problem) return model;
        throw error;
      }
    },
    await agent.project.architecture(),
  );
}
