import type { ConnectorTool } from "../../connectors/tools.ts";
import { Problem } from "../../protocol/problem.ts";
import { say } from "../messages.ts";
import { USE_YOUR_FOLDER } from "../prompts/outside.ts";
import { OPEN_A_WORKSPACE, WORKSPACE_IS_OPEN } from "../prompts/results.ts";
import type { Tool } from "./tool.ts";

/** Puts a connector's tool behind the gate, and sends a write at most once. */
export function connectorTool(remote: ConnectorTool): Tool {
  return {
    ...remote,
    effect: remote.readOnly ? "reads" : "changes",
    async run(args, { agent, call }) {
      const isOpen = agent.files !== undefined;
      const withOwnTools = isOpen ? WORKSPACE_IS_OPEN : OPEN_A_WORKSPACE;
      if (remote.writesRepository(isOpen))
        throw new Problem("forbidden", say("call.around_workspace"), {
          advice: agent.claim.state.created.profile.agent ? USE_YOUR_FOLDER : withOwnTools,
        });
      if (!remote.readOnly) await agent.claim.append([{ type: "connector_called", call, tool: remote.name }]);
      const { text, isError, said } = await remote.call(args, agent.signal);
      return { text, cause: isError ? (said ?? say("call.connector_error", { text })) : undefined };
    },
  };
}
