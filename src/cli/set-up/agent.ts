import { setTimeout as sleep } from "node:timers/promises";
import { say } from "../../agents/messages.ts";
import type { Agent, AgentKindFacts, AgentKinds } from "../../protocol/api/agents.ts";
import type { Page } from "../../protocol/api/run.ts";
import { Problem } from "../../protocol/problem.ts";
import type { AgentChoice } from "../../protocol/settings.ts";
import type { Client } from "../client/client.ts";
import { shortId } from "../client/find.ts";
import type { Cli } from "../command.ts";
import { sayToOperator } from "../messages.ts";
import { isAdmin } from "./admin.ts";

const POLL_MS = 500;
/** Progress is a line for each of so many parts. */
const PARTS = 5;

interface WantedAgent {
  facts: AgentKindFacts;
  /** The server's agents that fit. With none, it has to be installed. */
  fitting: AgentChoice[];
}

/** Takes an agent's id or name, or else a kind. */
export async function findAgent(client: Client, given: string): Promise<WantedAgent> {
  const { items: agents } = await client.get<Page<AgentChoice>>("/agents");
  const { items: kinds, sandbox } = await client.get<AgentKinds>("/agent-kinds");
  const word = given.toLowerCase();
  const named = agents.filter(({ id, name }) => [id, shortId(id), name.toLowerCase()].includes(word));
  const facts = kinds.find(({ kind, title }) =>
    named[0] ? kind === named[0].kind : [kind, title.toLowerCase()].includes(word),
  );
  const fitting = (named.length > 0 ? named : agents).filter(({ kind }) => kind === facts?.kind);
  if (!facts || (fitting.length === 0 && !facts.release)) {
    const choices = new Set([
      ...kinds.flatMap(({ kind, release }) => (release ? kind : [])),
      ...agents.map(({ name }) => name),
    ]);
    throw new Problem("not_found", sayToOperator("cli.no_such_agent", { given, choices: [...choices] }));
  }
  if (sandbox.available) return { facts, fitting };
  throw new Problem(
    "conflict",
    say("agents.no_sandbox", { agent: fitting[0]?.name ?? facts.title, reason: sandbox.reason }),
  );
}

export async function addAgent({ client, terminal }: Cli, facts: AgentKindFacts): Promise<Agent> {
  const { kind, title: name, termsUrl } = facts;
  terminal.say(`Adding the agent ${name}. Its terms are at ${termsUrl}`);
  return client.post("/agents", { name, kind });
}

/** Shows an install to its end, after trying a failed one again. Only an admin can see either. */
export async function untilInstalled({ client, terminal }: Cli, id: string): Promise<void> {
  if (!(await isAdmin(client))) return;
  let agent = await client.post<Agent>(`/agents/${id}/install`);
  let shown = -1;
  while (agent.progress) {
    const { megabytes, total } = agent.progress;
    const part = Math.floor((PARTS * megabytes) / total);
    if (part > shown) terminal.say(`Installing ${agent.name}: ${megabytes} of about ${total} MB`);
    shown = Math.max(shown, part);
    await sleep(POLL_MS);
    agent = await client.get(`/agents/${id}`);
  }
  const { detail: text, code = "", params } = agent;
  if (text) throw new Problem("conflict", { code, params, text });
  if (shown >= 0) terminal.say(`Installed ${agent.name}.`);
}
