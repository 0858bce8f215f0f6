import type { User } from "../protocol/accounts.ts";
import { type Connector, type ConnectorChoice, isOpenTo } from "../protocol/api/connectors.ts";
import { notFound } from "../store/rows.ts";
import type { Reader } from "../store/store.ts";
import { listConnectors } from "./store.ts";

/** A connector that is kept for admins or for other projects looks like one that does not exist. */
export async function assertConnectorsServe(
  reader: Reader,
  user: User,
  projectId: string,
  ids: readonly string[],
): Promise<void> {
  if (ids.length === 0) return;
  const open = (await listConnectors(reader)).filter((connector) => isOpenTo(connector, user, projectId));
  const missing = ids.find((wanted) => !open.some(({ id }) => id === wanted));
  if (missing !== undefined) throw notFound("connector", missing);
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
