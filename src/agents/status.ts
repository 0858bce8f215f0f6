import type { Agent } from "../protocol/api/agents.ts";
import { coded } from "../protocol/message.ts";
import { Problem } from "../protocol/problem.ts";
import type { Reader } from "../store/store.ts";
import type { Installs } from "./installs.ts";
import { KINDS } from "./kinds/index.ts";
import type { Release } from "./kinds/kind.ts";
import { nodeFor } from "./node.ts";
import { type AgentHost, locate } from "./program.ts";
import { listAgents, type SavedAgent } from "./store.ts";

type Status = Pick<Agent, "status" | "progress" | "detail" | "code" | "params">;

/** Undefined for an admin's own command. */
export function releaseOf({ kind, command }: SavedAgent): Release | undefined {
  return command ? undefined : KINDS[kind].release;
}

/**
 * How the agent stands on this machine. Nothing of that is stored: an install that a restart cut short, or that an
 * upgrade outdated, simply begins again. One that failed waits for `retry`.
 */
export async function withStatus(host: AgentHost, agent: SavedAgent, { retry = false } = {}): Promise<Agent> {
  const status = await statusOf(host, agent, retry).catch((error: unknown): Status => {
    if (!(error instanceof Problem)) throw error;
    return { status: "failed", detail: error.said.text, ...coded(error.said) };
  });
  return { ...agent, ...status, version: releaseOf(agent)?.version };
}

async function statusOf(host: AgentHost, agent: SavedAgent, retry: boolean): Promise<Status> {
  const [kind, release] = [KINDS[agent.kind], releaseOf(agent)];
  if (!release) return locate(host, agent).then(() => ({ status: "ready" }));
  await nodeFor(kind, host.env);
  const state = await host.installs.stateOf(release);
  if (state?.status === "ready") return state;
  if (state?.status === "failed" && !retry) throw state.problem;
  // A failure is kept, for the next who asks.
  if (state?.status !== "installing") host.installs.install(kind.title, release).catch(() => undefined);
  const megabytes = state?.status === "installing" ? Math.min(state.megabytes, release.megabytes) : 0;
  return { status: "installing", progress: { megabytes, total: release.megabytes } };
}

export async function removeUnusedInstalls(reader: Reader, installs: Installs): Promise<void> {
  await installs.keepOnly((await listAgents(reader)).flatMap((agent) => releaseOf(agent) ?? []));
}
