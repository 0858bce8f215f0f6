import type { RunState } from "../protocol/state.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { AgentEntry } from "./conversation.ts";
import { guideIn } from "./guides.ts";
import { systemPrompt } from "./prompts/system.ts";
import { taskMessage } from "./prompts/task.ts";
import { TOOLS } from "./tools/registry.ts";

/** Renders the prompt, the tools and the task, once for the whole run. */
export async function openingEntry(
  state: RunState,
  { workspace, earlier }: { workspace?: Workspace; earlier: readonly RunState[] },
): Promise<AgentEntry> {
  const system = systemPrompt(state.created.profile, workspace && (await guideIn("", workspace)));
  const tools = TOOLS.map(({ name, description, inputSchema }) => ({ name, description, inputSchema }));
  const task = taskMessage(state, earlier);
  return { type: "conversation_started", sealed: { role: "opening", system, tools, task, text: task } };
}
