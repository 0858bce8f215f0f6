import type { User } from "../protocol/accounts.ts";
import { isOpenTo } from "../protocol/api/connector-access.ts";
import type { Connector, ConnectorChoice } from "../protocol/api/connectors.ts";
import { Problem } from "../protocol/problem.ts";
import { holdRow } from "../store/locks.ts";
import { notFound } from "../store/rows.ts";
import type { Reader, Tx } from "../store/store.ts";
import { say } from "./messages.ts";
import { type ConnectorConfig, findConfig, listConnectors } from "./store.ts";

/**
 * A connector that is kept for admins or for other projects looks like one that does not exist. Those `inherited` from
 * an earlier run stop nothing: `configFor` withholds one that is lost, and the run says that it goes on without it.
 */
export async function assertConnectorsServe(
  tx: Tx,
  user: User,
  projectId: string,
  ids: readonly string[],
  inherited: readonly string[] = [],
): Promise<void> {
  if (ids.length === 0) return;
  for (const id of ids) await holdRow(tx, "connectors", id);
  const open = (await listConnectors(tx)).filter((connector) => isOpenTo(connector, user, projectId));
  const missing = ids.find((wanted) => !inherited.includes(wanted) && !open.some(({ id }) => id === wanted));
  if (missing !== undefined) throw notFound("connector", missing);
}

/** A run, or a schedule's next one: where it works, and in whose name. */
export interface ConnectorUser {
  projectId: string;
  by: { id: string };
}

/** Asked before each use, since a connector can be limited or given a new token under a run. */
export async function configFor(
  reader: Reader,
  id: string,
  { projectId, by }: ConnectorUser,
): Promise<ConnectorConfig> {
  const config = await findConfig(reader, id);
  if (!config) throw new Problem("not_found", say("connector.deleted"));
  const person = await reader.db
    .selectFrom("users")
    .select("is_admin")
    .where("id", "=", by.id)
    .executeTakeFirst();
  if (isOpenTo({ ...config, id }, { isAdmin: person?.is_admin === 1 }, projectId)) return config;
  throw new Problem("forbidden", say("connector.withdrawn", { name: config.name }));
}

/** The connectors that serve any of these projects, with nothing of how they connect, or of other projects. */
export function choicesFor(projects: readonly string[], connectors: Connector[]): ConnectorChoice[] {
  return connectors
    .map(({ id, name, allProjects, projectIds }) => ({
      id,
      name,
      allProjects,
      projectIds: projectIds?.filter((projectId) => projects.includes(projectId)),
    }))
    .filter(({ allProjects, projectIds }) => allProjects || projectIds?.length);
}
