import { z } from "zod";
import { KINDS } from "../../agents/kinds/index.ts";
import { say } from "../../agents/messages.ts";
import type { AgentHost } from "../../agents/program.ts";
import { removeUnusedInstalls, withStatus } from "../../agents/status.ts";
import {
  assertSpeaks,
  createAgent,
  getAgent,
  getAgentWithEnv,
  listAgents,
  lockAgent,
  type SavedAgent,
  updateAgent,
} from "../../agents/store.ts";
import { testAgent } from "../../projects/access-tests.ts";
import { findProfile } from "../../projects/profiles.ts";
import { getProviderWithKey } from "../../projects/providers.ts";
import type { User } from "../../protocol/accounts.ts";
import { Agent, AgentInput, AgentKinds } from "../../protocol/api/agents.ts";
import { Problem } from "../../protocol/problem.ts";
import { AgentChoice, AgentKind, ProfileInput, TestReport } from "../../protocol/settings.ts";
import { discardSetting } from "../../retention/discard.ts";
import type { ApiContext } from "../context.ts";
import { MergePatch, patched } from "../merge-patch.ts";
import { listOf, type ReadSubject, route } from "../route.ts";
import { row } from "../versions.ts";

const subject: ReadSubject<"/:id"> = (reader, { id }) => getAgentWithEnv(reader, id);

const ModelChoice = ProfileInput.pick({ providerId: true, model: true, stallSeconds: true });

const AsSeen = z.union([Agent, AgentChoice]).describe("Only an admin sees more than its name and kind.");

async function seenBy(user: User, host: AgentHost, agent: SavedAgent): Promise<AgentChoice> {
  return user.isAdmin ? withStatus(host, agent) : AgentChoice.parse(agent);
}

/** Refuses a run on an outside agent's profile where there is no sandbox. It may take a moment, so not in a transaction. */
export async function assertAgentMayRun(
  { store, sandbox }: Pick<ApiContext, "store" | "sandbox">,
  profileId: string,
): Promise<void> {
  const agentId = (await findProfile(store, profileId))?.agentId;
  if (agentId === undefined) return;
  const found = await sandbox.availability();
  if (found.available) return;
  const { name } = await getAgent(store, agentId);
  const { reason: text, code = "", params } = found;
  throw new Problem("conflict", say("agents.no_sandbox", { agent: name, reason: { code, params, text } }));
}

const versioned = row("agents");

export const agentRoutes = [
  route(
    "GET /agent-kinds",
    {
      summary: "List the kinds of outside agent, and say whether a sandbox can run them",
      access: "signed_in",
      reply: AgentKinds,
    },
    async ({ sandbox }) =>
      AgentKinds.parse({
        items: AgentKind.options.map((kind) => ({ ...KINDS[kind], kind })),
        sandbox: await sandbox.availability(),
      }),
  ),

  route(
    "GET /agents",
    { summary: "List outside agents", access: "signed_in", reply: listOf(AsSeen) },
    async ({ store, agents, user }) => ({
      items: await Promise.all((await listAgents(store)).map((agent) => seenBy(user, agents, agent))),
    }),
  ),

  route(
    "POST /agents",
    {
      summary: "Add an outside agent, and install it unless it has a command",
      access: "admin",
      audit: "agent.created",
      body: AgentInput,
      reply: Agent,
      status: 201,
    },
    async ({ command, agents, body }) =>
      withStatus(agents, await command((tx) => createAgent(tx, body)), { retry: true }),
  ),

  route(
    "GET /agents/:id",
    { summary: "Read an outside agent", access: "signed_in", versioned, reply: AsSeen },
    async ({ store, agents, user, params }) => seenBy(user, agents, await getAgent(store, params.id)),
  ),

  route(
    "PATCH /agents/:id",
    {
      summary: "Change an outside agent",
      access: "admin",
      versioned,
      audit: "agent.changed",
      subject,
      body: MergePatch,
      reply: Agent,
    },
    async ({ command, agents, params: { id }, body }) => {
      const agent = await command(async (tx) => {
        await lockAgent(tx, id);
        return updateAgent(tx, id, patched(AgentInput, await getAgentWithEnv(tx, id), body));
      });
      return withStatus(agents, agent);
    },
  ),

  route(
    "DELETE /agents/:id",
    {
      summary: "Delete an outside agent that no profile or live run uses",
      access: "admin",
      audit: "agent.deleted",
      subject,
    },
    async ({ command, store, agents, params }) => {
      await command((tx) => discardSetting(tx, "agent", params.id));
      await removeUnusedInstalls(store, agents.installs);
    },
  ),

  route(
    "POST /agents/:id/install",
    { summary: "Try a failed install again", access: "admin", reply: Agent },
    async ({ store, agents, params }) =>
      withStatus(agents, await getAgent(store, params.id), { retry: true }),
  ),

  route(
    "POST /agents/:id/test",
    {
      summary: "Have an outside agent play one turn in the sandbox",
      access: "admin",
      body: ModelChoice,
      reply: TestReport,
    },
    async ({ params, body: { providerId, ...model }, ...context }) => {
      const provider = await getProviderWithKey(context.store, providerId);
      assertSpeaks(await getAgent(context.store, params.id), provider);
      const { tryAgent } = await import("../../drivers/acp/trial.ts");
      return testAgent(() => tryAgent(context, params.id, { ...provider, ...model }));
    },
  ),
];
