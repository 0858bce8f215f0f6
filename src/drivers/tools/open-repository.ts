import { z } from "zod";
import { Problem } from "../../protocol/problem.ts";
import { workspaceOf } from "../../protocol/run/state.ts";
import { say } from "../messages.ts";
import { aboutRepository } from "../prompts/repository.ts";
import { defineTool } from "./tool.ts";

export const openRepository = defineTool({
  name: "open_repository",
  description: "Opens a repository on a connector's forge as your workspace, when none is open.",
  effect: "reads",
  input: z.object({ repository: z.string().describe("owner/name"), branch: z.string().optional() }),
  async run({ repository, branch }, { agent, state }) {
    if (agent.files && state.workspace?.via?.repository !== repository) {
      throw new Problem("conflict", say("call.repository_open"));
    }
    agent.files ??= await agent.project.openRepository(repository, branch || undefined);
    const opened = `${repository} is open, at ${workspaceOf(agent.claim.state).startBranch}.`;
    return { text: `${opened}\n\n${await aboutRepository(agent.claim.state, agent.files.workspace)}` };
  },
});
