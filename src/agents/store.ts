import { isAbsolute } from "node:path";
import type { AgentInput } from "../protocol/api/agents.ts";
import { Problem } from "../protocol/problem.ts";
import type { ProviderInput } from "../protocol/settings.ts";
import { lockRow } from "../store/locks.ts";
import { newRow, notFound } from "../store/rows.ts";
import type { Reader, Tx } from "../store/store.ts";
import type { Tables } from "../store/tables.ts";
import { KINDS } from "./kinds/index.ts";
import { say } from "./messages.ts";

type Row = Tables["agents"];

/** As it is saved, with only the names of its variables. */
export type SavedAgent = Omit<AgentInput, "env"> & { id: string; createdAt: string; envNames: string[] };

export async function listAgents({ db }: Pick<Reader, "db">): Promise<SavedAgent[]> {
  return (await db.selectFrom("agents").selectAll().orderBy("created_at").execute()).map(toAgent);
}

export async function getAgent(reader: Reader, id: string): Promise<SavedAgent> {
  return toAgent(await rowOf(reader, id));
}

/** With its variables in the clear, so never for a reply. */
export async function getAgentWithEnv(reader: Reader, id: string): Promise<AgentInput> {
  const { settings, env } = await rowOf(reader, id);
  const { envNames: _envNames, ...input } = JSON.parse(settings);
  return { ...input, env: env ? JSON.parse(reader.vault.open(env).toString()) : undefined };
}

export async function createAgent(tx: Tx, input: AgentInput): Promise<SavedAgent> {
  const row = { ...newRow(), ...columnsOf(tx, input) };
  await tx.db.insertInto("agents").values(row).execute();
  return toAgent(row);
}

export async function updateAgent(tx: Tx, id: string, input: AgentInput): Promise<SavedAgent> {
  if ((await getAgent(tx, id)).kind !== input.kind) throw new Problem("invalid", say("agents.kind_fixed"));
  await tx.db.updateTable("agents").set(columnsOf(tx, input)).where("id", "=", id).execute();
  return getAgent(tx, id);
}

/** Keeps it from being deleted until the transaction ends. */
export async function lockAgent(tx: Tx, id: string): Promise<SavedAgent> {
  await lockRow(tx, "agents", id);
  return getAgent(tx, id);
}

export function assertSpeaks(agent: SavedAgent, { name: provider, kind }: ProviderInput): void {
  const kinds = KINDS[agent.kind].speaks;
  if (kinds.includes(kind)) return;
  throw new Problem("invalid", say("agents.wrong_provider", { agent: agent.name, provider, kind, kinds }));
}

function rowOf({ db }: Reader, id: string): Promise<Row> {
  return db
    .selectFrom("agents")
    .selectAll()
    .where("id", "=", id)
    .executeTakeFirstOrThrow(() => notFound("agent", id));
}

function toAgent(row: Row): SavedAgent {
  return { id: row.id, createdAt: row.created_at, ...JSON.parse(row.settings) };
}

function columnsOf({ vault }: Tx, { env = {}, ...settings }: AgentInput): Pick<Row, "settings" | "env"> {
  const { kind, command } = settings;
  if (!command && !KINDS[kind].release) throw new Problem("invalid", say("agents.needs_command"));
  if (command?.includes("/") && !isAbsolute(command)) {
    throw new Problem("invalid", say("agents.relative_command", { command }));
  }
  const envNames = Object.keys(env);
  return {
    settings: JSON.stringify({ ...settings, envNames }),
    env: envNames.length > 0 ? vault.seal(JSON.stringify(env)) : null,
  };
}
