import { isDeepStrictEqual } from "node:util";
import type { Connector, ConnectorInput } from "../protocol/api/connectors.ts";
import { Problem } from "../protocol/problem.ts";
import { lockRow } from "../store/locks.ts";
import { keptProjects } from "../store/removals.ts";
import { newRow, notFound } from "../store/rows.ts";
import type { Reader, Tx } from "../store/store.ts";
import type { Tables } from "../store/tables.ts";
import { movedSecrets } from "./destinations.ts";
import { assertForge, forgeBehind } from "./forge.ts";
import { masked, unmasked } from "./masks.ts";
import { say } from "./messages.ts";
import { prefixOf } from "./names.ts";

type Row = Tables["connectors"];

/** With its secrets in the clear, so never for a reply. */
export type ConnectorConfig = ConnectorInput & Pick<Connector, "toolPrefix">;

export async function listConnectors(reader: Reader): Promise<Connector[]> {
  const rows = await reader.db.selectFrom("connectors").selectAll().orderBy("created_at").execute();
  return rows.map((row) => toConnector(reader, row));
}

export async function getConfig(reader: Reader, id: string): Promise<ConnectorConfig> {
  return toConfig(reader, await rowOf(reader, id));
}

export async function findConfig(reader: Reader, id: string): Promise<ConnectorConfig | undefined> {
  const row = await findRow(reader, id);
  return row && toConfig(reader, row);
}

export async function createConnector(tx: Tx, input: ConnectorInput): Promise<Connector> {
  const config = { ...input, ...unmasked(tx.vault, input, {}), toolPrefix: prefixOf(input.name) };
  const row = { ...newRow(), ...columnsOf(tx, config) };
  await assertProjectsExist(tx, input);
  await tx.db.insertInto("connectors").values(row).execute();
  return toConnector(tx, row);
}

/** `change` is applied to what is saved, less the secrets that it would send to a new address. */
export async function updateConnector(
  tx: Tx,
  id: string,
  change: (current: ConnectorInput) => ConnectorInput,
): Promise<Connector> {
  await lockRow(tx, "connectors", id);
  const row = await rowOf(tx, id);
  const saved = toConfig(tx, row);
  const asked = change(saved);
  const target = unmasked(tx.vault, asked, saved);
  const moved = movedSecrets(saved, { ...asked, ...target });
  if (moved.masks && !isDeepStrictEqual(target, { url: asked.url, args: asked.args }))
    throw new Problem("invalid", say("connector.mask_moved"));
  const kept = {
    ...saved,
    token: moved.token ? undefined : saved.token,
    env: moved.env ? undefined : saved.env,
  };
  const columns = columnsOf(tx, { ...change(kept), ...target, toolPrefix: saved.toolPrefix });
  await assertProjectsExist(tx, asked, saved);
  await tx.db.updateTable("connectors").set(columns).where("id", "=", id).execute();
  return toConnector(tx, { ...row, ...columns });
}

/** Or a connector whose only project is deleted would seem to be for admins, and be open to nobody. */
export async function withdrawConnectorsFrom(tx: Tx, projectId: string): Promise<void> {
  for (const { id, projectIds } of await listConnectors(tx)) {
    if (!projectIds?.includes(projectId)) continue;
    await updateConnector(tx, id, (current) => ({
      ...current,
      projectIds: current.projectIds?.filter((each) => each !== projectId),
    }));
  }
}

/** Those that are saved already pass, since older data may name a deleted one. */
async function assertProjectsExist(
  { db }: Reader,
  { projectIds = [] }: ConnectorInput,
  saved?: ConnectorInput,
): Promise<void> {
  const projects = await db.selectFrom("projects").select("id").where(keptProjects).execute();
  const known = new Set([...projects.map(({ id }) => id), ...(saved?.projectIds ?? [])]);
  const unknown = projectIds.find((id) => !known.has(id));
  if (unknown !== undefined) throw notFound("project", unknown);
}

function findRow({ db }: Reader, id: string): Promise<Row | undefined> {
  return db.selectFrom("connectors").selectAll().where("id", "=", id).executeTakeFirst();
}

async function rowOf(reader: Reader, id: string): Promise<Row> {
  const row = await findRow(reader, id);
  if (!row) throw notFound("connector", id);
  return row;
}

function toConnector(reader: Reader, row: Row): Connector {
  const config = toConfig(reader, row);
  return {
    id: row.id,
    createdAt: row.created_at,
    ...JSON.parse(row.settings),
    ...masked(reader.vault, config),
    forge: forgeBehind(config),
  };
}

function toConfig({ vault }: Reader, { settings, secrets }: Row): ConnectorConfig {
  return { ...JSON.parse(settings), ...(secrets && JSON.parse(vault.open(secrets).toString())) };
}

function columnsOf({ vault }: Tx, config: ConnectorConfig): Pick<Row, "settings" | "secrets"> {
  assertCoherent(config);
  const { url, args, token, env, ...settings } = config;
  return {
    settings: JSON.stringify({ ...settings, hasToken: Boolean(token), envNames: Object.keys(env ?? {}) }),
    secrets: vault.seal(JSON.stringify({ url, args, token, env })),
  };
}

function assertCoherent(input: ConnectorInput): void {
  const { url, command, args = [], env = {}, token, forge, allProjects, projectIds = [] } = input;
  if (!url === !command) throw new Problem("invalid", say("connector.needs_url_or_command"));
  if (url && args.length + Object.keys(env).length > 0) {
    throw new Problem("invalid", say("connector.args_without_command"));
  }
  if (command && token && !forge) throw new Problem("invalid", say("connector.token_with_command"));
  if (allProjects && projectIds.length > 0)
    throw new Problem("invalid", say("connector.all_and_some_projects"));
  if (forge) assertForge(forge, token);
}
