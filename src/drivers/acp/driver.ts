import { isDeepStrictEqual } from "node:util";
import { type AgentProgram, programOf } from "../../agents/program.ts";
import { untilAborted } from "../../net/deadline.ts";
import { modelConfigFor } from "../../projects/profiles.ts";
import type { Message } from "../../protocol/message.ts";
import { isGateOpen, type RunState } from "../../protocol/run/state.ts";
import type { CallRef } from "../../protocol/run/writes.ts";
import { betweenSteps, isDueBetweenSteps } from "../../review/between-steps.ts";
import { isDone } from "../../review/finishing.ts";
import { settle } from "../../review/submit.ts";
import type { SandboxFacts } from "../../review/work.ts";
import { readSealed } from "../../runs/event-rows.ts";
import { stopped } from "../../runs/failures.ts";
import { reachedLimit } from "../../runs/limits.ts";
import { getBlob } from "../../store/blobs.ts";
import { finish, STOP_AT_REPEATS } from "../closing.ts";
import { resumeConversation, type Utterance } from "../conversation.ts";
import { type Driver, type DriverContext, mayGoOn } from "../driver.ts";
import { say as sayOfCalls } from "../messages.ts";
import { withOpening } from "../opening.ts";
import { reviewed } from "../prompts/outside.ts";
import { type Caller, resultOf } from "../tools/tool.ts";
import { wire } from "./gateway.ts";
import { joinLine } from "./line.ts";
import { say } from "./messages.ts";
import { callEntry, type Past, pastOf } from "./records.ts";
import { host } from "./stay.ts";

/** Any agent that speaks the Agent Client Protocol. It works in the run's checkout, and only the log is published. */
export const acpDriver: Driver = async (context, work) => {
  const { claim } = work;
  await withOpening(context, work, async (connectorTools) => {
    const { id, conversationStart: from } = claim.state;
    const conversation = resumeConversation(
      claim,
      await readSealed<Utterance>(context.store, id, { from, limit: 1 }),
    );
    const agent = { ...work, conversation, connectorTools };
    while (mayGoOn(context, agent)) await advance(context, agent);
  });
};

/** Does the one thing that is next. All but the last take no process. */
async function advance(context: DriverContext, agent: Caller): Promise<void> {
  const { claim, signal } = agent;
  const past = await pastOf(context.store, await claim.refresh());
  if (past.held) return carryOut(agent, past.held);
  if (isDueBetweenSteps(claim.state)) return betweenSteps(agent);
  if (isDone(claim.state) && (past.hasGap || past.unheard.length === 0)) return finish(agent);
  const why = await whyStop(context, agent, await agent.project.sandbox());
  if (why) return void (await claim.append([stopped(why)]));

  const program = await programOf(context, claim.state.created.profile.agent?.id ?? "", signal);
  await inLine(context, agent, () => run(context, agent, program, past));
}

async function run(context: DriverContext, agent: Caller, program: AgentProgram, past: Past): Promise<void> {
  const { store, draining } = context;
  const { id, created, contextTokens } = agent.claim.state;
  const wired = wire(program, await modelConfigFor(store, created.profile), contextTokens);
  const home = past.stop?.home ? await getBlob(store, id, past.stop.home) : undefined;
  const { allowedHosts } = await agent.project.sandbox();
  async function isCalledAway(): Promise<boolean> {
    if (draining.aborted || isDueBetweenSteps(agent.claim.state)) return true;
    const sandbox = await agent.project.sandbox();
    // A process keeps the hosts that it was started with.
    if (!isDeepStrictEqual(sandbox.allowedHosts, allowedHosts)) return true;
    return (await whyStop(context, agent, sandbox)) !== undefined;
  }
  const resident = { ...wired.resident, home, isTrial: !isGateOpen(agent.claim.state) };
  await agent.project.house(resident, agent, (residence) =>
    host(context, agent, residence, { wired, past, isCalledAway }),
  );
}

async function whyStop(
  { store }: DriverContext,
  { claim: { state } }: Caller,
  { isAvailable, hasShell }: SandboxFacts,
): Promise<Message | undefined> {
  // With no sandbox at all, the start says why.
  if (isAvailable && !hasShell)
    return say("acp.needs_shell", { agent: state.created.profile.agent?.name ?? "" });
  const isLooping = state.inbox.length === 0 && repeatsOfLastWrite(state) >= STOP_AT_REPEATS;
  return isLooping ? sayOfCalls("agent.looping", { times: STOP_AT_REPEATS }) : reachedLimit(store, state);
}

function repeatsOfLastWrite({ writes }: RunState): number {
  const last = writes.at(-1);
  if (!last?.blocked) return 0;
  return writes.filter(
    ({ blocked, path, after }) => blocked && path === last.path && after?.hash === last.after?.hash,
  ).length;
}

/** The held changes come from the log, so what is written is what was on the screen. */
async function carryOut({ claim, files }: Caller, ref: CallRef): Promise<void> {
  await files?.reloadGuard();
  const verdict = files && (await settle(files, claim.state, ref));
  const { text, cause, entries = [] } = verdict ? resultOf(verdict) : { text: "" };
  const result = { text: reviewed([text]), cause };
  await claim.append([callEntry({ ref, name: "write_file", arguments: "{}" }, result), ...entries]);
}

/** One that is queued when the server drains is left so. */
async function inLine(
  { agents, draining }: DriverContext,
  { claim, signal }: Caller,
  work: () => Promise<void>,
): Promise<void> {
  const { isQueued, admitted, leave } = joinLine(agents);
  try {
    if (isQueued) await claim.append([{ type: "agent_started", queued: true }]);
    await untilAborted(AbortSignal.any([signal, draining]), () => admitted).catch(() =>
      signal.throwIfAborted(),
    );
    if (draining.aborted) return;
    await claim.append([{ type: "agent_started" }]);
    await work();
  } finally {
    leave();
  }
}
