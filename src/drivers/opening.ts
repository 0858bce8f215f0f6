import { forgeConnectorsAmong } from "../connectors/repository.ts";
import { type ConnectorSession, type OfferedTool, openConnectors } from "../connectors/session.ts";
import type { Work } from "../review/work.ts";
import { earlierRuns } from "../runs/thread.ts";
import type { AgentEntry } from "./conversation.ts";
import type { DriverContext } from "./driver.ts";
import { guideIn, roomForGuides } from "./guides.ts";
import { aboutMissingTools } from "./prompts/connectors.ts";
import { aboutRepository } from "./prompts/repository.ts";
import { systemPrompt } from "./prompts/system.ts";
import { taskMessage } from "./prompts/task.ts";
import { toolsFor } from "./tools/registry.ts";

/** Connects the run's connectors for as long as `drive` takes, and logs the conversation's opening if it has none. */
export async function withOpening(
  context: DriverContext,
  work: Work,
  drive: (connectorTools: readonly OfferedTool[]) => Promise<void>,
): Promise<void> {
  const { claim, signal } = work;
  const connectors = await openConnectors(context.store, claim.state.created, signal);
  try {
    const isNew = claim.state.head === 0;
    // A dropped tool is news once. A connector that is down is news each time.
    const news = connectors.failures.filter(({ tool }) => isNew || !tool);
    if (news.length > 0)
      await claim.append(news.map((failure) => ({ type: "connector_failed", ...failure })));
    if (isNew) await claim.append(await opening(context, work, connectors));
    await drive(connectors.tools);
  } finally {
    await connectors.close();
  }
}

/** Renders the prompt, the tools and the task, once for the whole run. */
async function opening(
  { log, store }: DriverContext,
  { claim: { state }, project, files }: Work,
  connectors: ConnectorSession,
): Promise<AgentEntry[]> {
  const { text, briefing } = await project.brief();
  const checks = await project.checks();
  const sandbox = await project.sandbox();
  const canOpenRepository =
    !files && (await forgeConnectorsAmong(store, state.created.connectorIds)).length > 0;
  const repository = files && (await aboutRepository(state, files.workspace));
  const system =
    systemPrompt(state, { briefing: text, checks, sandbox, repository, canOpenRepository }) +
    aboutMissingTools(connectors.failures);
  const own = toolsFor({
    repository: files ? "open" : canOpenRepository ? "can_be_opened" : "none",
    canRunChecks: checks.length > 0 && sandbox.isAvailable,
    hasShell: sandbox.hasShell,
    isOutside: state.created.profile.agent !== undefined,
    hasArchitecture: Object.values(await project.architecture()).some(({ length }) => length > 0),
  });
  const tools = [...own, ...connectors.tools].map(({ name, description, inputSchema }) => ({
    name,
    description,
    inputSchema,
  }));
  const task = taskMessage(state, await earlierRuns(log, store, state));
  const guide = files && (await guideIn("", files.workspace, roomForGuides(state.contextTokens)));
  return [
    { type: "briefed", ...briefing, ...guide?.gaps },
    { type: "conversation_started", sealed: { role: "opening", system, tools, task, text: task } },
  ];
}
